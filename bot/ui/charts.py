"""Charts as PNG: one labelled strip for each character, so that nothing rests on colour.

Import this on first use, and call it from one thread only. matplotlib is slow to load and
not thread-safe. The artists go straight on the figure, in pixels, because axes would triple the time.
"""

import io
import unicodedata
from math import ceil
from typing import Any, NamedTuple

from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.transforms import IdentityTransform

from bot.ui.card import Chart, length

# A phone shows the picture at under half size, so the type is large.
WIDTH, MARGIN, ROW, STRIP, TOP, BOTTOM, FONT = 720, 24, 92, 48, 60, 48, 25
# An opaque background reads the same in dark and light themes.
PAPER, TRACK, INK = "#f7f3ea", "#ddd6c6", "#33404a"
FAMILY = "DejaVu Sans"  # ships with matplotlib
MAX_ALT_TEXT = 1024

_FONT = font_manager.get_font(font_manager.findfont(FAMILY))
_GLYPHS = _FONT.get_charmap()


class Picture(NamedTuple):
    png: bytes
    alt_text: str
    key: list[str]  # who is who, where a name had to become a number


def _drawable(name: str) -> bool:
    return all(ord(c) in _GLYPHS and unicodedata.bidirectional(c) not in ("R", "AL") for c in name)


def _width(text: str) -> float:
    _FONT.set_size(FONT, 72)
    _FONT.set_text(text)
    return _FONT.get_width_height()[0] / 64


def _shorten(text: str, room: float) -> str:
    while len(text) > 2 and (width := _width(text)) > room:
        text = text[: min(len(text) - 2, int(len(text) * room / width))] + "…"
    return text


def draw(chart: Chart) -> Picture:
    columns = 1 if len(chart.series) <= 10 else 2
    rows = ceil(len(chart.series) / columns)
    width, height = (WIDTH - MARGIN) / columns - MARGIN, TOP + rows * ROW + BOTTOM
    figure, pixels = Figure((WIDTH / 72, height / 72), dpi=72, facecolor=PAPER), IdentityTransform()

    def write(x: float, y: float, text: str, **style: Any) -> None:
        figure.text(
            x, y, text, transform=pixels, size=FONT, color=INK, family=FAMILY, parse_math=False, **style
        )

    write(MARGIN, height - 42, chart.title, weight="bold")
    first, span = chart.days[0], chart.days[-1] - chart.days[0]
    end = f"day {chart.days[-1]}"
    step = ceil(span / (7 if columns == 1 else 4))
    # The days that get a line, with how far along each is.
    marks = {first + days: days / span for days in range(step, span, step)}
    tracks, areas, gaps, key = [], [], [], []
    for index, (name, values, result) in enumerate(chart.series):
        left, base = MARGIN + index // rows * (width + MARGIN), height - TOP - (index % rows + 1) * ROW
        right = left + width
        if not _drawable(name):
            key.append(f"No. {index + 1} in the chart is {name}")
            name = f"No. {index + 1}"
        result = _shorten(result, width * 0.6)
        write(left, base + STRIP + 9, _shorten(name, width - _width(result) - 16))
        write(right, base + STRIP + 9, result, ha="right")
        tracks.append([(left, base), (left, base + STRIP), (right, base + STRIP), (right, base)])
        curve = [
            (left + width * (day - first) / span, base + STRIP * min(1, v))
            for day, v in zip(chart.days, values, strict=True)
        ]
        areas.append([(left, base), *curve, (right, base)])
        gaps += [
            [(left + width * along, base), (left + width * along, base + STRIP)] for along in marks.values()
        ]
    for column in range(columns):
        left = MARGIN + column * (width + MARGIN)
        write(left, BOTTOM - 32, chart.start)
        write(left + width, BOTTOM - 32, end, ha="right")
        for day, along in marks.items():
            half = _width(str(day)) / 2 + 8
            if _width(chart.start) + half < width * along < width - _width(end) - half:
                write(left + width * along, BOTTOM - 32, str(day), ha="center")
    figure.add_artist(PolyCollection(tracks, facecolors=TRACK, transform=pixels))
    figure.add_artist(PolyCollection(areas, facecolors=INK, edgecolors=INK, linewidths=1.5, transform=pixels))
    figure.add_artist(LineCollection(gaps, colors=PAPER, linewidths=2, transform=pixels))

    png = io.BytesIO()
    FigureCanvasAgg(figure).print_png(png, pil_kwargs={"compress_level": 1})  # type: ignore[no-untyped-call]
    results = "; ".join(f"{series.name}: {series.result}" for series in chart.series)
    subject = f"{chart.title}, up to {end}."
    alt_text = f"{subject} At the end: {results}."
    if length(alt_text) > MAX_ALT_TEXT:
        alt_text = f"{subject} The card's text has the figures."
    return Picture(png.getvalue(), alt_text, key)
