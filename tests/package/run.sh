#!/usr/bin/env bash
# Uses Pinhole from outside its checkout, as other people do. Names the uses to try, or tries all:
#
#   options    builds with parts switched off
#   installed  the .deb with its build folder gone: both programs, find_package and pkg-config
#   embedded   FetchContent of the last commit
#
# With CI=true the .deb is really installed, and removed again; otherwise it is only unpacked.
# $CMAKE_FLAGS goes to Pinhole's own builds.
# shellcheck disable=SC2317  # The uses are called by name.
set -euo pipefail
source "$(dirname "$0")/../../tools/setup.sh"
read -ra cmake_flags <<<"${CMAKE_FLAGS:-}"

scratch=$(mktemp -d)
installed=false
clean_up() {
    if $installed; then as_root dpkg --purge pinhole; fi
    rm -rf "$scratch"
}
trap clean_up EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# refuses TEXT COMMAND...: the command exits with status 2 and says TEXT.
refuses() {
    local status=0
    "${@:2}" 2>message || status=$?
    if ((status != 2)) || ! grep -q "$1" message; then fail "${*:2} gave status $status and: $(<message)"; fi
}

# A project of someone else's, with the README's first program and our scenes as its own.
make_host() {
    rm -rf host host-build
    cp -r "$root/tests/package/host" host
    mkdir -p host/tests/golden
    cp -r "$root/scenes" host
    cp "$root/tests/main.cpp" host/tests
    cp "$root/tests/golden/matrix.cpp" host/tests/golden
    # shellcheck disable=SC2016  # These backticks are Markdown's.
    sed -n '/^```cpp$/,/^```$/{/^```/!p}' "$root/README.md" >host/first.cpp
    [[ -s host/first.cpp ]] || fail "README.md has no C++ program"
}

configure_host() {
    cmake -S host -B host-build -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON --log-level=WARNING \
        -DCMAKE_CXX_FLAGS="-ffast-math -march=native" "$@"
}

# draws PROGRAM: run in an empty folder, it leaves a PNG there.
draws() {
    rm -rf drawn && mkdir drawn
    (cd drawn && "$1")
    file drawn/*.png | grep -q 'PNG image data' || fail "$1 drew nothing"
}

use_options() {
    configure core "${cmake_flags[@]}" -DPINHOLE_IO=OFF -DCMAKE_DISABLE_FIND_PACKAGE_{fmt,PkgConfig,CLI11,doctest}=ON \
        --no-warn-unused-cli
    build core
    cmake --install core --prefix core-prefix >/dev/null
    rm -rf core
    make_host
    configure_host -DUSE=core -DCMAKE_PREFIX_PATH="$scratch/core-prefix" --no-warn-unused-cli \
        -DCMAKE_DISABLE_FIND_PACKAGE_{fmt,PkgConfig}=ON
    build host-build
    host-build/core-only

    configure server "${cmake_flags[@]}" -DPINHOLE_{VIEWER,ASSIMP,WEBP,TESTS}=OFF
    build server
    [[ ! -e server/pinhole-view ]] || fail "the viewer was built"
    if ldd server/pinhole | grep -Ei 'sdl|libX|libGL|assimp|webp'; then fail "the server build links too much"; fi
    server/pinhole render host/pyramid.obj -o pyramid.png
    refuses PINHOLE_WEBP server/pinhole render host/pyramid.obj -o pyramid.webp
    server/pinhole render host/triangle.gltf -o triangle.png
    refuses PINHOLE_ASSIMP server/pinhole render host/triangle.dae -o triangle.png
}

# Sets $prefix.
install_deb() {
    configure package "${cmake_flags[@]}" -DPINHOLE_TESTS=OFF
    build package
    (cd package && cpack)
    mv package/pinhole_*.deb pinhole.deb
    rm -rf package
    dpkg-deb --field pinhole.deb Depends Recommends
    if [[ ${CI:-} == true ]]; then
        installed=true
        as_root apt-get install -y -qq --no-install-recommends ./pinhole.deb
        prefix=/usr
    else
        apt-get install --simulate -qq ./pinhole.deb
        dpkg-deb --extract pinhole.deb unpacked
        prefix=$scratch/unpacked/usr
    fi
}

use_installed() {
    local prefix thumbnailer
    install_deb
    local -x PATH=$prefix/bin:$PATH
    make_host

    pinhole --version
    pinhole render host/pyramid.obj host/triangle.gltf -o '{name}.png'
    if ldd "$prefix/bin/pinhole" | grep assimp; then fail "the program links assimp"; fi
    ln -s "$prefix/bin/pinhole" linked
    ./linked render host/triangle.dae -o collada.png
    mkdir -p moved/bin && cp "$prefix/bin/pinhole" moved/bin
    refuses 'pinhole-assimp, which is not found' moved/bin/pinhole render host/triangle.dae -o collada.png
    read -ra thumbnailer < <(sed -n 's|^Exec=||; T; s|%i|host/pyramid.obj|; s|%o|thumbnail|; s|%s|128|g; p' \
        "$prefix/share/thumbnailers/pinhole.thumbnailer")
    "${thumbnailer[@]}"
    file thumbnail | grep -q 'PNG image data, 128 x 128' || fail "no thumbnail"
    desktop-file-validate "$prefix/share/applications/pinhole-view.desktop"
    # shellcheck disable=SC2016  # The inner shell expands it.
    xvfb-run -a bash -c 'pinhole-view & trap "kill $!" EXIT; timeout 60 xdotool search --sync --name Camera' ||
        fail "the gallery did not open"

    configure_host -DUSE=installed -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$prefix"
    build host-build
    draws "$scratch/host-build/first"
    ctest --test-dir host-build --parallel "$(cores)" --output-on-failure --no-tests=error

    local flags
    read -ra flags < <(PKG_CONFIG_PATH=$(dirname "$(find "$prefix/lib" -name pinhole.pc)") pkg-config --cflags --libs pinhole)
    c++ -std=c++20 host/first.cpp "${flags[@]}" -o by-pkg-config
    draws "$scratch/by-pkg-config"
    c++ -std=c++20 host/through_helper.cpp "${flags[@]}" -o by-pkg-config
    ./by-pkg-config host/triangle.dae
}

use_embedded() {
    make_host
    configure_host -DUSE=embedded -DPINHOLE_URL="file://$root" -DPINHOLE_COMMIT="$(git -C "$root" rev-parse HEAD)"
    grep '"command".*pinhole_[a-z0-9]*\.dir' host-build/compile_commands.json >ours
    grep '"command".*host/first\.cpp' host-build/compile_commands.json >theirs
    if grep -v -- ' -O3 ' ours; then fail "with no build type, Pinhole is not optimised"; fi
    if grep -- -march=native ours; then fail "the host's instruction set reaches Pinhole"; fi
    if grep -E -- ' -(W(all|extra|pedantic|shadow)|O3|fno-fast-math|fwrapv|w) ' theirs; then fail "our flags leak"; fi
    [[ $(ctest --test-dir host-build -N) == *"Total Tests: 2" ]] || fail "our tests leak"

    configure_host -DCMAKE_BUILD_TYPE=Release
    build host-build
    draws "$scratch/host-build/first"
    ctest --test-dir host-build --output-on-failure --no-tests=error
}

(($# > 0)) || set -- options installed embedded
for use; do
    "use_$use"
    echo "passed: $use"
done
