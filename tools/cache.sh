# shellcheck shell=bash
# Sourced by every script that builds. Toolchains, third-party builds and ccache's objects are kept in `cache`, which
# all checkouts share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034
cache=${XDG_CACHE_HOME:-$HOME/.cache}/tierline
CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
export CMAKE_BUILD_PARALLEL_LEVEL CMAKE_CXX_COMPILER_LAUNCHER=$root/tools/ccache.sh

# Waits until no other process uses FOLDER. The calling shell or subshell then has it until it exits.
# usage: lock FOLDER
lock() {
    mkdir -p "$(dirname "$1")"
    exec 9>"$1.lock"
    if command -v flock >/dev/null; then flock 9; fi
}

# Has COMMAND make FOLDER from nothing, unless it has already done so for the same RECIPE. That is any text which
# changes when the contents must. COMMAND runs in a subshell, and stops at its first error.
# usage: make_once FOLDER RECIPE COMMAND...
make_once() (
    set -e
    lock "$1"
    [[ ! -d $1 || ! -e $1.recipe || $(<"$1.recipe") != "$2" ]] || exit 0
    rm -rf "$1" "$1.recipe"
    "${@:3}" 9>&-
    printf '%s' "$2" >"$1.recipe"
)
