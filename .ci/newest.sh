#!/usr/bin/env bash
# Tests on SDL 3 and a current Dear ImGui, which Debian 12 lacks. They come from conda-forge. Needs build/release.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

prefix=$PWD/build/newest-prefix
[[ -e $prefix/include/imgui.h ]] || micromamba create -y -q -p "$prefix" -c conda-forge sdl3 imgui

cmake -S tests/newest -B build/newest -G Ninja --log-level=WARNING -DNEWEST="$prefix" -DBUILT="$PWD/build/release/src" \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
cmake --build build/newest
GALLIUM_DRIVER=softpipe build/newest/sdl3_tests --gtest_brief=1
build/newest/imgui_tests --gtest_brief=1
