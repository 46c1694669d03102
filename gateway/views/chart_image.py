"""Draws the chart as a PNG, since mail programs show no SVG. The names are in the text beside it."""

import io
from itertools import starmap

from PIL import Image, ImageDraw, ImageFont

from gateway.views.standings import Chart

# Twice the size at which it is shown. It is opaque, since no grey is easy to read on both light and dark.
_WIDTH, _HEIGHT = 1120, 520
_LEFT, _TOP, _RIGHT, _BOTTOM = 168, 44, 1090, 430
_GROUND, _GRID, _LABELS = "#ffffff", "#e2dacb", "#4a433b"
_STROKE, _JOINT, _FONT_SIZE = 7, 3, 46


def chart_png(chart: Chart) -> bytes:
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _GROUND)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(_FONT_SIZE)
    for height, label in chart.levels:
        pen.line([_pixel(0, height), _pixel(1, height)], _GRID, 2)
        pen.text((_LEFT - 14, _pixel(0, height)[1]), label, _LABELS, font, anchor="rm")
    for place, label in chart.dates:
        anchor = {0.0: "lt", 1.0: "rt"}.get(place, "mt")
        pen.text((_pixel(place, 0)[0], _BOTTOM + 20), label, _LABELS, font, anchor=anchor)
    for rank, curve in reversed(list(enumerate(chart.curves.values()))):
        # Curves are offset a little, so that equal scores do not hide each other.
        apart = 5 * (rank - len(chart.curves) // 2)
        pixels = [(x, y + apart) for x, y in starmap(_pixel, curve.corners)]
        pen.line(pixels, curve.colour, _STROKE)
        for x, y in pixels:  # Pillow's own joints take longer than the rest of the digest
            pen.rectangle((x - _JOINT, y - _JOINT, x + _JOINT, y + _JOINT), curve.colour)
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def _pixel(across: float, up: float) -> tuple[int, int]:
    return round(_LEFT + across * (_RIGHT - _LEFT)), round(_BOTTOM - up * (_BOTTOM - _TOP))
