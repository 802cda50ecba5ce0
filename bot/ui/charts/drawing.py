"""Charts as PNG. Every strip is labelled, and the two kinds of bar differ in shade, not in hue alone.

The artists go straight on the figure, in pixels from its top left, because axes would triple the time.
"""

import io
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D

from bot.ui.card import Chart, Plot, Strip, length

# A phone shows the picture at well under half size, so the type is large.
WIDTH, MARGIN, FONT, LINE, GAP = 600, 18, 27, 40, 10
INNER = WIDTH - 2 * MARGIN
# The height of a strip, by how many the chart has.
HEIGHTS, LOWEST = {1: 170, 2: 120, 3: 70}, 50
# An opaque background reads the same in dark and light themes.
PAPER, TRACK, LEG, REST, INK = "#faf7f0", "#efe9db", "#d9d0bb", "#cfe3d8", "#2b343c"
LIGHT, DARK = "#eda84f", "#7d1f2b"
FAMILY = "DejaVu Sans"  # ships with matplotlib
MAX_ALT_TEXT = 1024

_FONT_FILE = font_manager.findfont(FAMILY)
_GLYPHS = font_manager.get_font(_FONT_FILE).get_charmap()


class Picture(NamedTuple):
    png: bytes
    alt_text: str
    key: list[str]  # who is who, where a name had to become a number


def _drawable(name: str) -> bool:
    return all(ord(c) in _GLYPHS and unicodedata.bidirectional(c) not in ("R", "AL") for c in name)


def _width(text: str) -> float:
    font = font_manager.get_font(_FONT_FILE)  # each thread gets its own
    font.set_size(FONT, 72)
    font.set_text(text)
    return font.get_width_height()[0] / 64


def _shorten(text: str, room: float) -> str:
    while len(text) > 2 and (width := _width(text)) > room:
        text = text[: min(len(text) - 2, int(len(text) * room / width))] + "…"
    return text


def _legs(plot: Plot) -> list[tuple[str, int, int]]:
    """Each run of one place, with its first column and the one after its last."""
    runs = [(place, [n for n, _ in run]) for place, run in groupby(enumerate(plot.places), lambda at: at[1])]
    return [(place, columns[0], columns[-1] + 1) for place, columns in runs]


