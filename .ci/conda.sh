#!/usr/bin/env bash
# Runs the README's two commands as a machine with no apt does: on conda-forge's newest compiler and libraries, which
# include SDL 3 and a current Highway and Dear ImGui. It works in a copy of the sources, so that build/release stays.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
copy=$PWD/build/conda-copy

mkdir -p "$copy"
find "$copy" -mindepth 1 -maxdepth 1 ! -name build -exec rm -rf {} +
git ls-files -z --cached --others --exclude-standard | tar -c --null -T - --ignore-failed-read | tar -x -C "$copy"
cd "$copy"

export TIERLINE_PACKAGES=conda
./dev test | sed '/Start \|Passed\|^\[[0-9]*\//d'
xvfb-run --auto-servernum ./dev demo --frames 5
