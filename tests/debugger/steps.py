"""Drives gdb as a learner would. Run from the top folder, after tools/gdb/pinhole.py."""

import re
from pathlib import Path

import gdb


def run(command: str) -> str:
    return str(gdb.execute(command, to_string=True))


def printed(expression: str) -> str:
    text = run(f"output {expression}")
    print(f"{expression} = {text}")
    return text


def start(scene: str, pixel: str) -> None:
    run(f"set args explain {scene} --debug-pixel {pixel} > /dev/null")
    run("pinhole-start")


def function() -> str:
    name = (gdb.selected_frame().name() or "").replace("(anonymous namespace)", "")
    return re.sub(r"[<(].*", "", name).split("::")[-1]


def check_projection() -> None:
    """The corner is at (1, 2, 4) before a lens of 50."""
    start("tests/debugger/triangle.toml", "320,240")
    run("tbreak pinhole::scalar::project")
    run("continue")
    while "return" not in run("frame"):
        run("next")
    assert (printed("x"), printed("z"), printed("s"), printed("h")) == ("1", "4", "50", "12.5")
    assert printed("in_camera").endswith("(1, 2, 4)")
    run("tbreak pinhole::scalar::span_of")
    run("continue")
    assert printed("scanline").endswith("(0.5, 240.5) pixels = (128, 61568) / 256")
    run("tbreak pinhole::scalar::to_bytes")
    run("continue")
    assert printed("color").endswith("rgba(1, 0.5, 0.25, 1)")
    run("kill")


def check_stepping(scene: str, pixel: str, stages: list[str]) -> None:
    """`step` alone meets the stages in order, and never leaves our own sources."""
    start(scene, pixel)
    visited = []
    while function() != "debug_pixel_face":
        file = Path(gdb.selected_frame().find_sal().symtab.fullname()).resolve()
        assert Path("src").resolve() in file.parents and file.parent.name != "simd", f"stepped into {file}"
        visited.append(function())
        run("step")
    print(f"{scene}: {len(visited)} steps through", *dict.fromkeys(visited))
    rest = iter(visited)
    assert all(stage in rest for stage in stages), f"not through {stages}"
    run("kill")


run("set confirm off")
run("set suppress-cli-notifications on")
check_projection()
check_stepping("docs/lesson/cube.toml", "320,240",
               ["place", "turn", "to_camera", "project", "to_screen", "snap", "cross_product_of", "facing", "lambert",
                "painters_key", "span_of", "to_bytes"])
check_stepping("tests/debugger/floor.toml", "320,400",
               ["place", "look", "project", "clip", "facing", "span_of", "mip_level", "blinn_squared", "to_bytes"])
print("all steps are as expected")
