# What the other scripts share: the packages that Pinhole needs, and how it is built. Source it; do not run it.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

library_packages=(libhwy-dev libtbb-dev libfmt-dev libtomlplusplus-dev libpng-dev libjpeg-dev libstb-dev libzip-dev
                  libexpat1-dev libdraco-dev libmeshoptimizer-dev)
build_packages=(g++ cmake ninja-build pkg-config "${library_packages[@]}" libisal-dev libwebp-dev libassimp-dev
                libfast-float-dev nlohmann-json3-dev libcli11-dev libsdl2-dev libimgui-dev fonts-dejavu-core
                doctest-dev)
test_packages=(libx11-dev locales xvfb xauth xdotool gdb)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Names and installs those of the packages that are missing. Where there is no apt, it only lists them.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "Pinhole needs what Debian calls: $*"
        echo "tools/environment.yml gives them from conda-forge; see docs/building.md"
        return
    fi
    local package missing=()
    for package; do
        # A name without an architecture matches every one, and a library for another processor is of no use.
        dpkg-query -W -f '${db:Status-Status} ${Architecture}\n' "$package" 2>/dev/null |
            grep -Ex "installed (all|$(dpkg --print-architecture)|${package#*:})" >/dev/null || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing: ${missing[*]}"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends --no-remove "${missing[@]}"
}

# configure FOLDER [CMAKE FLAG...]. A folder that is configured already keeps its generator.
configure() {
    local folder=$1 generator=()
    shift
    if [[ ! -e $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
    cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@"
}

cores() {
    echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"
}

# build FOLDER [TARGET...]
build() {
    local folder=$1
    shift
    cmake --build "$folder" --parallel "$(cores)" --target "${@:-all}"
}
