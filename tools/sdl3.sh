# shellcheck shell=bash
# Sourced after cache.sh. Debian 12 has no SDL 3, so this takes it from conda-forge, if micromamba is installed.

# It keeps only SDL, so that the package's other libraries and headers never hide the system's.
install_sdl3() {
    echo "Installing SDL 3 in $1" >&2
    micromamba create -y -q -p "$1/package" -c conda-forge 'sdl3>=3.2'
    mkdir -p "$1"/{include,lib/cmake}
    cp -a "$1"/package/include/SDL3 "$1/include"
    cp -a "$1"/package/lib/{libSDL3*,libiconv.so.*} "$1/lib"
    cp -a "$1"/package/lib/cmake/SDL3 "$1/lib/cmake"
    rm -rf "$1/package"
}

# Has CMake find that SDL 3, unless the system has one. Fails if there is none.
need_sdl3() {
    if pkg-config --exists sdl3; then return; fi
    # shellcheck disable=SC2154
    local prefix=$cache/sdl3
    if command -v micromamba >/dev/null; then make_once "$prefix" "$(declare -f install_sdl3)" install_sdl3 "$prefix"; fi
    [[ -d $prefix/lib/cmake/SDL3 ]] && export SDL3_DIR=$prefix/lib/cmake/SDL3
}
