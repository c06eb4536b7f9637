#!/usr/bin/env bash
# Compiles the libraries as DLLs with clang-cl, which has MSVC's options, layout of classes and rules for exports.
# Microsoft's headers cannot be had here, so it reads MinGW's and libc++'s, and links nothing.
# usage: check.sh BUILD_FOLDER PACKAGES_FOR_WINDOWS
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cd "$here/../.."
out=$1 packages=$2 mingw=/usr/x86_64-w64-mingw32

# clang-cl accepts GNU's extensions and MSVC does not, so they stay in the files that choose by compiler.
if git grep -nE 'gnu::|__builtin_|__attribute__|__int128|__asm|__restrict__|__typeof' -- include src \
    ':!*/detail/api.hpp' ':!*/detail/prefetch.hpp' ':!src/core/inlining.hpp'; then
    exit 1
fi

flags=(/EHsc /X -nobuiltininc -D_UCRT /clang:-fgnuc-version=12 -Wgnu "/FI$here/ucrt.h")
for folder in "$here" /usr/include/c++/v1 "$(clang-19 -print-resource-dir)/include" "$mingw/include"; do
    flags+=("/imsvc$folder")
done
# zlib.h lies among MinGW's headers, which must come last. So CMake is given another folder for it.
cmake -S . -B "$out" -G Ninja --log-level=WARNING -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER=clang-cl-19 \
    -DCMAKE_CXX_COMPILER_WORKS=ON -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCMAKE_CXX_FLAGS="${flags[*]}" \
    -DCMAKE_RC_COMPILER=llvm-rc-19 -DCMAKE_BUILD_TYPE=None -DCMAKE_COMPILE_WARNING_AS_ERROR=ON -DBUILD_SHARED_LIBS=ON \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_PREFIX_PATH="$packages" \
    -DZLIB_INCLUDE_DIR="$packages/include" -DZLIB_LIBRARY="$mingw/lib/libz.a" -DPNG_LIBRARY="$packages/lib/libpng.a" \
    -DTIERLINE_{PROGRAM,JPEG,WEBP,GIF,ZSTD,PCRE2,ICONV,FREETYPE,HARFBUZZ}=OFF >/dev/null
mapfile -t objects < <(ninja -C "$out" -t targets all | sed -n 's/^\(.*\.obj\): .*/\1/p')
cmake --build "$out" --target "${objects[@]}" -- --quiet
