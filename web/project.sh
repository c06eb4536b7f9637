# shellcheck shell=bash
# Sourced by the scripts that build web/CMakeLists.txt, which has the demo and the npm package's WebAssembly.

# shellcheck source=web/toolchain.sh
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"

# Builds these targets in build/web/page.
build_web_targets() {
    local python=/usr/bin/python3
    "$root/web/libraries.sh"
    PATH=$own_path "$root/dev" need python3-pycparser
    [[ -e /etc/debian_version ]] || python=$(PATH=$own_path command -v python3)
    build_with_emscripten "$root/web" "$root/build/web/page" -DCMAKE_CXX_FLAGS="-msimd128 -fwasm-exceptions" \
        -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=24 \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DPython_EXECUTABLE="$python"
    cmake --build "$root/build/web/page" --target "$@"
}

# For the package in the current folder. It also puts its tools on the path.
install_node_modules() {
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --silent --no-audit --no-fund
    PATH=$PWD/node_modules/.bin:$PATH
}

# These files of the checkout, and then the licences of the libraries.
web_licences() {
    (cd "$root" && tail -v -n +1 "$@")
    echo
    (cd "$wasm_prefix" && tail -n +1 licences/*)
}
