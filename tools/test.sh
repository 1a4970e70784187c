#!/usr/bin/env bash
# Installs what is missing, builds into build/ and runs the tests. Any arguments go to ctest, such as -R golden.
set -euo pipefail
source "$(dirname "$0")/setup.sh"

need_packages "${build_packages[@]}" "${test_packages[@]}"
configure "$root/build" -DPINHOLE_TESTS=ON
build "$root/build"
ctest --test-dir "$root/build" --parallel "$(cores)" --output-on-failure --no-tests=error "$@"
