#!/usr/bin/env bash
# draw.sh [PINHOLE [FOLDER]] draws the pictures of both lessons, by default with build/pinhole into docs/images/math.
set -euo pipefail
here=$(dirname "$0")
pinhole=${1:-$here/../../build/pinhole}
folder=${2:-$here/../images/math}

draw() {
    "$pinhole" render "$here/$2.toml" -o "$folder/$1.png" --size 256x192 --samples 4 "${@:3}"
}

for stage in points wire unsorted sorted culled lit; do draw $stage cube --stage $stage; done
draw order-given six-colors --visibility unsorted
for faces in 1 3 4 6; do draw "order-$faces" six-colors --visibility painter --stop-after $faces; done
for seconds in 0 1 2; do draw "turn-$seconds" spin-or-orbit --time $seconds; done
for visibility in painter exact; do draw "crossing-$visibility" crossing --visibility $visibility; done
draw pane pane
for scene in lamp shadow physical all-around; do draw $scene $scene; done
