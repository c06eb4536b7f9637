#!/usr/bin/env bash
# Holds the pinned battle to its hashes under other compilers, flags and processors, checks the one-definition rule, and
# runs the tests of tierline::tierline with no exceptions or RTTI. `./dev promises` installs what this needs.
set -euo pipefail
# shellcheck source=tools/cache.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tools/cache.sh"
cd "$root"
out=$PWD/build/promises
unity=(-G Ninja --log-level=WARNING -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=24)

# Builds tests/pinned as a game that takes Tierline's sources, so that the game's flags reach those too.
build_battle() {
    local name=$1 compiler=$2 flags=$3
    echo "-- $compiler $flags"
    cmake -S tests/pinned -B "$out/$name" "${unity[@]}" -DCMAKE_CXX_COMPILER="$compiler" -DCMAKE_CXX_FLAGS="$flags" \
        -DTIERLINE_CPU=ON "${@:4}" >/dev/null
    cmake --build "$out/$name" -- --quiet
}

for compiler in g++ clang++-19; do
    for flags in -O0 -O3 "-Ofast -march=native -ffp-contract=fast"; do
        name=$compiler${flags%% *}
        build_battle "$name" "$compiler" "$flags"
        "$out/$name/pinned"
    done
done

# Highway for ARM is unpacked here, so that the system need not take on a second architecture.
unpack_highway() {
    tools/fetch-debian.sh arm64 libhwy1 libhwy-dev
    mkdir "$1"
    cp -a "$cache"/debian/arm64/{libhwy1,libhwy-dev}/usr "$1"
}
arm=$cache/arm
make_once "$arm" "$(declare -f unpack_highway)" unpack_highway "$arm"
build_battle arm aarch64-linux-gnu-g++ -O3 -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -Dhwy_DIR="$arm/usr/lib/aarch64-linux-gnu/cmake/hwy"
qemu-aarch64 -L /usr/aarch64-linux-gnu "$out/arm/pinned" | tee "$out/arm/said"
grep -q NEON "$out/arm/said"

echo "-- no type has two definitions"
cmake -S . -B "$out/lto" "${unity[@]}" -DCMAKE_CXX_COMPILER=g++ -DCMAKE_CXX_FLAGS=-flto -DTIERLINE_PROGRAM=OFF >/dev/null
cmake --build "$out/lto" -- --quiet
mapfile -t libraries < <(find "$out/lto" -name 'libtierline*.a')
g++ -flto -Werror=odr -r -Wl,--whole-archive "${libraries[@]}" -o "$out/lto/all.o"

echo "-- no exceptions, no RTTI"
cmake -S . -B "$out/plain" "${unity[@]}" -DCMAKE_CXX_FLAGS="-O1 -fno-exceptions -fno-rtti" -DTIERLINE_TESTS=ON \
    -DTIERLINE_{CPU,FORMATS,GL,SDL,INSPECTOR,PROGRAM}=OFF >/dev/null
cmake --build "$out/plain" -- --quiet
ctest --test-dir "$out/plain" --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" --output-on-failure --no-tests=error \
    --progress | tail -n 20
