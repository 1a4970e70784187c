#!/usr/bin/env python3
"""run.py FOLDER [CMAKE FLAG...] makes the lesson's edits on a copy of the sources, and runs project/check.cpp on it.

The edits are the `diff` blocks of docs/the-math.md. Each is one line, which the copy has in both forms, with a switch
between them. So one build serves them all, and check.cpp turns them on one at a time.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DIFF = re.compile(r"```diff\n@@ (\S+)\n-(.*)\n\+(.*)\n```")
LET = re.compile(r" *LET\((\w+), (.*)\);")


def name_and_formula(line: str) -> tuple[str, str]:
    match = LET.fullmatch(line)
    if not match:
        sys.exit(f"an exercise must edit one LET: {line}")
    return match[1], match[2]


def edited_sources() -> dict[str, str]:
    paths = [ROOT / "CMakeLists.txt"]
    paths += [path for folder in ("include", "src", "tools") for path in (ROOT / folder).rglob("*")]
    kinds = {".cpp", ".hpp", ".in", ".txt", ".cmake"}
    sources = {str(path.relative_to(ROOT)): path.read_text() for path in paths if path.suffix in kinds}
    table = ""
    for number, (file, old, new) in enumerate(DIFF.findall((ROOT / "docs/the-math.md").read_text())):
        if sources[file].splitlines().count(old) != 1:
            sys.exit(f"{file} does not have this line exactly once: {old}")
        name, old_formula = name_and_formula(old)
        either = f"exercise == {number} ? ({{ {new} {name}; }}) : ({{ {old} {name}; }})"
        sources[file] = sources[file].replace(old, f"const auto {name} = {either};")
        table += "{" + ", ".join(map(json.dumps, (name, old_formula, name_and_formula(new)[1]))) + "},\n"
    sources["src/trace/trace.hpp"] += "extern int exercise;\n"
    sources["edits.inc"] = table
    return sources


def main(folder: Path, cmake_flags: list[str]) -> None:
    copy, build = folder / "pinhole", folder / "build"
    sources = edited_sources()
    for path in copy.rglob("*.*"):
        if str(path.relative_to(copy)) not in sources:
            path.unlink()
    for name, text in sources.items():
        path = copy / name
        if not path.exists() or path.read_text() != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
    project = ROOT / "tests/exercises/project"
    subprocess.run(["cmake", "-S", str(project), "-B", str(build), f"-DEDITED={copy}", *cmake_flags], check=True)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count()))
    subprocess.run(["cmake", "--build", str(build), "--parallel", jobs], check=True)
    sys.exit(subprocess.run([build / "check"]).returncode)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
