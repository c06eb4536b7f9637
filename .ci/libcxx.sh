#!/usr/bin/env bash
# Builds everything with clang and libc++, as on macOS and Android, and runs the tests on shared libraries.
# `./dev toolchain libcxx` installs what this needs.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
out=$PWD/build/libcxx
clang=(-DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19)

# Debian builds its C++ libraries with libstdc++. GoogleTest is built again, and fmt is taken from its headers.
.ci/from-source.sh "$out/packages" googletest "${clang[@]}" -DCMAKE_CXX_FLAGS=-stdlib=libc++
cmake -S . -B "$out/tierline" -G Ninja --log-level=WARNING "${clang[@]}" --no-warn-unused-cli \
    -DCMAKE_CXX_FLAGS="-O1 -stdlib=libc++ -DFMT_HEADER_ONLY" -DCMAKE_SHARED_LINKER_FLAGS=-Wl,--no-undefined \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_COMPILE_WARNING_AS_ERROR=ON \
    -DCMAKE_PREFIX_PATH="$out/packages" -DCMAKE_DISABLE_FIND_PACKAGE_{rapidcheck,SFML}=ON \
    -DBUILD_SHARED_LIBS=ON -DTIERLINE_TESTS=ON >/dev/null
cmake --build "$out/tierline" -- --quiet
ctest --test-dir "$out/tierline" --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" --output-on-failure --no-tests=error \
    --timeout 600 | sed '/Start \|Passed/d'
