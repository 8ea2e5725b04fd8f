"""Rocks and clouds seen from above. The outline is the exact disc, and all else lies within it."""

import math
from collections.abc import Iterator
from itertools import pairwise
from random import Random

from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing, drawn_once
from etherflyer.printing.canvas.paths import Outline, Point, arc, between, circle, towards
from etherflyer.printing.canvas.style import FINE, HAIR, MEDIUM, WHITE, Press

_CENTRE: Point = (0, 0)
# Below the first radius, in mm, an engraving would be a blot. Above the second it is enlarged.
_PLAIN_BELOW, _FINEST = 1.2, 120
_SHADOW = 135  # the bearing on which it falls


def disc(radius: float) -> Outline:
    """Truer than `circle`, which is a quarter of a millimetre out at a radius of a metre."""
    return paths.chained(arc(_CENTRE, radius, 0, 360))


@drawn_once(128)
def terrain_art(press: Press, kind: str, radius: float, number: int = 0) -> Drawing:
    """A "rock" or a "cloud" about the origin, with its radius in mm. Each number looks its own."""
    drawing, face, is_rock = Drawing(press), Drawing(press), kind == "rock"
    drawing.fill(disc(radius), press.inks.buff if is_rock else WHITE)
    if radius >= _PLAIN_BELOW:
        (_rock if is_rock else _cloud)(face, min(radius, _FINEST), Random(number))
        drawing.place(face, scale=max(1, radius / _FINEST))
    if is_rock:
        drawing.stroke(disc(radius), min(MEDIUM * 1.4, radius / 5))
    else:
        dash = max(radius / 500, min(1.4, radius / 3))
        drawing.stroke(disc(radius), min(MEDIUM, radius / 5), press.inks.sky, (dash, dash / 2))
    return drawing


def _rock(face: Drawing, radius: float, chance: Random) -> None:
    """A cratered top, and cliffs that fall from it to the rim, hatched where they are in shade."""
    crags, turn = 7 + round(1.8 * math.sqrt(radius)), 360 * chance.random()
    bearings = [turn + 360 * (n + 0.6 * chance.random()) / crags for n in range(crags)]
    summit = towards(_CENTRE, _SHADOW, -0.06 * radius)
    brow = [towards(summit, b, radius * (0.66 + 0.17 * chance.random())) for b in bearings]
    pitch = (0.42 + radius / 110) * (2 if face.press.ink_saving else 1)
    cliffs = zip(pairwise([*bearings, bearings[0] + 360]), pairwise([*brow, brow[0]]), strict=True)
    hatching = []
    for (first, last), (start, end) in cliffs:
        shade = (1 + math.cos(math.radians((first + last) / 2 - _SHADOW))) / 2
        shade = shade * (0.6 + 0.4 * chance.random()) + 0.14 * chance.random()
        cuts = round(shade * math.radians(last - first) * radius / pitch)
        for share in (n / (cuts + 1) for n in range(1, cuts + 1)):
            foot = towards(_CENTRE, first + (last - first) * share, radius)
            top = between(between(start, end, share), foot, chance.random() * (1 - shade) * 0.6)
            hatching.append(paths.polyline(top, foot))
    weight = HAIR + radius / 500
    face.stroke(paths.joined(hatching), weight)
    ridges = zip(brow, (towards(_CENTRE, bearing, radius) for bearing in bearings), strict=True)
    face.stroke(paths.joined(paths.polyline(*ridge) for ridge in ridges), weight * 1.4)
    face.shape(paths.polygon(*brow), face.inks.cream, weight * 1.6)
    for at, size in _craters(summit, radius * 0.6, chance):
        face.shape(circle(*at, size), face.inks.buff, weight * 1.2)
        for ring in range(max(1, round(size * 0.55 / pitch))):
            wall = (
                towards(at, _SHADOW + b, size - (ring + 0.4) * pitch) for b in range(110, 251, 35)
            )
            face.fill(paths.swelled([*wall], pitch * 0.7 / (1 + ring / 3)))
    specks = (
        towards(summit, 360 * chance.random(), radius * 0.6 * math.sqrt(chance.random()))
        for _ in range(int(radius * 1.5))
    )
    face.fill(paths.joined(paths.rectangle(*at, weight * 1.3, weight * 1.3) for at in specks))


def _craters(centre: Point, room: float, chance: Random) -> Iterator[tuple[Point, float]]:
    """From the largest down, and none on another."""
    made: list[tuple[Point, float]] = []
    for attempt in range(min(40, int(room * 2))):
        size = room * 0.34 / (1 + attempt / 4)
        at = towards(centre, 360 * chance.random(), (room - size) * math.sqrt(chance.random()))
        if size > 0.4 and all(math.dist(at, there) > 1.2 * (size + its) for there, its in made):
            made.append((at, size))
            yield at, size


def _cloud(face: Drawing, radius: float, chance: Random) -> None:
    """Ruled ether at the rim, and billows in rings, each of which hides those outside it."""
    inks, pitch, weight = face.inks, 0.5 + radius / 90, HAIR + radius / 600
    if not face.press.ink_saving:
        levels = (pitch * n for n in range(-int(radius / pitch), int(radius / pitch) + 1))
        chords = ((math.sqrt(max(0, radius**2 - y**2)), y) for y in levels)
        ruling = (paths.polyline((-half, y), (half, y)) for half, y in chords)
        face.stroke(paths.joined(ruling), HAIR, inks.sky)
    rings = 1 + round(math.sqrt(radius) / 3.2)
    size = radius / (rings + 1.25)
    for ring in range(rings, -1, -1):
        out = (radius - size * 1.1 - weight) * ring / rings
        count, turn = max(1, round(math.tau * out / size / 1.25)), 360 * chance.random()
        for n in range(count):
            at = towards(_CENTRE, turn + 360 * (n + 0.4 * chance.random()) / count, out)
            _billow(face, at, size * (0.8 + 0.25 * chance.random()), pitch, weight)


def _billow(face: Drawing, at: Point, size: float, pitch: float, weight: float) -> None:
    """Its line is left open towards the middle of the cloud, so that billows run together."""
    outward, colour = paths.bearing_of(_CENTRE, at), face.inks.sky
    face.fill(circle(*at, size), WHITE)
    if at == _CENTRE:
        return
    rim = [towards(at, outward + bearing, size) for bearing in range(-100, 101, 25)]
    face.fill(paths.swelled(rim, weight * 2.6), colour)
    for ring in range(1, 1 + min(3, int(size * 0.3 / pitch))):
        sweep = range(-50 + 8 * ring, 51 - 8 * ring, 25 - 4 * ring)
        curl = [towards(at, outward + 20 + b, size - ring * pitch) for b in sweep]
        face.fill(paths.swelled(curl, FINE + weight / 2), colour)
