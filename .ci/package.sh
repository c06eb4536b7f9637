#!/usr/bin/env bash
# Takes Tierline in each of the ways that a game can, away from the checkout. Needs build/release and build/asan.
set -euo pipefail
# shellcheck source=tools/cache.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tools/cache.sh"
# shellcheck source=tools/sdl3.sh
source "$root/tools/sdl3.sh"
# The folder is empty in each run. Its path is always the same, so that ccache knows the compile commands.
work=$cache/package-check
lock "$work"
rm -rf "$work"
mkdir "$work"
trap 'rm -rf "$work"' EXIT
cd "$work"
quietly=(-G Ninja --log-level=WARNING)

# For a program that loads no font.
needs_no_font_library() {
    local libraries
    libraries=$(ldd "$1")
    if grep -E 'freetype|harfbuzz|libicu' <<<"$libraries"; then return 1; fi
}

echo "-- the archive, moved to a folder with a space in its name"
cpack --config "$root/build/release/CPackConfig.cmake" -B archive >/dev/null
prefix="$work/un packed"
mkdir "$prefix"
tar -xf archive/tierline-*.tar.gz -C "$prefix" --strip-components=1
"$prefix/bin/tierline" demo --frames 5 -o demo.png
test -s demo.png

echo "-- find_package: the examples"
# The one on SDL 3 is left out if there is none.
need_sdl3 || true
mkdir game
cp -R "$root"/{examples,assets} game
cmake -S game/examples -B examples "${quietly[@]}" -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_CXX_FLAGS="-Wall -Wextra -Werror"
cmake --build examples
ctest --test-dir examples --output-on-failure --no-tests=error --parallel "$CMAKE_BUILD_PARALLEL_LEVEL"
needs_no_font_library examples/example_headless_scene

echo "-- find_package: only this minor version"
cmake -S "$root/tests/package/version" -B version "${quietly[@]}" -DCMAKE_PREFIX_PATH="$prefix"

link_with_pkg_config() {
    local flags
    # pkg-config escapes spaces with backslashes, which is how `read` takes them without -r.
    # shellcheck disable=SC2162
    read -a flags < <(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --cflags --libs tierline-cpu tierline-formats)
    "${@:2}" -std=c++20 "$root/examples/own_task.cpp" -o own_task "${flags[@]}"
    LD_LIBRARY_PATH=$1/lib ./own_task
    LD_LIBRARY_PATH=$1/lib needs_no_font_library own_task
}

echo "-- pkg-config, static"
link_with_pkg_config "$prefix" g++
# shellcheck disable=SC2162
read -a c_flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs tierline-c)
gcc -std=c99 -DART="\"$root/assets\"" "$root/examples/from_c.c" -o from_c "${c_flags[@]}"
./from_c

echo "-- shared libraries, which the sanitizers' build makes"
cmake --install "$root/build/asan" --prefix shared >/dev/null
test -e shared/lib/libtierline.so
shared/bin/tierline info
link_with_pkg_config "$work/shared" clang++-19 -fsanitize=address,undefined

echo "-- FetchContent of the last commit, with no other package in reach; the pinned battle under a game's flags"
cmake -S "$root/tests/package" -B fetched "${quietly[@]}" -DTIERLINE_URL="file://$root" \
    -DTIERLINE_COMMIT="$(git -C "$root" rev-parse HEAD)" -DCMAKE_CXX_COMPILER=clang++-19 \
    -DCMAKE_CXX_FLAGS="-fno-exceptions -fno-rtti -Ofast -march=native -ffp-contract=fast -Wno-deprecated-ofast" \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=24 -DCMAKE_FIND_ROOT_PATH="$work/nothing" \
    -DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,LIBRARY,INCLUDE}=ONLY --no-warn-unused-cli
cmake --build fetched
fetched/game
fetched/pinned/pinned
