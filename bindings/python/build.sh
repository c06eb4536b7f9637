#!/usr/bin/env bash
# Builds the wheel in build/wheel/dist, on Debian and Ubuntu with the libraries that it needs inside.
# The arguments go to `pip wheel`.
set -euo pipefail
# shellcheck source=tools/cache.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/cache.sh"
tools=$cache/wheel-tools
out=$root/build/wheel

if ! command -v micromamba >/dev/null; then
    echo "This takes its tools from conda-forge, and micromamba is not installed. Use: pip wheel $root/bindings/python" >&2
    exit 1
fi
install_tools() {
    echo "Installing the wheel's tools in $1" >&2
    micromamba create -y -q -p "$1" -c conda-forge python=3.12 pip scikit-build-core pycparser auditwheel patchelf wheel
}
make_once "$tools" "$(declare -f install_tools)" install_tools "$tools"

rm -rf "$out"/{plain,dist}
CXX=${CXX:-$(command -v c++)} "$tools/bin/python" -m pip wheel --quiet --no-build-isolation --no-deps --no-index \
    --wheel-dir "$out/plain" --config-settings build-dir="$out" "$@" "$root/bindings/python"
# Another library goes into the wheel only where its licence can be found.
if command -v dpkg-query >/dev/null; then
    PATH=$tools/bin:$PATH
    auditwheel repair --wheel-dir "$out/dist" "$out"/plain/*.whl 2>"$out/repair.log" ||
        { cat "$out/repair.log" >&2 && exit 1; }
    "$root/bindings/python/add-licences.sh" "$out"/dist/*.whl
else
    mv "$out/plain" "$out/dist"
fi
echo "The wheel is $(echo "$out"/dist/*.whl)"
