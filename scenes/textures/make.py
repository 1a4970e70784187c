#!/usr/bin/env python3
"""Draws the gallery's textures into this folder. Needs python3-pil."""

from pathlib import Path

from PIL import Image, ImageDraw

CAR = """\
..........................
.......#########..........
......#rrrrrrrrr##........
.....#rbbbbrbbbbbr#.......
....#rbbbbbrbbbbbbr#......
.####rbbbbbrbbbbbbbr####..
#rrrrrrrrrrrrrrrrrrrrrrr#.
#yrrrrrrrwwrrrrrrrrrrrryy#
#rrr####rrrrrrrrrr####rrr#
#dd#kkkk#dddddddd#kkkk#dd#
.###kwwk##########kwwk###.
....kwwk..........kwwk....
.sssskkssssssssssssskkssss"""
CAR_COLORS = {".": "#00000000", "#": "#2a1a2e", "r": "#e8483f", "d": "#a82c38", "b": "#bfe8ffb0", "y": "#ffe066",
              "w": "#e8e8f0", "k": "#1c1c24", "s": "#00000050"}


def car() -> Image.Image:
    rows = CAR.splitlines()
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    draw = ImageDraw.Draw(image)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            draw.point((x, y), CAR_COLORS[letter])
    return image


def tiles() -> Image.Image:
    image = Image.new("RGB", (128, 128), "#f3e9d6")
    draw = ImageDraw.Draw(image)
    for x, y in ((0, 0), (128, 0), (0, 128), (128, 128)):
        draw.regular_polygon((x - 0.5, y - 0.5, 62), 4, rotation=45, fill="#2f6f8f")
        draw.regular_polygon((x - 0.5, y - 0.5, 20), 4, rotation=45, fill="#f3e9d6")
    draw.ellipse((46, 46, 81, 81), fill="#d9703f")
    return image


def quilt() -> Image.Image:
    """No side is a power of two, and no two corners are alike."""
    image = Image.new("RGB", (96, 96), "#fff6e6")
    draw = ImageDraw.Draw(image)
    colors = ("#ef5b5b", "#f6a93b", "#3fb98f", "#4a86e8")
    for row in range(4):
        for column in range(row % 2, 4, 2):
            draw.rectangle((24 * column, 24 * row, 24 * column + 23, 24 * row + 23), fill=colors[row])
    return image


def lattice() -> Image.Image:
    image = Image.new("RGBA", (256, 256), "#ffffff00")
    draw = ImageDraw.Draw(image)
    for x in range(-256, 512, 128):
        draw.line((x, -128, x + 512, 384), "white", 14)
        draw.line((x + 256, -128, x - 256, 384), "white", 14)
    draw.rectangle((0, 0, 255, 255), outline="white", width=18)
    return image.reduce(4)


if __name__ == "__main__":
    for picture in (car, tiles, quilt, lattice):
        picture().save(Path(__file__).with_name(f"{picture.__name__}.png"), optimize=True)
