#!/usr/bin/env python3
"""Copies a compile_commands.json, keeping two commands at most for each source: its first and its last.

The kernels are compiled once for each instruction set, and clang-tidy would otherwise read them as many times.
"""

import json
import sys
from pathlib import Path


def main(source: Path, target: Path) -> None:
    first: dict[str, dict[str, str]] = {}
    last: dict[str, dict[str, str]] = {}
    for command in json.loads(source.read_text()):
        (last if command["file"] in first else first)[command["file"]] = command
    target.write_text(json.dumps([*first.values(), *last.values()], indent=1))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
