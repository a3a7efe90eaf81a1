"""The engravings on the printed cards."""

from collections.abc import Iterable, Iterator
from math import cos, radians, sin

from tablewright.kit.printing import Ink, Point, Shape

Picture = Iterator[Shape]


def airship() -> Picture:
    for side in (-1, 1):
        fin = [(-1.0, 0.2), (-1.42, 0.56), (-1.76, 0.56), (-1.62, 0.04)]
        yield Shape([(x, side * y - 0.28) for x, y in fin], Ink.FULL)
    for x in (-0.55, -0.2, 0.2, 0.55):
        yield Shape([(x * 1.5 - 0.12, 0.1), (x + 0.05, 0.6), (x * 1.5 + 0.32, 0.1)])
    yield Shape([(0.1, -0.8), (0.1, -1.0)])
    yield Shape([(0.1, -1.0), (-0.3, -0.95), (0.1, -0.89)], Ink.FULL)
    for girth, ink in ((0.55, Ink.MID), (0.46, Ink.PAPER), (0.29, Ink.MID), (0.1, Ink.PAPER)):
        yield Shape([(x, y * (1 + x / 12) - 0.28) for x, y in _arc(0, 0, 1.7, girth)], ink)
    yield Shape([(-0.75, 0.58), (0.92, 0.54), (0.7, 0.8), (0.5, 0.86), (-0.5, 0.86), (-0.68, 0.78)], Ink.FULL)
    for window in range(5):
        yield _disc(window * 0.23 - 0.42, 0.71, 0.065, Ink.PAPER)
    yield Shape([(-0.7, 0.68), (-0.92, 0.68)])
    for y in (0.56, 0.8):
        yield Shape(_arc(-0.92, y, 0.04, 0.12), Ink.MID)


def airship_in_trouble() -> Picture:
    for x, y, size in ((-1.6, -0.62, 0.3), (-1.3, -0.3, 0.26), (-1.5, 0.0, 0.2), (-1.05, 0.12, 0.16)):
        yield _disc(x, y, size, Ink.MID)
    yield from _moved(airship(), 0.35, 0, 0.82, turn=17)


def airship_aloft() -> Picture:
    yield from _moved(_cloud(), -0.35, 1.2, 0.6)
    yield from _moved(_cloud(), 0.55, -1.2, 0.5)
    yield from airship()


def fan() -> Picture:
    for leaf in range(9):
        turn = leaf * 17 - 68
        blade = [(0, 0), *_arc(0, -1.42, 0.215, 0.2, 180, 360)]
        marks = [Shape(blade, Ink.MID if leaf % 2 else Ink.PAPER), _disc(0, -1.38, 0.06, Ink.FULL)]
        yield from _moved(marks, 0, 0.68, 1, turn)
    yield Shape([(0, 0.68), *_arc(0, 0.68, 0.62, 0.62, 193, 347)], Ink.FULL)
    yield Shape(_arc(0, 0.68, 1.12, 1.12, 193, 347))
    yield Shape([(0, 0.68), (-0.13, 1), (0.13, 1)], Ink.MID)
    yield _disc(0, 0.68, 0.1, Ink.PAPER)


def cogs() -> Picture:
    yield from _moved(_cog(12), 0, 0, 0.95)
    yield from _moved(_cog(7), -1.27, 0.35, 0.52, turn=10)
    yield from _moved(_cog(7), 1.27, -0.35, 0.52, turn=36)


def funnel() -> Picture:
    for x, y, size in ((1.25, -0.55, 0.36), (0.75, -0.52, 0.45), (0.2, -0.52, 0.35), (-0.22, -0.42, 0.27)):
        yield _disc(x, y, size, Ink.MID)
    yield _disc(-0.5, -0.25, 0.19, Ink.MID)
    yield Shape([(-0.85, -0.05), (-0.25, -0.05), (-0.2, 0.85), (-0.9, 0.85)], Ink.FULL)
    for top, half in ((-0.17, 0.42), (0.2, 0.34), (0.82, 0.55)):
        yield _slab(-0.55, top, half, 0.15, Ink.PAPER)
    for x, y in ((0.35, 0.25), (0.8, 0.5), (1.2, 0.15)):
        yield Shape([(x, y - 0.2), *_arc(x, y, 0.09, 0.09, -30, 210)], Ink.FULL)


