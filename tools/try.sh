#!/usr/bin/env bash
# tools/try.sh [INPUT [FLAG...]]
# After an edit to a formula: rebuilds as little as it can, draws INPUT (the lesson's cube) into build-try/picture.png,
# and opens that if there is a desktop. The flags are those of `pinhole render`.
set -euo pipefail
source "$(dirname "$0")/setup.sh"

folder=$root/build-try
if [[ ! -x $folder/pinhole ]]; then
    need_packages "${build_packages[@]}"
    # No optimisation, no debug information and no SIMD: it draws the same pixels, only more slowly.
    configure "$folder" -DCMAKE_BUILD_TYPE=None -DPINHOLE_INSTRUCTION_SETS= -DPINHOLE_{UNITY,PRECOMPILE}=ON \
        -DPINHOLE_{VIEWER,TESTS,ASSIMP,INSTALL}=OFF
fi
build "$folder" pinhole
"$folder/pinhole" render "${1:-$root/docs/lesson/cube.toml}" -o "$folder/picture.png" "${@:2}"
echo "The picture is $folder/picture.png"
if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]] && command -v xdg-open >/dev/null; then xdg-open "$folder/picture.png" & fi
