# shellcheck shell=bash
# Sourced by the scripts that build for the web. It puts Emscripten on the path, and installs it first if need be.

# shellcheck source=tools/cache.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tools/cache.sh"
# Where libraries.sh installs the libraries.
wasm_prefix=$cache/wasm
# For what must not use the Python, CMake and linker that come with Emscripten.
# shellcheck disable=SC2034
own_path=$PATH

install_emscripten() {
    echo "Installing Emscripten in $1" >&2
    micromamba create -y -q -p "$1/tools" -c conda-forge emscripten=4.0.9 "nodejs>=22" cmake ninja libwebp
    # That package comes with Binaryen 117, which refuses the flags of every optimised link.
    micromamba create -y -q -p "$1/binaryen" -c conda-forge 'binaryen>=121'
}

if command -v micromamba >/dev/null; then
    make_once "$cache/emscripten" "$(declare -f install_emscripten)" install_emscripten "$cache/emscripten"
fi
if [[ -e $cache/emscripten/binaryen/bin/wasm-opt ]]; then
    export PATH=$cache/emscripten/tools/bin:$PATH EM_BINARYEN_ROOT=$cache/emscripten/binaryen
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
        -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" -DCMAKE_{FIND_ROOT_PATH,INSTALL_PREFIX}="$wasm_prefix" \
        "${@:3}" &>"$2/configure.log" || { cat "$2/configure.log" >&2 && return 1; }
    cmake --build "$2"
}
