#!/usr/bin/env bash
# Runs `tierline demo` as a user would, in an empty folder. Usage: demo_test.sh PROGRAM CHECK
set -euo pipefail

program=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
unset DISPLAY WAYLAND_DISPLAY

small=(--units 80 --size 320x200)

refused() {
    local words=$1
    shift
    if "$program" demo "$@" 2>error.txt; then
        echo "accepted: $*" >&2
        exit 1
    fi
    grep -F -- "$words" error.txt
}

case $2 in
    same_bytes)
        "$program" demo "${small[@]}" --frames 60 --threads 3 -o fast.png
        "$program" demo "${small[@]}" --frames 20 --skip 40 --threads 1 --simd off -o plain.png
        cmp fast.png plain.png
        ;;
    no_display)
        "$program" demo "${small[@]}" --frames 1 --overdraw | grep "^Wrote /.*/battle.png$"
        [[ $(head -c 4 battle.png | tail -c 3) == PNG ]]
        ;;
    animation)
        "$program" demo "${small[@]}" --frames 3 -o 'a {0}.WEBP' 2>&1 | grep "frame 3 of 3"
        [[ $(grep -ao ANMF 'a {0}.WEBP' | wc -l) == 3 ]]
        ;;
    refusals)
        echo kept | tee old.png old.webp >/dev/null
        echo '<map' >broken.tmx
        refused "--units: '-1' is no whole number" --units -1 -o old.png
        refused "--zoom: 'nan' is no number" --zoom nan -o old.png
        refused "not like 1280x720" --size 640 -o old.png
        refused "--simd" --simd fast -o old.png
        refused "must end in .png or .webp" -o old.gif
        refused "there is no folder" -o missing/new.png
        refused "at least 1" --frames 0 -o old.webp
        refused "broken.tmx" --map broken.tmx -o old.png
        [[ $(cat old.png old.webp) == $'kept\nkept' ]]
        ;;
    window)
        xvfb-run -a "$program" demo "${small[@]}" --frames 5 --backend cpu
        [[ ! -e battle.png ]]
        ;;
    *) exit 2 ;;
esac
