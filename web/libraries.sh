#!/usr/bin/env bash
# Builds the libraries that tierline::cpu and tierline::formats need for WebAssembly, into the folder
# `wasm_prefix` of toolchain.sh. Their sources are Debian's.
set -euo pipefail
# shellcheck source=web/toolchain.sh
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"

sources=$cache/debian/source
prefix=$wasm_prefix
# The slowest come first.
compiled=(libjpeg-turbo libzstd libwebp highway libpng1.6 zlib pugixml giflib)
headers_only=(nlohmann-json3-dev libfast-float-dev)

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
        giflib)
            cp "$from/gif_lib.h" "$prefix/include"
            with_emcc gif "$from"/{dgif_lib,gif_err,gifalloc,openbsd-reallocarray}.c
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

# Shows its log only if it fails.
install_quietly() (
    echo "Building $1 for WebAssembly" >&2
    mkdir -p "$prefix/objects/$1"
    cd "$prefix/objects/$1"
    exec 3>&2
    trap '(($? == 0)) || tail -n 40 build.log >&3' EXIT
    install_package "$1" &>build.log
    cp "$sources/$1/debian/copyright" "$prefix/licences/$1"
)

install_all() {
    local package running=0
    "$root/tools/fetch-debian.sh" amd64 "${headers_only[@]}"
    "$root/tools/fetch-debian.sh" source "${compiled[@]}"
    mkdir -p "$prefix"/{lib,licences}
    for package in "${headers_only[@]}"; do
        cp -Rp "$cache/debian/amd64/$package/usr/." "$prefix"
        cp "$prefix/share/doc/$package/copyright" "$prefix/licences/$package"
    done
    # Configuring takes one core, so several libraries are built at once.
    for package in "${compiled[@]}"; do
        ((running++ < CMAKE_BUILD_PARALLEL_LEVEL)) || wait -n || true
        install_quietly "$package" &
    done
    wait
    # A library's licence is copied last, and so shows that it was installed.
    for package in "${compiled[@]}"; do [[ -e $prefix/licences/$package ]] || exit 1; done
    rm -rf "$prefix/objects"
}

make_once "$prefix" "$(emcc -dumpversion && cat "$root"/web/{libraries,toolchain}.sh)" install_all
