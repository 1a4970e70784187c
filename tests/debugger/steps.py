"""Drives gdb as a learner would. Run from the top folder, after tools/gdb/pinhole.py."""

import math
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


def go_to(name: str, condition: str = "") -> None:
    run(f"tbreak pinhole::{name}" + (f" if {condition}" if condition else ""))
    run("continue")


def step_to(text: str) -> None:
    """Goes over lines up to the next that has this text."""
    here = function()
    while text not in run("frame").splitlines()[-1]:
        run("next")
        assert function() == here, f"{here} has no line with {text}"


def numbers_in(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"(?<![\w.])-?\d[\d.]*(?:e[-+]\d+)?", text)]


def expect(page: str, **quotes: str) -> None:
    """Each variable has the value that the lesson quotes, to its five digits."""
    for name, quote in quotes.items():
        assert quote in Path("docs", page).read_text(), f"{page} does not say {quote}"
        shown, quoted = numbers_in(printed(name).split(": ")[-1]), numbers_in(quote) * (3 if "gray" in quote else 1)
        assert len(shown) == len(quoted), f"{name} is not {quote}"
        for value, wanted in zip(shown, quoted):
            assert math.isclose(value, wanted, rel_tol=1e-4, abs_tol=1e-6), f"{name} is not {quote}"


def told(page: str, name: str) -> str:
    """The value of the first step of this name in a lesson's quotes."""
    steps = re.sub(r"\n +(?=[=+*/-] |[(a-z0-9]\S*[,)(])", " ", Path("docs", page).read_text())
    found = re.search(rf"^ +{name} = (?:.* = )?(.*)$", steps, re.M)
    assert found, f"{page} quotes no {name}"
    return found[1]


def check_projection() -> None:
    """The corner is at (1, 2, 4) before a lens of 50."""
    start("tests/debugger/triangle.toml", "320,240")
    go_to("scalar::project")
    step_to("return")
    assert (printed("x"), printed("z"), printed("s"), printed("h")) == ("1", "4", "50", "12.5")
    assert printed("in_camera").endswith("(1, 2, 4)")
    go_to("scalar::to_opaque_bytes")
    assert printed("color").endswith("rgba(1, 0.5, 0.25, 1)")
    go_to("scalar::span_of")
    assert printed("scanline").endswith("(0.5, 240.5) pixels = (128, 61568) / 256")
    run("kill")


def walk_first_lesson() -> None:
    """The cube's middle pixel; then the crossing cards for the sort and the depth test, and the pane for the blend."""
    page = "the-math.md"
    start("docs/lesson/cube.toml", "320,240")
    go_to("place")
    step_to("return")
    assert printed("angle_degrees") == "(-30, 30, 0)"
    go_to("scalar::project")
    run("next 7")
    expect(page, x="0.68301", z="5.183", s="50", h="6.589")
    go_to("scalar::cross_product_of")
    go_to("scalar::cross_product_of")  # of the polygon's first triangle
    step_to("return")
    expect(page, a="(1, -1, -1)", b="(-1, -1, -1)", c="(-1, 1, -1)", n="(0, 0, -4)")
    go_to("scalar::facing")
    step_to("return")
    expect(page, normal="(0, 0, -1)", toward_eye="0.31537", **{"eye.weight": "0.090106"})
    assert printed("sees_front") == "true"
    go_to("scalar::painters_key")
    step_to("return")
    expect(page, key="5.25")
    go_to("scalar::lambert")
    step_to("return")
    expect(page, n="(-0.43301, -0.5, -0.75)", l="(-0.40562, 0.50702, -0.76053)", n_dot_l="0.49252")
    for channel, byte in (("0.59402", "151"), ("0.29701", "76"), ("0.1188", "30")):
        go_to("scalar::to_byte")
        step_to("return")
        expect(page, channel=channel, byte=byte)
    go_to("scalar::fill_face")
    step_to("for (int x = left")
    expect(page, row="240", **{"span.left": "175", "span.right": "366"})
    step_to("fill_samples")
    expect(page, x="320", **{"50 / nearness": "4.667"})
    go_to("scalar::write_row")
    expect(page, **{"(pinhole::Pixel) bytes._M_elems[0]": "(151, 76, 30, 255)"})
    run("kill")

    start("docs/lesson/crossing.toml --visibility painter", "220,240")
    go_to("sort_far_to_near")
    step_to("return sorted")
    assert printed("count") == "2"
    expect(page, **{"faces.key[sorted[0]]": "6.1", "faces.key[sorted[1]]": "6"})
    run("kill")

    start("docs/lesson/crossing.toml --visibility exact", "220,240")
    go_to("scalar::is_nearer", "nearest_so_far > 0")
    step_to("return")
    expect(page, nearness="8.9982", nearest_so_far="7.5185")
    assert printed("nearer") == "true"
    run("kill")

    start("docs/lesson/pane.toml", "320,240")
    go_to("scalar::blend_scanline")
    go_to("scalar::blend")
    go_to("scalar::blend")  # with the alpha set apart
    step_to("return")
    expect(page, blended=told(page, "blended"))
    go_to("scalar::write_row")
    expect(page, **{"(pinhole::Pixel) bytes._M_elems[0]": "(113, 83, 86, 255)"})
    run("kill")


