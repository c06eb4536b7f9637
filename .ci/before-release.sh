#!/usr/bin/env bash
# The rarer toolchains, which a release must pass as well as .ci/run.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=.ci/report.sh
source .ci/report.sh

step ./dev promises
step ./dev toolchain libcxx
if command -v micromamba >/dev/null; then
    step ./dev toolchain conda
else
    skip "environment.yml, with SDL 3 and a current Highway and Dear ImGui" "micromamba is not installed"
fi
step ./dev toolchain windows
skip "the property tests with libc++ and on Windows" "Debian's RapidCheck is built for libstdc++ on Linux"
skip "MSVC, macOS and vcpkg" "they do not run here"
echo "== passed in $SECONDS s"
