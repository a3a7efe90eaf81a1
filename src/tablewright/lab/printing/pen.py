"""Drawing in one colour. Lengths are in millimetres, from the top left of the page."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, pi, sin

from fpdf import FPDF

from tablewright.kit.printing import Ink, Point, Shape

HAIRLINE, FINE, BOLD = 0.12, 0.22, 0.55


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def inset(self, across: float, down: float) -> "Box":
        return Box(self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down)

    def split(self, height: float) -> tuple["Box", "Box"]:
        """A strip off the top, and the rest."""
        rest = Box(self.left, self.top + height, self.width, self.height - height)
        return Box(self.left, self.top, self.width, height), rest

    def columns(self, count: int) -> list["Box"]:
        width = self.width / count
        return [Box(self.left + place * width, self.top, width, self.height) for place in range(count)]


@dataclass(frozen=True)
class Pen:
    pdf: FPDF
    colour: tuple[int, int, int]

    def shade(self, ink: Ink) -> list[int]:
        return [round(255 - (255 - part) * ink.value) for part in self.colour]

    def draw(self, points: Sequence[Point], fill: Ink | None = None, weight: float = FINE) -> None:
        """A polygon, or with no `fill` a line. A `weight` of 0 leaves it without an outline."""
        self._dip(fill or Ink.PAPER, weight)
        self.pdf.polyline(
            list(points), polygon=bool(fill), style="DF" if fill and weight else "F" if fill else "D"
        )

    def disc(self, centre: Point, radius: float, fill: Ink, weight: float = FINE) -> None:
        self._dip(fill, weight)
        self.pdf.circle(*centre, radius, style="DF")

    def picture(self, shapes: Sequence[Shape], box: Box) -> None:
        (x, y), scale = box.centre, min(box.width / 4, box.height / 2)
        for shape in shapes:
            self.draw([(x + across * scale, y + down * scale) for across, down in shape.points], shape.fill)

    def frame(self, box: Box, fill: Ink = Ink.PAPER) -> None:
        """A thick rule and a thin one, with scooped corners and a stud in each scoop."""
        self.draw(_scooped(box, 3.2), Ink.PAPER, BOLD)
        self.draw(_scooped(box.inset(1, 1), 3.2), fill, HAIRLINE)
        for corner in _corners(box.inset(0.7, 0.7)):
            self.disc(corner, 0.6, Ink.FULL)

    def sunburst(self, box: Box, rays: int, inks: tuple[Ink, Ink] = (Ink.PAPER, Ink.PALE)) -> None:
        (x, y), reach = box.centre, box.width + box.height
        self.draw(_corners(box), inks[0], 0)
        with self.pdf.rect_clip(box.left, box.top, box.width, box.height):
            for ray in range(rays):
                edges = [2 * pi * (ray + side) / rays for side in (-0.25, 0.25)]
                self.draw([(x, y), *((x + reach * sin(a), y + reach * cos(a)) for a in edges)], inks[1], 0)
        self._forget_inks()

    def ribbon(self, box: Box, fill: Ink) -> None:
        """A plaque with pointed ends."""
        y, point = box.centre[1], min(box.height / 3, 3)
        left, right = box.left + point, box.right - point
        top = [(box.left, y), (left, box.top), (right, box.top)]
        self.draw([*top, (box.right, y), (right, box.bottom), (left, box.bottom)], fill)

    def divider(self, centre: Point, width: float) -> None:
        """A lozenge between two tapering rules."""
        x, y = centre
        self.draw([(x - 1.1, y), (x, y - 0.7), (x + 1.1, y), (x, y + 0.7)], Ink.FULL, 0)
        for side in (-1, 1):
            near = x + side * 1.9
            self.draw([(near, y - 0.17), (x + side * width / 2, y), (near, y + 0.17)], Ink.FULL, 0)

    def _dip(self, fill: Ink, weight: float) -> None:
        self.pdf.set_draw_color(*self.colour)
        self.pdf.set_fill_color(*self.shade(fill))
        self.pdf.set_line_width(weight)

    def _forget_inks(self) -> None:
        """The end of a clip restores the page's inks without fpdf2 knowing, so set them afresh."""
        self.pdf.set_fill_color(0)
        self.pdf.set_draw_color(0)
        self.pdf.set_line_width(FINE)


def _corners(box: Box) -> list[Point]:
    return [(box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)]


def _scooped(box: Box, radius: float) -> list[Point]:
    return [
        (x + radius * cos(angle), y + radius * sin(angle))
        for turn, (x, y) in enumerate(_corners(box))
        for angle in (pi / 2 * (turn + 1 - step / 8) for step in range(9))
    ]
