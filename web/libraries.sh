#!/usr/bin/env bash
# Builds the libraries that tierline::cpu and tierline::formats need for WebAssembly, into build/web/prefix.
# Their sources are Debian's. Usage: libraries.sh [PACKAGE], where a package must have been fetched already.
set -euo pipefail
# shellcheck source=web/toolchain.sh
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"

sources=$out/sources
prefix=$out/prefix
# The slowest come first.
compiled=(libjpeg-turbo libzstd libwebp highway libpng1.6 zlib pugixml)
headers_only=(nlohmann-json3-dev libfast-float-dev libstb-dev)

# It keeps lists of its own, so that it leaves the system's alone.
fetch_sources() (
    "$root/dev" need dpkg-dev
    rm -rf "$out/apt"
    mkdir -p "$out/apt/lists/partial" "$sources"
    cd "$out/apt"
    apt=(apt-get -qq -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update
    for package in "${headers_only[@]}"; do
        "${apt[@]}" download "$package"
        dpkg -x "$package"_*.deb "$sources/$package"
    done

    # shellcheck source=/dev/null
    source /etc/os-release
    # shellcheck disable=SC2016 # These are apt's own variables.
    "${apt[@]}" indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' "Origin: ${NAME%% *}" \
        "Release: $VERSION_CODENAME" | sort -u >sources.list
    apt+=(-o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=-)
    "${apt[@]}" update
    for package in "${compiled[@]}"; do
        [[ ! -d $sources/$package ]] || continue
        "${apt[@]}" source --download-only --only-source "$package"
        # apt has checked the files against the archive's signed lists.
        dpkg-source -q --no-check --no-copy -x "$package"_*.dsc "$sources/$package"
    done
)

# with_cmake FOLDER [OPTION...]: for a library that is found by its CMake package.
with_cmake() {
    # Their own tools are not worth optimising.
    build_with_emscripten "$1" "$PWD" -DCMAKE_C_FLAGS="$longjmp" -DCMAKE_EXE_LINKER_FLAGS_RELEASE=-O0 \
        -DBUILD_{SHARED_LIBS,TESTING}=OFF -DCMAKE_POLICY_VERSION_MINIMUM=3.5 "${@:2}"
    cmake --install .
}

# with_emcc NAME ARGUMENT...: for a library that is found by its name. That spares its slow configuration.
with_emcc() {
    emcc -O2 -DNDEBUG "$longjmp" -c "${@:2}"
    emar rcs "$prefix/lib/lib$1.a" ./*.o
    rm ./*.o
}

install_package() {
    # The kind that goes with -fwasm-exceptions. libpng and libjpeg report errors by it.
    local longjmp=-sSUPPORT_LONGJMP=wasm from=$sources/$1
    case $1 in
        highway) with_cmake "$from" -DCMAKE_CXX_FLAGS=-msimd128 -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF ;;
        pugixml) with_cmake "$from" -DCMAKE_CXX_FLAGS=-fwasm-exceptions ;;
        libjpeg-turbo) with_cmake "$from" -DENABLE_SHARED=OFF -DWITH_{SIMD,ARITH_ENC}=OFF ;;
        libzstd)
            with_cmake "$from/build/cmake" -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCMAKE_C_FLAGS_RELEASE=-Os \
                -DZSTD_BUILD_{PROGRAMS,SHARED}=OFF -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
            ;;
        zlib)
            cp "$from"/{zlib,zconf}.h "$prefix/include"
            with_emcc z -DHAVE_UNISTD_H "$from"/*.c
            ;;
        libpng1.6)
            cp "$from"/{png,pngconf}.h "$prefix/include"
            cp "$from/scripts/pnglibconf.h.prebuilt" "$prefix/include/pnglibconf.h"
            with_emcc png -I"$prefix/include" -I"$sources/zlib" \
                "$from"/png{,error,get,mem,pread,read,rio,rtran,rutil,set,trans,wio,write,wtran,wutil}.c
            ;;
        libwebp)
            mkdir -p "$prefix/include/webp"
            cp "$from"/src/webp/{decode,demux,mux_types,types}.h "$prefix/include/webp"
            with_emcc webpdemux -I"$from" "$from"/src/demux/*.c
            # Only what decodes.
            with_emcc webp -I"$from" "$from"/src/{dec,utils}/*.c \
                "$from"/src/dsp/{alpha_processing,cpu,dec,dec_clip_tables,filters,lossless,rescaler,upsampling,yuv}.c
            ;;
    esac
}

if (($# > 0)); then
    # A package's licence is copied last, and so shows that it is installed.
    [[ ! -e $prefix/licences/$1 ]] || exit 0
    echo "Building $1 for WebAssembly" >&2
    mkdir -p "$out/libraries/$1"
    cd "$out/libraries/$1"
    exec 3>&2
    trap '(($? == 0)) || tail -n 40 build.log >&3' EXIT
    install_package "$1" &>build.log
    cp "$sources/$1/debian/copyright" "$prefix/licences/$1"
    exit
fi

missing=()
for package in "${compiled[@]}" "${headers_only[@]}"; do
    [[ -d $sources/$package ]] || missing+=("$package")
done
if ((${#missing[@]} > 0)); then
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt to fetch sources with. Unpack these Debian packages in $sources, each in a folder of" \
            "its name: ${missing[*]}" >&2
        exit 1
    fi
    fetch_sources
fi

mkdir -p "$prefix/licences"
for package in "${headers_only[@]}"; do
    cp -Rp "$sources/$package/usr/." "$prefix"
    cp "$sources/$package/usr/share/doc/$package/copyright" "$prefix/licences/$package"
done
printf '%s\n' "${compiled[@]}" | xargs -n 1 -P "$jobs" "$root/web/libraries.sh"
