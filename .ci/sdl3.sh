#!/usr/bin/env bash
# Builds the program on SDL 3, and runs its sdl_gpu back end into a file and in a window, with the validation layers.
set -euo pipefail
# shellcheck source=tools/cache.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tools/cache.sh"
# shellcheck source=tools/sdl3.sh
source "$root/tools/sdl3.sh"
cd "$root"
out=build/sdl3
battle=(--backend sdl_gpu --units 200 --skip 100 --size 320x200)

export VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LAYER_SETTINGS_PATH=$PWD/tests/backends/vk_layer_settings.txt
mkdir -p $out
rm -f $out/battle.png
./dev demo "${battle[@]}" --frames 1 -o $out/battle.png | sed '/^\[[0-9]*\//d' | tee $out/log.txt
test -s $out/battle.png
xvfb-run --auto-servernum $out/bin/tierline demo "${battle[@]}" --frames 5 | tee -a $out/log.txt
if grep -q Validation $out/log.txt; then exit 1; fi

echo "-- the linter, on the program's sources for SDL 3"
./dev need clang-19 clang-22 clang-tidy-22
need_sdl3
cmake --preset lint -B build/lint-sdl3 --log-level=WARNING -DTIERLINE_SDL_VERSION=3 \
    -DTIERLINE_{TESTS,EXAMPLES,BENCH,FUZZ}=OFF >/dev/null
/usr/bin/python3 -m tools.tidy build/lint-sdl3 "$cache/tidy" /tierline_shell.dir/
