#!/usr/bin/env bash
# Builds libraries from Debian's source packages, for a toolchain that Debian has no builds for. They are static and
# not optimised. They are built again only if the arguments, this script or the toolchain file change.
# usage: from-source.sh PREFIX "PACKAGE..." CMAKE_OPTION...
set -euo pipefail
# shellcheck source=tools/cache.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tools/cache.sh"
prefix=$1
read -ra packages <<<"$2"
options=("${@:3}")

build_packages() {
    local package own out
    "$root/tools/fetch-debian.sh" source "${packages[@]}"
    for package in "${packages[@]}"; do
        case $package in
            highway) own=(-DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}"=OFF") ;;
            libpng1.6) own=(-DPNG_{EXECUTABLES,SHARED,TESTS}"=OFF") ;;
            libsdl2) own=(-DSDL_{AUDIO,DIRECTX,HAPTIC,HIDAPI,JOYSTICK,OPENGLES,SENSOR,STATIC,TEST,VULKAN}"=OFF") ;;
            *) own=() ;;
        esac
        echo "-- $package"
        out=$prefix/objects/$package
        cmake -S "$cache/debian/source/$package" -B "$out" -G Ninja -Wno-dev --no-warn-unused-cli \
            -DCMAKE_BUILD_TYPE=None -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_POSITION_INDEPENDENT_CODE=ON "${own[@]}" \
            "${options[@]}" >/dev/null
        cmake --build "$out" -- --quiet
        cmake --install "$out" >/dev/null
    done
    rm -rf "$prefix/objects"
}

make_once "$prefix" "$2 ${options[*]//"$root"/} $(cat "$root"/.ci/{from-source.sh,mingw.cmake})" build_packages
