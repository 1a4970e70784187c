#!/usr/bin/env bash
# Fuzzes one parser with libFuzzer, AddressSanitizer and UBSan. What it finds lands in build-fuzz/found/.
# Usage: tests/fuzz/run.sh obj|mtl|stl|ply|off|gltf|3mf|picture|path|scene [SECONDS]
set -euo pipefail
cd "$(dirname "$0")/../.."
parser=${1:?name a parser: obj, mtl, stl, ply, off, gltf, 3mf, picture, path or scene}
sanitizers="-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"

cmake -S . -B build-fuzz -G Ninja -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS $sanitizers" \
    -DPINHOLE_FUZZ=ON -DPINHOLE_ASSIMP=OFF -DPINHOLE_VIEWER=OFF -DPINHOLE_UNITY=ON -DPINHOLE_INSTRUCTION_SETS=
cmake --build build-fuzz --target "fuzz-$parser"

seeds=("tests/fuzz/seeds/$parser")
if [[ $parser == scene ]]; then seeds=(scenes); fi
mkdir -p "build-fuzz/corpus/$parser" build-fuzz/found
# Pictures and models are written for each input, so a folder in memory is much faster.
TMPDIR=/dev/shm "build-fuzz/fuzz-$parser" -max_total_time="${2:-600}" -max_len=8192 -timeout=20 -print_final_stats=1 \
    -artifact_prefix="build-fuzz/found/$parser-" "build-fuzz/corpus/$parser" "${seeds[@]}"
