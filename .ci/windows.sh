#!/usr/bin/env bash
# Builds every library for Windows with MinGW, as DLLs and static, and runs the tests under Wine. tierline::formats has
# none of its optional packages here. `./dev toolchain windows` installs what this needs.
set -euo pipefail
# shellcheck source=tools/cache.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tools/cache.sh"
cd "$root"
out=$PWD/build/windows
packages=$cache/mingw
mingw=(--toolchain "$PWD/.ci/mingw.cmake")

runtime=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name=libstdc++-6.dll)")
export LC_ALL=C.UTF-8 WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
export WINEPATH="$runtime;/usr/x86_64-w64-mingw32/lib;$packages/bin;$out/installed/bin"
# Wine has one server for each prefix, and run_tests waits for it to end.
lock "$WINEPREFIX"

.ci/from-source.sh "$packages" "googletest highway pugixml libpng1.6 libsdl2" "${mingw[@]}"
# These are only headers.
mkdir -p "$packages"/{include,lib/cmake}
cp -pr /usr/include/{fast_float,nlohmann} "$packages/include"
cp -pr /usr/lib/cmake/FastFloat /usr/share/cmake/nlohmann_json "$packages/lib/cmake"

configure() {
    cmake -S "$1" -B "$out/$2" -G Ninja --log-level=WARNING "${mingw[@]}" --no-warn-unused-cli \
        -DCMAKE_FIND_ROOT_PATH="$packages;$out/installed" -DCMAKE_PREFIX_PATH="$packages;$out/installed" \
        -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_COMPILE_WARNING_AS_ERROR=ON \
        -DCMAKE_DISABLE_FIND_PACKAGE_{rapidcheck,pixman,SFML}=ON \
        -DTIERLINE_TESTS=ON -DTIERLINE_{PROGRAM,JPEG,WEBP,GIF,ZSTD,PCRE2,ICONV,FREETYPE,HARFBUZZ}=OFF "${@:3}" >/dev/null
}

# Wine's server keeps the display that it started with, so each run has one of its own.
run_tests() {
    local status=0
    wineserver --wait
    xvfb-run --auto-servernum --server-args="-noreset -screen 0 1280x1024x24" ctest --test-dir "$out/$1" \
        --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" --output-on-failure --no-tests=error --timeout 600 "${@:2}" || status=$?
    wineserver --wait
    return $status
}

echo "-- DLLs"
wineboot --init 2>/dev/null
configure . shared -DCMAKE_CXX_FLAGS=-O1 -DBUILD_SHARED_LIBS=ON
cmake --build "$out/shared" -- --quiet
run_tests shared

echo "-- a DLL exports what is marked, and no more"
exported=$(x86_64-w64-mingw32-objdump -p "$out/shared/bin/libtierline.dll" | sed -n 's/^\t\[ *[0-9]*\] _Z/_Z/p' | c++filt)
grep -q '^tierline::Scene::draw(' <<<"$exported"
if grep '^std::\|^tierline::detail::\(Pool\|Stage\)::' <<<"$exported"; then exit 1; fi

echo "-- games that take the installed DLLs"
cmake --install "$out/shared" --prefix "$out/installed" >/dev/null
configure examples examples
cmake --build "$out/examples" --target example_{article_api,headless_scene} -- --quiet
run_tests examples --tests-regex 'article_api|headless_scene'

echo "-- static libraries, optimised: the pinned battle, and the tests that count the heap"
configure . static -DCMAKE_CXX_FLAGS=-O2 -DCMAKE_EXE_LINKER_FLAGS=-static
cmake --build "$out/static" --target tierline_{gl,sdl,inspector} pinned soak {memory,shapes_memory}_tests -- --quiet
run_tests static --tests-regex 'promises|memory'

echo "-- clang-cl"
.ci/clang-cl/check.sh "$out/clang-cl" "$packages"
