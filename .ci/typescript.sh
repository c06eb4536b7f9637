#!/usr/bin/env bash
# Builds the npm archive, installs it away from the checkout, and runs its tests and its example there, in Chromium.
# Needs build/release with its tests. With "bench", it runs the benchmark instead, and passes the other arguments on.
set -euo pipefail
# shellcheck source=web/project.sh
source "$(dirname "${BASH_SOURCE[0]}")/../web/project.sh"
package=$root/bindings/js
PATH=$own_path "$root/dev" need chromium
"$package/build.sh"
# The tests share the helpers of the demo's.
(cd "$root/web" && install_node_modules)

export INSTALLED=$cache/npm-check
lock "$INSTALLED"
rm -rf "$INSTALLED"
trap 'rm -rf "$INSTALLED"' EXIT
cp -R "$package/example" "$INSTALLED"
cd "$INSTALLED"
echo '{"type": "module"}' >package.json
npm install --silent --no-audit --no-fund --offline "$root"/build/npm/*.tgz
mkdir public
cp -R "$root/assets" public/art
cp "$package"/{tests/plain.html,bench/army.js} .
cp "$package/node_modules/pixi.js/dist/pixi.min.mjs" pixi.js
if [[ ${1:-} == bench ]]; then
    node "$package/bench/run.js" "${@:2}"
    exit
fi

echo "-- the download, with gzip"
for file in node_modules/tierline/dist/tierline.{js,wasm}; do
    printf '%8d %s\n' "$(gzip -c "$file" | wc -c)" "${file##*/}"
done
echo "-- the linters, and the example against the installed types"
"$package/node_modules/.bin/tsc"
(cd "$package" && npm run --silent lint)
echo "-- in Chromium"
"$root/build/release/tests/c/same_scene" public/art same_scene.rgba
(cd "$root" && /usr/bin/python3 -m bindings.generate samples "$INSTALLED")
node --test --test-reporter=spec "$package"/tests/*.test.js
node "$package/bench/run.js" --check