def sparkles() -> Picture:
    yield from _moved(_star(8, 0.4), 0, 0, 1)
    for x, y in ((-1.35, -0.35), (1.35, 0.35)):
        yield from _moved(_star(4, 0.3), x, y, 0.5)


def judge() -> Picture:
    yield Shape([(-0.55, -0.98), (0.55, -0.98), (0.45, -0.05), (-0.45, -0.05)], Ink.FULL)
    yield _slab(0, -0.32, 0.47, 0.18, Ink.MID)
    yield Shape(_arc(0, -0.06, 0.9, 0.09), Ink.FULL)
    yield Shape(_arc(0.95, 0.3, 0.45, 0.62, 70, 180))
    yield _disc(0.3, 0.3, 0.21, Ink.FULL)
    yield _disc(0.3, 0.3, 0.16, Ink.PAPER)
    yield Shape(_arc(-0.3, 0.26, 0.15, 0.08, 0, 180))
    whisker = [*_arc(0.2, 0.76, 0.2, 0.14, 180, 300), *_arc(0.55, 0.55, 0.24, 0.2, 110, 10)]
    whisker += _arc(0.36, 0.6, 0.43, 0.33, 10, 140)
    for side in (-1, 1):
        yield Shape([(side * x, y) for x, y in whisker], Ink.FULL)


def compass() -> Picture:
    yield _disc(0, 0, 1.5, Ink.PALE)
    yield _disc(0, 0, 1.25, Ink.PAPER)
    yield from _moved(_star(4, 0.3), 0, 0, 1.4, turn=45)
    yield from _moved(_star(4, 0.24), 0, 0, 1.95)
    yield _disc(0, 0, 0.16, Ink.PAPER)


def _cloud() -> Picture:
    puffs = [*_arc(-0.6, 0.3, 0.4, 0.4, 180, 280), *_arc(-0.05, 0, 0.48, 0.48, 195, 350)]
    yield Shape([*puffs, *_arc(0.55, 0.3, 0.42, 0.42, 255, 360)], Ink.PALE)


def _cog(teeth: int) -> Picture:
    tooth = ((-0.3, 0.78), (-0.17, 1), (0.17, 1), (0.3, 0.78))
    yield Shape(
        [_polar(360 * (n + part) / teeth, reach) for n in range(teeth) for part, reach in tooth], Ink.MID
    )
    yield _disc(0, 0, 0.58, Ink.PAPER)
    for turn in (0, 60, 120):
        yield from _moved([_slab(0, -0.04, 0.57, 0.08, Ink.FULL)], 0, 0, 1, turn)
    yield _disc(0, 0, 0.2, Ink.FULL)


def _star(points: int, waist: float) -> Picture:
    for point in range(points):
        tip = 360 * point / points
        for side, ink in ((-1, Ink.FULL), (1, Ink.PAPER)):
            yield Shape([(0, 0), _polar(tip, 1), _polar(tip + side * 180 / points, waist)], ink)


def _slab(x: float, top: float, half: float, height: float, ink: Ink) -> Shape:
    return Shape([(x - half, top), (x + half, top), (x + half, top + height), (x - half, top + height)], ink)


def _disc(x: float, y: float, radius: float, ink: Ink) -> Shape:
    return Shape(_arc(x, y, radius, radius), ink)


def _arc(x: float, y: float, wide: float, tall: float, start: float = 0, end: float = 360) -> list[Point]:
    steps = 12 + round(40 * max(wide, tall))
    around = (_polar(start + (end - start) * step / steps, 1) for step in range(steps + 1))
    return [(x + wide * across, y + tall * down) for across, down in around]


def _polar(degrees: float, reach: float) -> Point:
    return reach * cos(radians(degrees)), reach * sin(radians(degrees))


def _moved(shapes: Iterable[Shape], x: float, y: float, scale: float, turn: float = 0) -> Picture:
    along, up = _polar(turn, scale)
    for shape in shapes:
        yield Shape([(x + a * along - b * up, y + a * up + b * along) for a, b in shape.points], shape.fill)
