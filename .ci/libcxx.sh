#!/usr/bin/env bash
# Builds everything with clang and libc++, as on macOS and Android, and runs the tests on shared libraries.
# `./dev toolchain libcxx` installs what this needs.
set -euo pipefail
# shellcheck source=tools/cache.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tools/cache.sh"
cd "$root"
out=$PWD/build/libcxx
packages=$cache/libcxx
clang=(-DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19)

# Debian builds its C++ libraries with libstdc++. GoogleTest is built again, and fmt is taken from its headers.
.ci/from-source.sh "$packages" googletest "${clang[@]}" -DCMAKE_CXX_FLAGS=-stdlib=libc++
cmake -S . -B "$out" -G Ninja --log-level=WARNING "${clang[@]}" --no-warn-unused-cli \
    -DCMAKE_CXX_FLAGS="-O1 -stdlib=libc++ -DFMT_HEADER_ONLY" -DCMAKE_SHARED_LINKER_FLAGS=-Wl,--no-undefined \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_COMPILE_WARNING_AS_ERROR=ON \
    -DCMAKE_PREFIX_PATH="$packages" -DCMAKE_DISABLE_FIND_PACKAGE_{rapidcheck,SFML}=ON \
    -DBUILD_SHARED_LIBS=ON -DTIERLINE_TESTS=ON >/dev/null
cmake --build "$out" -- --quiet
ctest --test-dir "$out" --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" --output-on-failure --no-tests=error \
    --timeout 600 | sed '/Start \|Passed/d'
