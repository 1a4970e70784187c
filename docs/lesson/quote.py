#!/usr/bin/env python3
"""quote.py [PINHOLE] brings the numbers that the lessons quote up to date, by default with build/pinhole.

A passage is found in its command's output by its words, whatever its numbers have become. Read the text around a
passage that has changed: it may repeat a number.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NUMBER = r"(?<![\w.])-?\d[\d.]*(?:e[-+]\d+)?"
VALUE = rf"(?:(?<!\w)(?:gray)?\({NUMBER}(?:,\s+{NUMBER})*\)|{NUMBER})"


def with_any_spaces(text: str) -> str:
    return r"\s+".join(map(re.escape, re.split(r"\s+", text)))


def requoted(pinhole: str, block: re.Match[str]) -> str:
    command, body = block[1], block[2]
    output = subprocess.check_output([pinhole, *shlex.split(command)], cwd=ROOT, text=True)
    passages = body.split("...\n")
    start = 0
    for i, passage in enumerate(passages):
        if not passage:
            continue
        exact = with_any_spaces(passage.strip())
        loose = VALUE.join(map(with_any_spaces, re.split(VALUE, passage.strip())))
        found = re.compile(rf"^ *{exact}\n", re.M).search(output, start)
        found = found or re.compile(rf"^ *{loose}\n", re.M).search(output, start)
        if found:
            passages[i], start = found[0], found.end()
        else:
            print(f"pinhole {command} no longer says:\n{passage}", file=sys.stderr)
    return f"$ pinhole {command}\n" + "...\n".join(passages) + "```"


def main(pinhole: str) -> None:
    for name in ("the-math.md", "light-lesson.md", "debugging.md"):
        page = ROOT / "docs" / name
        blocks = re.compile(r"^\$ pinhole ([^\n]*)\n(.*?)```", re.M | re.S)
        page.write_text(blocks.sub(lambda block: requoted(pinhole, block), page.read_text()))


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else ROOT / "build/pinhole"))
