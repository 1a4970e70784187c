"""Sets gdb up for stepping through Pinhole's math: `source tools/gdb/pinhole.py`."""

from typing import Any, Callable, Optional

import gdb

# `step` goes over these. A function outside our namespace is the standard library's, Highway's or TBB's. gdb's
# patterns cannot say "not", so the first rule spells it out; it spares `operator()`, which is what a lambda is called.
SKIPPED_FUNCTIONS = [
    "^([^op]|o[^p]|p[^i]|operator.(new|delete))",
    "^pinhole::scalar::(operator|to_double|to_float|is_finite|to_rgba|select|load_|vertices_of|in_pixels|toward[(])",
    "^pinhole::scalar::(PixelBatch::|traced_parts)",
    "^pinhole::(scalar::)?(fill_with|wipe|prefetch|start_tile|empty_tile|reserve_faces|to_rgb|set_rgb|to_point|gray)[(]",
    "^pinhole::scalar::Stacks<.*>::Stacks",
]
SKIPPED_FILES = [
    "src/simd/*",  # min, max, sqrt and the like
    "src/trace/*",  # what records the steps for `explain`
    "src/geometry/angle.cpp",  # the series for sine and cosine
    "src/inspect/notes.*",  # where the numbers are looked up and written down
    "src/geometry/buffer.hpp",
    "src/render/frame.hpp",
    "src/render/rect.hpp",
    "src/render/draw_call.hpp",
    "src/render/draw_list.*",
    "src/render/tile.*",
    "src/render/visibility_buffer.*",
    "src/mesh/*",
    "include/pinhole/*",
]


def number(value: Any) -> str:
    return f"{float(value) + 0.0:.7g}"


def vector(value: Any) -> str:
    return "(" + ", ".join(number(value[field]) for field in value.type.strip_typedefs().fields()) + ")"


def color(value: Any) -> str:
    return "".join(field.name for field in value.type.strip_typedefs().fields()) + vector(value)


def premultiplied(value: Any) -> str:
    red_blue, green_alpha = int(value["red_blue"]), int(value["green_alpha"])
    levels = (red_blue, green_alpha, red_blue >> 16, green_alpha >> 16)
    return "rgba(" + ", ".join(number((level & 0xffff) / 0xffff) for level in levels) + ") with its alpha in it"


def subpixel(value: Any) -> str:
    x, y = int(value["x"]), int(value["y"])
    return f"({x / 256:.9g}, {y / 256:.9g}) pixels = ({x}, {y}) / 256"


FORMS: dict[str, Callable[[Any], str]] = {
    **{f"pinhole::Vector{size}<{part}>": vector for size in (2, 3) for part in ("float", "double", "int")},
    **{f"pinhole::{name}": color for name in ("Color", "Pixel", "scalar::Rgb", "scalar::Rgba")},
    "pinhole::scalar::Premultiplied": premultiplied,
    "pinhole::scalar::Subpixel": subpixel,
}


class Printer:
    def __init__(self, form: Callable[[Any], str], value: Any) -> None:
        self._form = form
        self._value = value

    def to_string(self) -> str:
        return self._form(self._value)


def printer_for(value: Any) -> Optional[Printer]:
    if value.type.strip_typedefs().code == gdb.TYPE_CODE_REF:
        value = value.referenced_value()
    form = FORMS.get(value.type.strip_typedefs().unqualified().tag or "")
    return Printer(form, value) if form else None


class Start(gdb.Command):
    """Run a program that has --debug-pixel X,Y up to the first stage of that pixel's face."""

    def __init__(self) -> None:
        super().__init__("pinhole-start", gdb.COMMAND_RUNNING)

    def invoke(self, argument: str, from_tty: bool) -> None:
        gdb.execute("tbreak pinhole::debug_pixel_face")
        gdb.execute("run")
        if not gdb.selected_inferior().pid:
            raise gdb.GdbError("There was no face to step through.")
        gdb.execute("step")
        gdb.write("`step` goes into a stage, `next` over it and `finish` out of it; `info locals` shows its values.\n")


gdb.pretty_printers.append(printer_for)
Start()
gdb.execute("set print thread-events off")
for pattern in SKIPPED_FUNCTIONS:
    gdb.execute(f"skip -rfunction {pattern}", to_string=True)
for pattern in SKIPPED_FILES:
    gdb.execute(f"skip -gfile {pattern}", to_string=True)
