#!/usr/bin/env bash
# Builds the wheel, installs it away from the checkout, and runs its tests, its example and the type checker there.
# Needs build/release with its tests. With "bench", it runs the benchmark instead, and passes the other arguments on.
set -euo pipefail
# shellcheck source=tools/cache.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tools/cache.sh"
"$root/dev" need python3-pycparser python3-venv python3-numpy python3-pygame python3-pytest mypy libegl-mesa0 libgl1 xvfb xauth
# With the flags of the tests' build, ccache has all its objects.
"$root/bindings/python/build.sh" --config-settings cmake.define.CMAKE_COMPILE_WARNING_AS_ERROR=ON

work=$cache/python-check
lock "$work"
rm -rf "$work"
trap 'rm -rf "$work"' EXIT
/usr/bin/python3 -m venv --system-site-packages "$work"
cd "$work"
bin/pip install --quiet --no-index "$root"/build/wheel/dist/*.whl
cp -R "$root"/bindings/python/{tests,example.py,bench.py} "$root/assets" .
export SDL_VIDEODRIVER=dummy PYGAME_HIDE_SUPPORT_PROMPT=1
if [[ ${1:-} == bench ]]; then
    bin/python bench.py "${@:2}"
    exit
fi

"$root/build/release/tests/c/same_scene" assets same_scene.rgba
(cd "$root" && /usr/bin/python3 -m bindings.generate samples "$work")
xvfb-run --auto-servernum bin/python -m pytest -q -p no:cacheprovider tests
bin/python example.py assets 100
bin/python bench.py --check
bin/python -m mypy --strict example.py bench.py
bin/python -m mypy --strict -p tierline
