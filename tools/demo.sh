#!/usr/bin/env bash
# Installs what is missing, builds into build/ and opens the demo. With no display it writes a picture instead.
# Any arguments go to pinhole-view.
set -euo pipefail
source "$(dirname "$0")/setup.sh"

need_packages "${build_packages[@]}"
configure "$root/build" -DPINHOLE_VIEWER=ON
build "$root/build" pinhole pinhole-view

if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
    exec "$root/build/pinhole-view" "$@"
fi
"$root/build/pinhole" render "$root/scenes/demo.toml" -o "$root/build/demo.png"
echo "There is no display, so the demo went into $root/build/demo.png"
