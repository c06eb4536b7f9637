#!/bin/sh
# CMake's compiler launcher: ccache, set up so that checkouts at different paths share their objects.
# usage: ccache.sh COMPILER ARGUMENT...
command -v ccache >/dev/null || exec "$@"

root=$(cd "$(dirname "$0")/.." && pwd)
export CCACHE_DIR="${XDG_CACHE_HOME:-$HOME/.cache}/tierline/ccache" CCACHE_BASEDIR="$root" CCACHE_NOHASHDIR=1
case $1 in
    *clang-cl*) exec ccache "$@" ;;
    # __FILE__ and the debug information then have paths from the root of the checkout.
    *) exec ccache "$@" -ffile-prefix-map="$root/=" ;;
esac
