#!/usr/bin/env bash
# Builds libraries from Debian's source packages, for a toolchain that Debian has no builds for. They are static and
# not optimised. One that is already in PREFIX is not built again.
# usage: from-source.sh PREFIX "PACKAGE..." CMAKE_OPTION...
set -euo pipefail
prefix=$1
read -ra packages <<<"$2"
options=("${@:3}")
sources=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/build/sources

# apt gets lists of its own, so that the system's stay as they are.
apt=(apt-get -qq -o Dir::Etc::SourceList="$sources/sources.list" -o Dir::Etc::SourceParts=- -o Dir::Cache="$sources"
    -o Dir::State::Lists="$sources/lists" -o APT::Sandbox::User="$(id -un)")

unpack() {
    local package=$1 release
    if [[ ! -e $sources/sources.list ]]; then
        mkdir -p "$sources/lists/partial"
        release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
        # shellcheck disable=SC2016 # apt fills in these fields
        apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' "Release: $release" |
            sort -u >"$sources/sources.list"
    fi
    "${apt[@]}" update
    (cd "$sources" && "${apt[@]}" source --download-only "$package")
    # apt has already checked these files.
    dpkg-source --no-check --extract "$sources/$package"_*.dsc "$sources/$package" >/dev/null
}

for package in "${packages[@]}"; do
    [[ ! -e $prefix/built/$package ]] || continue
    [[ -e $sources/$package/CMakeLists.txt ]] || unpack "$package"
    case $package in
        highway) own=(-DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}"=OFF") ;;
        libpng1.6) own=(-DPNG_{EXECUTABLES,SHARED,TESTS}"=OFF") ;;
        libsdl2) own=(-DSDL_{AUDIO,DIRECTX,HAPTIC,HIDAPI,JOYSTICK,OPENGLES,SENSOR,STATIC,TEST,VULKAN}"=OFF") ;;
        *) own=() ;;
    esac
    echo "-- $package"
    out=$prefix/objects/$package
    cmake -S "$sources/$package" -B "$out" -G Ninja -Wno-dev --no-warn-unused-cli -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_POSITION_INDEPENDENT_CODE=ON "${own[@]}" "${options[@]}" >/dev/null
    cmake --build "$out" -- --quiet
    cmake --install "$out" >/dev/null
    mkdir -p "$prefix/built"
    touch "$prefix/built/$package"
done