def walk_second_lesson() -> None:
    """A physical pixel in a shadow, and one that the lamp reaches."""
    page = "light-lesson.md"
    start("docs/lesson/all-around.toml", "320,285")
    go_to("scalar::share_lit_of_nine")
    run("finish")
    assert abs(float(printed("$"))) < 1e-6
    go_to("scalar::from_environment")
    step_to("LET(of_")
    expect(page, around=told(page, "around"), mirrored=told(page, "mirrored"))
    go_to("scalar::tone_mapped")
    expect(page, radiance=told(page, "environment"))
    run("kill")

    start("docs/lesson/physical.toml", "194,172")
    go_to("scalar::shade_physically")
    go_to("scalar::from_position")
    go_to("scalar::base_lobes")
    step_to("return")
    expect(page, specular_lobe=told(page, "specular_lobe"), diffuse_lobe=told(page, "diffuse_lobe"))
    go_to("scalar::tone_mapped")
    go_to("scalar::for_display")
    step_to("return")
    expect(page, encoded=told(page, "encoded"))
    run("kill")


def check_stepping(scene: str, pixel: str, stages: list[str]) -> None:
    """`step` alone meets the stages in order, and never leaves our own sources or enters the book-keeping."""
    start(scene, pixel)
    visited = []
    while function() != "debug_pixel":
        file = Path(gdb.selected_frame().find_sal().symtab.fullname()).resolve()
        is_math = file.parent.name not in ("simd", "trace") and file.stem not in ("notes", "tidy_steps")
        assert Path("src").resolve() in file.parents and is_math, f"stepped into {file}"
        visited.append(function())
        run("step")
    print(f"{scene}: {len(visited)} steps through", *dict.fromkeys(visited))
    rest = iter(visited)
    assert all(stage in rest for stage in stages), f"not through {stages}"
    run("kill")


run("set confirm off")
run("set suppress-cli-notifications on")
check_projection()
walk_first_lesson()
walk_second_lesson()
check_stepping("docs/lesson/cube.toml", "320,240",
               ["place", "turn", "to_camera", "project", "to_screen", "snap", "cross_product_of", "facing",
                "painters_key", "lambert", "to_byte", "fill_face", "span_of", "is_nearer", "write_row"])
check_stepping("docs/lesson/pane.toml", "320,240", ["sort_far_to_near", "fill_face", "blend", "write_row"])
check_stepping("docs/lesson/physical.toml", "194,172",
               ["fill_face", "share_lit_of_nine", "shade_physically", "from_position", "lambert", "specular_lobe",
                "tone_mapped", "to_byte"])
check_stepping("tests/debugger/floor.toml", "320,400",
               ["place", "look", "project", "clip", "facing", "span_of", "mip_level", "blinn_squared", "to_byte"])
print("all steps are as expected")
