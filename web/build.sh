#!/usr/bin/env bash
# Builds the demo as static files in build/web/site. Usage: build.sh [--serve [PORT]]
set -euo pipefail
# shellcheck source=web/project.sh
source "$(dirname "${BASH_SOURCE[0]}")/project.sh"
cd "$root/web"
out=$root/build/web
site=$out/site

install_node_modules
build_web_targets page packed_art

rm -rf "$site"
mkdir -p "$site"
cp index.html style.css "$out"/page/{page.wasm,art.zip} "$site"
# A host that compresses does not tell a file's true length, which the progress bar needs.
esbuild src/main.ts --bundle --minify --log-level=warning --outfile="$site/main.js" \
    --define:DOWNLOAD_BYTES="$(($(cat "$site"/{page.wasm,art.zip} | wc -c)))"
web_licences LICENSE web/node_modules/@zip.js/zip.js/LICENSE >"$site/licences.txt"
echo "The site is in $site"

[[ ${1:-} == --serve ]] || exit 0
echo "Open http://localhost:${2:-8000}/ in a browser. Ctrl+C stops the server."
exec python3 -m http.server --bind 127.0.0.1 --directory "$site" "${2:-8000}"