class _Sheet:
    """It is filled from the top down."""

    def __init__(self, chart: Chart) -> None:
        strips = sum([len(plot.strips) for plot in chart.plots])
        self.tall = HEIGHTS.get(strips, LOWEST)
        height = GAP + LINE + strips * (LINE + GAP + self.tall) + len(chart.plots) * 2 * LINE + GAP
        self.figure = Figure((WIDTH / 72, height / 72), dpi=72, facecolor=PAPER)
        self.pixels = Affine2D().scale(1, -1).translate(MARGIN, height)
        self.step = INNER / max([len(plot.places) for plot in chart.plots])
        self.y = GAP
        self.boxes: list[tuple[float, float, float, float, str]] = []
        self.rules: list[list[tuple[float, float]]] = []
        self.key: list[str] = []
        self.count = 0

    def write(self, x: float, text: str, **style: Any) -> None:
        style |= {"size": FONT, "color": INK, "family": FAMILY, "parse_math": False}
        self.figure.text(x, self.y + LINE - 11, text, transform=self.pixels, **style)

    def heading(self, chart: Chart) -> None:
        strips, right = [strip for plot in chart.plots for strip in plot.strips], float(INNER)
        shown = any(any(strip.light) for strip in strips), any(any(strip.dark) for strip in strips)
        for name, colour, used in reversed([*zip(chart.key, (LIGHT, DARK), shown, strict=True)]):
            if used:
                self.write(right, name, ha="right")
                right -= _width(name) + 32
                self.boxes.append((right, right + 22, self.y + 10, self.y + 32, colour))
                right -= 20
        self.write(0, chart.title, weight="bold")
        self.y += LINE

    def _bars(self, strip: Strip, base: float) -> None:
        """Where there are both kinds, the dark bar is narrower and stands in front, so neither is hidden."""
        gap = 2 if self.step > 12 else 0
        inset = self.step / 4 if any(strip.light) else gap
        for values, colour, margin in ((strip.light, LIGHT, gap), (strip.dark, DARK, inset)):
            for column, value in enumerate(values):
                if value * self.tall >= 0.5:
                    left, top = column * self.step, base - max(2, value * self.tall)
                    self.boxes.append((left + margin, left + self.step - margin, top, base, colour))

    def _marks(self, strip: Strip) -> None:
        """A label goes after its line, or before it, or is left out."""
        free, places = 0.0, [column * self.step for column in sorted(strip.marks)]
        for x, limit, column in zip(places, [*places[1:], INNER], sorted(strip.marks), strict=False):
            self.rules.append([(x, self.y), (x, self.y + self.tall)])
            width = _width(strip.marks[column]) + 2 * GAP
            if x + width <= limit:
                self.write(x + GAP, strip.marks[column])
                x += width
            elif x - width - FONT >= free and self.tall > HEIGHTS[3]:
                self.write(x - GAP, f"{strip.marks[column]} →", ha="right")
            free = x

    def strip(self, strip: Strip, plot: Plot) -> None:
        self.count, self.y, name = self.count + 1, self.y + GAP, strip.name
        if not _drawable(name):
            name = f"No. {self.count}"
            self.key.append(f"{name} in the chart is {strip.name}")
        result = _shorten(strip.result, INNER * 0.65)
        self.write(0, _shorten(name, INNER - _width(result) - 2 * GAP))
        self.write(INNER, result, ha="right")
        self.y += LINE
        for place, first, end in _legs(plot):
            ground = REST if place == "rest" else TRACK
            self.boxes.append(
                (first * self.step + 1, end * self.step - 1, self.y, self.y + self.tall, ground)
            )
        self._bars(strip, self.y + self.tall)
        self._marks(strip)
        self.y += self.tall

    def legs(self, plot: Plot) -> None:
        for place, first, end in _legs(plot):
            left, right = first * self.step + 1, end * self.step - 1
            if place:
                self.boxes.append((left, right, self.y + 3, self.y + LINE, REST if place == "rest" else LEG))
                names = place, f"{place[:5]}.", f"{place[:3]}.", place[0].upper()
                self.write(
                    (left + right) / 2,
                    next((n for n in names if _width(n) + 4 < right - left), ""),
                    ha="center",
                )
        self.y += LINE

    def days(self, plot: Plot) -> None:
        """The first and the last, then each leg's first, and then round numbers, as far as they have room."""
        columns = [column for column, day in enumerate(plot.days) if day is not None]
        every = next((n for n in (1, 2, 5) if n * self.step >= 2.4 * FONT), 10)
        starts = [first for _, first, _ in _legs(plot) if first in columns]
        rounds = [column for column in columns if (plot.days[column] or 0) % every == 0]
        taken: list[tuple[float, float]] = []
        for column in dict.fromkeys([*columns[:1], *columns[-1:], *starts, *rounds]):
            text = f"{'' if taken else 'day '}{plot.days[column]}"
            width = _width(text)
            left = min(max(0, (column + 0.5) * self.step - width / 2), INNER - width)
            if all(left > end + FONT or left + width < start - FONT for start, end in taken):
                taken.append((left, left + width))
                self.write(left, text)
        self.y += LINE

    def png(self) -> bytes:
        shapes = [[(x0, y0), (x1, y0), (x1, y1), (x0, y1)] for x0, x1, y0, y1, _ in self.boxes]
        fills, pixels = [box[-1] for box in self.boxes], self.pixels
        self.figure.add_artist(PolyCollection(shapes, facecolors=fills, linewidths=0, transform=pixels))
        self.figure.add_artist(
            LineCollection(self.rules, colors=INK, linewidths=3, linestyles=":", transform=pixels)
        )
        png = io.BytesIO()
        FigureCanvasAgg(self.figure).print_png(png, pil_kwargs={"compress_level": 1})  # type: ignore[no-untyped-call]
        return png.getvalue()


def _alt_text(title: str, strips: Sequence[Strip]) -> str:
    told = f"{title}. " + " ".join([f"{strip.name}: {strip.result}." for strip in strips])
    return told if length(told) <= MAX_ALT_TEXT else f"{title}. The card's text has the figures."


def draw(chart: Chart) -> Picture:
    sheet = _Sheet(chart)
    sheet.heading(chart)
    for plot in chart.plots:
        for strip in plot.strips:
            sheet.strip(strip, plot)
        sheet.legs(plot)
        sheet.days(plot)
    strips = [strip for plot in chart.plots for strip in plot.strips]
    return Picture(sheet.png(), _alt_text(chart.title, strips), sheet.key)
