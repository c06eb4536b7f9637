#!/usr/bin/env bash
# Builds the npm archive in build/npm.
set -euo pipefail
# shellcheck source=web/project.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../web/project.sh"
cd "$root/bindings/js"
built=$root/build/web/page/js

install_node_modules
build_web_targets tierline_wasm
rm -rf dist "$root/build/npm"
mkdir -p "$root/build/npm"
tsc --declaration --emitDeclarationOnly --outDir dist
esbuild src/index.ts --bundle --minify --keep-names --format=esm --log-level=warning --outfile=dist/tierline.js \
    --alias:engine="$built/tierline.mjs"
cp "$built/tierline.wasm" dist
web_licences LICENSE >dist/licences.txt
echo "The archive is $root/build/npm/$(npm pack --silent --pack-destination "$root/build/npm")"
