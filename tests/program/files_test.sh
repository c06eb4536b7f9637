#!/usr/bin/env bash
# Runs `tierline render` and `tierline view` as a user would. Usage: files_test.sh PROGRAM DATA CHECK
set -euo pipefail

program=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cp -r "$2" "$folder/地图 {0}"
cd "$folder/地图 {0}"

size_of() {
    od -An -j16 -N8 -tu4 --endian=big "$1" | xargs
}

refused() {
    local words=$1 status=0
    shift
    "$program" render "$@" -o old.png 2>error.txt || status=$?
    ((status == 1)) && grep -F -- "$words" error.txt
}

until_true() {
    for _ in {1..600}; do
        if "$@" >/dev/null; then return; fi
        sleep 0.1
    done
    return 1
}

# A click is lost if the window is not yet shown.
scrubs_to_middle() {
    xdotool search --name '^effects/' mousemove --window %1 640 710 click 1 &&
        xdotool search --name ' at 5.15 s of 10.30$'
}

case $3 in
    render)
        "$program" render "$PWD/tiled/town.tmx" -o xml.png
        "$program" render tiled/town.tmj -o json.png
        cmp xml.png json.png
        "$program" render tiled/town.tmx --scale 2 -o twice.png
        read -r width height < <(size_of xml.png)
        [[ $(size_of twice.png) == "$((2 * width)) $((2 * height))" ]]
        "$program" render ldtk/worlds.ldtk -o first.png
        "$program" render ldtk/worlds.ldtk --level g-2 -o other.png
        if cmp -s first.png other.png; then exit 1; fi
        "$program" render sheets/aseprite.json -o sheet.png
        test -s sheet.png
        for file in aseprite/knight.aseprite sheets/{old.atlas,starling.xml} images/{keyed.webp,moving.gif} \
            fonts/bitmap.{fnt,xml,bin} fonts/blocks.ttf; do
            "$program" render "$file" -o any.png
        done
        "$program" render aseprite/knight.aseprite --list -o any.png >names.txt
        grep -F "frame 1, mark fire, point pivot at (0, 0), point muzzle at (1, -2)" names.txt
        "$program" render aseprite/tilemap.aseprite -o tiles.png
        [[ $(size_of tiles.png) == "4 4" ]]
        "$program" render aseprite/banner.aseprite --show-layer shadow -o layer.png
        [[ $(size_of layer.png) == "2 1" ]]
        for x in 0 1; do
            echo '<map width="2" height="3" tilewidth="2" tileheight="2"/>' >"tiled/field_${x}_0.tmx"
        done
        { echo "{" && tail -n +3 tiled/land.world; } >tiled/fields.world
        "$program" render tiled/fields.world -o world.png
        [[ $(size_of world.png) == "8 6" ]]
        echo '{"maps": [{"fileName": "a.tmx"}, {"fileName": "field_0_0.tmx"}, {"fileName": "b.tmx"}]}' >tiled/lost.world
        "$program" render tiled/lost.world -o world.png 2>warnings.txt
        [[ $(size_of world.png) == "4 6" && $(grep -c 'warning.*/[ab]\.tmx' warnings.txt) == 2 ]]
        ;;
    effect)
        effect=effects/v1_all_keys.effect.json
        "$program" render $effect --time 400 -o effect.webp
        "$program" render $effect --time 400 -o again.webp
        cmp effect.webp again.webp
        "$program" render effect.webp --list -o frames.png >frames.txt
        (($(grep -c '^frame' frames.txt) == 20))
        "$program" render $effect --time 200 -o one.png
        "$program" render $effect --time 200 --seed 1 -o other.png
        if cmp -s one.png other.png; then exit 1; fi
        cp $effect effects/plain.json
        "$program" render effects/plain.json --time 200 -o other.png
        cmp one.png other.png
        refused 'the layer "air", which --layers lacks' $effect --layers ground,effect
        sed -i 's/"drag"/"drga"/' $effect
        refused "$effect:14:" $effect
        ;;
    refusals)
        echo kept >old.png
        head -c 300 tiled/town.tmx >tiled/cut.tmx
        refused "cut.tmx:" tiled/cut.tmx
        refused 'no layer is named "{}"' tiled/town.tmx --hide-layer '{}'
        refused "smaller --scale" tiled/town.tmx --scale 100000
        head -c 300 aseprite/knight.aseprite >cut.ase
        refused "cut.ase: byte 300: the Aseprite file is cut off" cut.ase
        rm tiled/letters.tsx
        refused "letters.tsx" tiled/town.tmx
        [[ $(cat old.png) == kept ]]
        ;;
    view)
        "$program" view tiled/town.tmx --backend cpu &
        until_true xdotool search --name '^tiled/town.tmx$'
        cp tiled/town.tmx good.tmx
        head -c 300 good.tmx >tiled/town.tmx
        until_true xdotool search --name '^Not reloaded: tiled/town.tmx'
        cp good.tmx tiled/town.tmx
        until_true xdotool search --name '^tiled/town.tmx$'
        kill -TERM $!
        wait $!

        effect=effects/v1_defaults.effect.json
        "$program" view $effect --backend cpu &
        until_true scrubs_to_middle
        sed -i 's/{"type": "decal"}/{"type": "decal", "lifetime": 8}/' $effect
        until_true xdotool search --name ' at 5.15 s of 8.30$'
        kill -TERM $!
        wait $!
        ;;
    *) exit 2 ;;
esac
