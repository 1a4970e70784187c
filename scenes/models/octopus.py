#!/usr/bin/env python3
"""Writes the gallery's octopus: skinned arms, a head that breathes by a morph target, and eyes that blink.

Usage: octopus.py [DETAIL [OUT.glb]]. The triangles grow with the square of DETAIL: 1 gives 4,608, and 5 gives 115,200.
"""

import json
import struct
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import cos, dist, pi, sin, sqrt, tau
from pathlib import Path
from typing import Any

Vector = tuple[float, float, float]
Json = dict[str, Any]

ARMS, JOINTS, ARM_LENGTH, SECONDS = 8, 6, 2.1, 2.0
SKIN, BELLY = (0.85, 0.16, 0.12), (1.0, 0.68, 0.5)


@dataclass
class Glb:
    json: Json = field(default_factory=lambda: {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}]})
    data: bytearray = field(default_factory=bytearray)

    def add(self, kind: str, item: Json) -> int:
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def accessor(self, rows: Sequence[Sequence[float]], code: str = "f", **more: Any) -> int:
        """`code` is struct's letter for the type of a number."""
        width = len(rows[0])
        packed = b"".join(struct.pack(f"<{width}{code}", *row) for row in rows)
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed + bytes(-len(packed) % 4)
        columns = list(zip(*struct.iter_unpack(f"<{width}{code}", packed)))
        bounds = {"min": [min(c) for c in columns], "max": [max(c) for c in columns]} if width in (1, 3) else {}
        return self.add("accessors", {
            "bufferView": view, "componentType": {"B": 5121, "H": 5123, "f": 5126}[code], "count": len(rows),
            "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[width], **bounds, **more})

    def node(self, name: str, parent: int, **more: Any) -> int:
        number = self.add("nodes", {"name": name, **more})
        self.json["nodes"][parent].setdefault("children", []).append(number)
        return number

    def track(self, node: int, path: str, kind: str, times: Sequence[float], values: Sequence[Sequence[float]]) -> None:
        swim = self.json.setdefault("animations", [{"name": "Swim", "samplers": [], "channels": []}])[0]
        swim["channels"].append({"sampler": len(swim["samplers"]), "target": {"node": node, "path": path}})
        swim["samplers"].append(
            {"input": self.accessor([[t] for t in times]), "output": self.accessor(values), "interpolation": kind})

    def save(self, path: Path) -> None:
        text = json.dumps(self.json | {"buffers": [{"byteLength": len(self.data)}]}, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)


def unit(v: Sequence[float]) -> list[float]:
    return [x / dist(v, (0, 0, 0)) for x in v]


def as_bytes(fractions: Sequence[float]) -> list[int]:
    return [round(255 * x) for x in fractions]


def mixed(share: float) -> list[int]:
    """From the color of the skin to that of the belly."""
    share = min(max(share, 0), 1)
    return as_bytes([a + (b - a) * share for a, b in zip(SKIN, BELLY)] + [1])


def grid(rings: int, sides: int) -> list[tuple[float, float]]:
    """For each vertex of a tube, its share of the way along, and its angle."""
    return [(ring / rings, tau * side / sides) for ring in range(rings + 1) for side in range(sides)]


def tube(g: Glb, rings: int, sides: int, place: Callable[[float, float], tuple[Vector, Vector]], material: int) -> Json:
    """`place` gives a vertex's position and normal."""
    positions, normals = zip(*(place(*at) for at in grid(rings, sides)))
    corners = []
    for ring in range(rings):
        for side in range(sides):
            a, b = ring * sides + side, ring * sides + (side + 1) % sides
            corners += [[a], [b], [b + sides], [a], [b + sides], [a + sides]]
    return {"attributes": {"POSITION": g.accessor(positions), "NORMAL": g.accessor([unit(n) for n in normals])},
            "indices": g.accessor(corners, "H"), "material": material}


def egg(width: float, height: float) -> Callable[[float, float], tuple[Vector, Vector]]:
    def place(along: float, angle: float) -> tuple[Vector, Vector]:
        x, y, z = sin(pi * along) * cos(angle), cos(pi * along), sin(pi * along) * sin(angle)
        return (width * x, height * y, width * z), (x / width, y / height, z / width)
    return place


def arm_point(along: float, angle: float) -> tuple[Vector, Vector]:
    """The arm lies along x."""
    radius = 0.25 * (1 - 0.75 * along) * sqrt(1 - along ** 24)
    return (ARM_LENGTH * along, radius * cos(angle), radius * sin(angle)), (0.1 + along ** 24, cos(angle), sin(angle))


def turn(axis: int, angle: float) -> list[float]:
    return [round(sin(angle / 2), 6) if i == axis else 0 for i in range(3)] + [round(cos(angle / 2), 6)]


def add_head(g: Glb, body: int, detail: int) -> None:
    rings, sides = 16 * detail, 24 * detail
    head = tube(g, rings, sides, egg(0.9, 1.05), 0)
    colors = [mixed(4 * t - 2.6) for t, _ in grid(rings, sides)]
    head["attributes"]["COLOR_0"] = g.accessor(colors, "B", normalized=True)
    swell = [(0.16 * max(cos(pi * t), 0), egg(1, 1)(t, angle)[0]) for t, angle in grid(rings, sides)]
    head["targets"] = [{"POSITION": g.accessor([[size * x for x in outward] for size, outward in swell])}]
    node = g.node("head", body, translation=[0, 0.75, 0], mesh=g.add("meshes", {"primitives": [head]}))
    g.track(node, "weights", "LINEAR", [0, 0.7 * SECONDS, SECONDS], [[0], [1], [0]])

    white, pupil = (g.add("meshes", {"primitives": [tube(g, 8 * detail, 12 * detail, egg(*size), material)]})
                    for size, material in (((0.23, 0.26), 1), ((0.12, 0.14), 2)))
    for name, x in (("right", -0.33), ("left", 0.33)):
        eye = g.node(f"{name} eye", node, translation=[x, -0.15, 0.73], mesh=white)
        g.node(f"{name} pupil", eye, translation=[0, 0, 0.14], mesh=pupil)
        g.track(eye, "scale", "STEP", [0, 1.4, 1.55], [[1, 1, 1], [1, 0.15, 1], [1, 1, 1]])


def add_arms(g: Glb, body: int, detail: int) -> None:
    rings, sides, step = 24 * detail, 8 * detail, ARM_LENGTH / JOINTS
    arm = tube(g, rings, sides, arm_point, 0)
    joints, weights = [], []
    for along, _ in grid(rings, sides):
        # A quadratic B-spline shares each vertex among three joints.
        middle, t = divmod(along * JOINTS, 1)
        pulls: dict[int, int] = {}
        before, after = as_bytes([(1 - t) ** 2 / 2, t ** 2 / 2])
        for offset, weight in ((-1, before), (0, 255 - before - after), (1, after)):
            joint = min(max(int(middle) + offset, 0), JOINTS - 1)
            pulls[joint] = pulls.get(joint, 0) + weight
        used = [joint for joint in pulls if pulls[joint] > 0]
        joints.append((used + [0] * 3)[:4])
        weights.append(([pulls[joint] for joint in used] + [0] * 3)[:4])
    colors = [mixed(0.3 - 1.5 * cos(angle)) for _, angle in grid(rings, sides)]
    arm["attributes"] |= {"JOINTS_0": g.accessor(joints, "B"), "WEIGHTS_0": g.accessor(weights, "B", normalized=True),
                          "COLOR_0": g.accessor(colors, "B", normalized=True)}
    mesh = g.add("meshes", {"primitives": [arm]})
    unbind = g.accessor([[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -step * joint, 0, 0, 1] for joint in range(JOINTS)])

    times = [SECONDS * key / 12 for key in range(13)]
    for number in range(ARMS):
        chain = [g.node(f"shoulder {number}", body, rotation=turn(1, tau * (number + 0.5) / ARMS))]
        for joint, rest in enumerate((-0.75, 0.1, 0.2, 0.35, 0.55, 0.75)):
            name = f"arm {number} joint {joint}"
            chain.append(g.node(name, chain[-1], translation=[step, 0, 0], rotation=turn(2, rest)))
            phase = 3.5 - 0.8 * joint + 0.9 * (number % 2)
            wave = [turn(2, rest + 0.35 * sin(tau * time / SECONDS + phase)) for time in times]
            g.track(chain[-1], "rotation", "LINEAR", times, wave)
        skin = g.add("skins", {"joints": chain[1:], "inverseBindMatrices": unbind})
        g.json["scenes"][0]["nodes"].append(g.add("nodes", {"name": f"arm {number}", "mesh": mesh, "skin": skin}))


def main() -> None:
    detail = int(sys.argv[1]) if len(sys.argv) > 1 else 1
    g = Glb()
    for name, gray, roughness in (("skin", 1, 0.45), ("eye", 0.95, 0.2), ("pupil", 0.01, 0.1)):
        look = {"baseColorFactor": [gray, gray, gray, 1], "metallicFactor": 0, "roughnessFactor": roughness}
        g.add("materials", {"name": name, "pbrMetallicRoughness": look})
    body = g.add("nodes", {"name": "octopus"})
    still = [0, 0, 0]
    g.track(body, "translation", "CUBICSPLINE", [0, SECONDS / 2, SECONDS],
            [still, still, still, still, [0, 0.35, 0], still, still, still, still])
    add_head(g, body, detail)
    add_arms(g, body, detail)
    g.save(Path(sys.argv[2]) if len(sys.argv) > 2 else Path(__file__).with_suffix(".glb"))


if __name__ == "__main__":
    main()
