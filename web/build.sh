#!/usr/bin/env bash
# Builds the demo as static files in build/web/site. Usage: build.sh [--serve [PORT]]
set -euo pipefail
# shellcheck source=web/toolchain.sh
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"
cd "$root/web"
out=$root/build/web
site=$out/site

./libraries.sh
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --silent --no-audit --no-fund
PATH=$PWD/node_modules/.bin:$PATH
build_with_emscripten . "$out/page" -DCMAKE_CXX_FLAGS="-msimd128 -fwasm-exceptions" \
    -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=24 \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON

rm -rf "$site"
mkdir -p "$site"
cp index.html style.css "$out"/page/{page.wasm,art.zip} "$site"
# A host that compresses does not tell a file's true length, which the progress bar needs.
esbuild src/main.ts --bundle --minify --log-level=warning --outfile="$site/main.js" \
    --define:DOWNLOAD_BYTES="$(($(cat "$site"/{page.wasm,art.zip} | wc -c)))"
{
    (cd "$root" && tail -n +1 LICENSE web/node_modules/@zip.js/zip.js/LICENSE)
    echo
    (cd "$wasm_prefix" && tail -n +1 licences/*)
} >"$site/licences.txt"
echo "The site is in $site"

[[ ${1:-} == --serve ]] || exit 0
echo "Open http://localhost:${2:-8000}/ in a browser. Ctrl+C stops the server."
exec python3 -m http.server --bind 127.0.0.1 --directory "$site" "${2:-8000}"
