# shellcheck shell=bash
# Sourced by the scripts that build for the web. It puts Emscripten on the path, and installs it first if need be.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
out=$root/build/web
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
# For what must not use the Python, CMake and linker that come with Emscripten.
# shellcheck disable=SC2034
own_path=$PATH

if [[ ! -e $out/binaryen/bin/wasm-opt ]] && command -v micromamba >/dev/null; then
    echo "Installing Emscripten in $out/emscripten" >&2
    micromamba create -y -q -p "$out/emscripten" -c conda-forge emscripten=4.0.9 "nodejs>=22" cmake ninja libwebp
    # That package comes with Binaryen 117, which refuses the flags of every optimised link.
    micromamba create -y -q -p "$out/binaryen" -c conda-forge 'binaryen>=121'
fi
if [[ -e $out/binaryen/bin/wasm-opt ]]; then
    export PATH=$out/emscripten/bin:$PATH EM_BINARYEN_ROOT=$out/binaryen
fi
for tool in emcmake cmake cwebp ninja npm python3; do
    command -v "$tool" >/dev/null && continue
    echo "There is no $tool. Install micromamba, which then brings all the tools;" \
        "or put Emscripten 4, CMake, Ninja, cwebp, Node.js 22 and Python 3 on the path." >&2
    return 1
done

# build_with_emscripten SOURCE BUILD [CMAKE_OPTION...]
build_with_emscripten() {
    mkdir -p "$2"
    emcmake cmake -S "$1" -B "$2" -G Ninja -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" -DCMAKE_{FIND_ROOT_PATH,INSTALL_PREFIX}="$out/prefix" \
        "${@:3}" &>"$2/configure.log" || { cat "$2/configure.log" >&2 && return 1; }
    cmake --build "$2" --parallel "$jobs"
}
