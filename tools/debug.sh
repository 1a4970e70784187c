#!/usr/bin/env bash
# tools/debug.sh INPUT X,Y [FLAG...]
# Builds into build-debug/, and starts gdb at the math for that pixel's face. The flags are those of `pinhole explain`.
# With only --build, it stops after building.
set -euo pipefail
source "$(dirname "$0")/setup.sh"

if [[ $* != --build && ! ${2:-} =~ ^[0-9]+,[0-9]+$ ]]; then
    echo "usage: tools/debug.sh INPUT X,Y [FLAG...], such as: tools/debug.sh docs/lesson/cube.toml 320,240" >&2
    exit 2
fi

need_packages "${build_packages[@]}" gdb
configure "$root/build-debug" -DCMAKE_BUILD_TYPE=Debug -DPINHOLE_VIEWER=OFF -DPINHOLE_UNITY=ON
build "$root/build-debug" pinhole
[[ $1 != --build ]] || exit 0

exec gdb -quiet -x "$root/tools/gdb/pinhole.py" -ex pinhole-start \
    --args "$root/build-debug/pinhole" explain "$1" --debug-pixel "$2" "${@:3}"
