#!/usr/bin/env bash
# Runs the SDL back end's tests on SDL 3, which Debian 12 lacks. It comes from conda-forge, through micromamba.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

prefix=$PWD/build/sdl3-prefix
[[ -d $prefix/lib/cmake/SDL3 ]] || micromamba create -y -q -p "$prefix" -c conda-forge sdl3

[[ -d build/release ]] || cmake --preset release --log-level=WARNING
cmake --build build/release --target tierline
cmake -S tests/backends/sdl3 -B build/sdl3 -G Ninja --log-level=WARNING \
    -DSDL3_DIR="$prefix/lib/cmake/SDL3" -DTIERLINE_LIBRARY="$PWD/build/release/src/libtierline.a" \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
cmake --build build/sdl3
GALLIUM_DRIVER=softpipe build/sdl3/sdl3_tests --gtest_brief=1
