#!/usr/bin/env bash
# Builds the demo for browsers, and holds it to its size, the pinned hashes, the linters and the tests in Chromium.
set -euo pipefail
# shellcheck source=web/toolchain.sh
source "$(dirname "${BASH_SOURCE[0]}")/../web/toolchain.sh"
cd "$root/web"
out=$root/build/web

./build.sh

echo "-- the download, with gzip"
total=0
for file in "$out"/site/*; do
    bytes=$(gzip -c "$file" | wc -c)
    printf '%8d %s\n' "$bytes" "${file##*/}"
    total=$((total + bytes))
done
printf '%8d in all, of the 5000000 allowed\n' "$total"
((total < 5000000))

echo "-- the pinned battle"
cmake --build "$out/page" --target pinned game
node "$out/page/pinned/pinned.js" | tee "$out/pinned.txt"
grep -q "as pinned: WASM" "$out/pinned.txt"

echo "-- the linters"
PATH=$own_path "$root/dev" need clang-22 clang-tidy-22 chromium
npm run --silent lint
sysroot=$(em-config CACHE)/sysroot
# With no threads, that check takes every constexpr variable template for one that is initialised at run time.
/usr/bin/python3 "$root/tools/tidy.py" "$out/page" "$cache/tidy" '/CMakeFiles/(page|game).dir/' \
    --checks=-bugprone-dynamic-static-initializers \
    --extra-arg={--target=wasm32-unknown-emscripten,--sysroot="$sysroot",-isystem"$sysroot/include/compat"}

echo "-- the page in Chromium, against the desktop program's pictures"
[[ -n ${TIERLINE:-} ]] || PATH=$own_path "$root/dev" build
node --test --test-concurrency=1 --test-reporter=spec tests/*.test.js
