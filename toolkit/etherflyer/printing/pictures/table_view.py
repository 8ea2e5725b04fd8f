"""Part of the table, drawn to scale: the one place where table cm become paper mm."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, pairwise

from etherflyer.battle.model import Battle, Table, Terrain
from etherflyer.printing.art.deck_plans import deck_plan
from etherflyer.printing.art.ornament import emblem
from etherflyer.printing.art.terrain import terrain_art
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, Outline, Point, rectangle, towards
from etherflyer.printing.canvas.style import BLACK, FINE, HAIR, MEDIUM, WHITE, Press, Type
from etherflyer.rules.measure import at_most, corner_radius
from etherflyer.rules.vessels import Vessel
from etherflyer.words.figures import figure

DASHED, DOTTED = (1.5, 0.8), (0.3, 0.55)
# Below this many mm across, a base shows an arrow and not a deck plan.
_PLAN_FROM = 6
# More pieces of terrain than this have only their numbers, or their labels would hide them.
PIECES_IN_FULL = 20
_LABEL_WITHIN = 6  # mm: the least radius of a piece that has its name on it


def bounds(points: Iterable[Point], margin: float) -> Box:
    """The part of the table, from its south-west corner, that holds the points with a margin."""
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inset(-margin)


def round_length(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on that is no less."""
    lengths = (digit * 10.0**power for power in count() for digit in (1, 2, 5))
    return next(length for length in lengths if length >= least)


class TableView(Drawing):
    """A view of the table, widened to fill the drawing. Places given to it are in table cm."""

    def __init__(self, press: Press, view: Box, width: float, height: float) -> None:
        super().__init__(press, width, height)
        self.scale = min(width / view.width, height / view.height)
        across, along = width / self.scale, height / self.scale
        self.view = Box(view.centre[0] - across / 2, view.centre[1] - along / 2, across, along)
        self._taken: set[tuple[int, int]] = set()

    def paper(self, at: Point) -> Point:
        return (at[0] - self.view.x) * self.scale, self.height - (at[1] - self.view.y) * self.scale

    def trace(self, points: Sequence[Point]) -> Outline:
        return paths.polyline(*map(self.paper, points))

    def ground(self, table: Table | None) -> None:
        """A grid over what shows of the table, and its edges."""
        view, pitch = self.view, round_length(7 / self.scale)
        west, south, east, north = view.x, view.y, view.right, view.bottom
        if table:
            west, south = max(west, 0), max(south, 0)
            east, north = min(east, table.width), min(north, table.depth)
        if west < east and south < north:
            corners = [(west, south), (east, south), (east, north), (west, north)]
            self.fill(paths.polygon(*map(self.paper, corners)), self.inks.mist)
            marks = [
                self.paper((column * pitch, row * pitch))
                for column in range(math.floor(west / pitch) + 1, math.ceil(east / pitch))
                for row in range(math.floor(south / pitch) + 1, math.ceil(north / pitch))
            ]
            crosses = (
                paths.polyline((x - 0.5, y), (x + 0.5, y))
                + paths.polyline((x, y - 0.5), (x, y + 0.5))
                for x, y in marks
            )
            self.stroke(paths.joined(crosses), HAIR, self.inks.sky)
            if table:
                hidden = (south, table.width - east, table.depth - north, west)
                for n in (n for n, cm in enumerate(hidden) if at_most(cm, 0)):
                    self.stroke(self.trace([corners[n], corners[(n + 1) % 4]]), 0.5)

    def terrain(self, pieces: Mapping[str, Terrain]) -> None:
        """Those of a battle's `pieces` that show, with the rocks over the clouds."""
        layer = Drawing(self.press, self.width, self.height)
        layer.clipped = True
        for name, piece in sorted(pieces.items(), key=lambda pair: pair[1].kind):
            if self.view.meets(_square(piece.at, piece.radius)):
                size, number = piece.radius * self.scale, int(name.split()[1])
                layer.place(
                    terrain_art(self.press, piece.kind, size, number), *self.paper(piece.at)
                )
        if layer.items:
            self.place(layer)

    def name_terrain(self, pieces: Mapping[str, Terrain], measured: bool = False) -> None:
        """On each piece that is large enough, and beside the others. It is done after vessels."""
        style, inner = Type("italic", 7), self.view.inset(4 / self.scale)
        for piece in pieces.values():
            if (size := piece.radius * self.scale) < _LABEL_WITHIN:
                self.take(_square(self.paper(piece.at), size * 0.7))
        for name, piece in sorted(pieces.items(), key=lambda pair: pair[1].radius):
            (x, y), radius = piece.at, piece.radius
            at = min(max(x, inner.x), inner.right), min(max(y, inner.y), inner.bottom)
            words = name + f", r {figure(radius)}" * measured
            words = name.split()[1] if len(pieces) > PIECES_IN_FULL else words
            if measured and self.view.meets(_square(piece.at, 0)):
                self.shape(paths.circle(*self.paper(piece.at), 0.4), BLACK, HAIR, WHITE)
                at = piece.at
            if math.dist(at, piece.at) < radius:
                self.tag(at, radius * (radius * self.scale < _LABEL_WITHIN), words, style)

    def base(
        self,
        at: Point,
        heading: float,
        base_cm: float,
        side: int,
        vessel: Vessel | None = None,
        fort: bool = False,
    ) -> None:
        centre, size, colour = self.paper(at), base_cm * self.scale, self.press.side_ink(side)
        if vessel and size >= _PLAN_FROM:
            self.shape(paths.hexagon(centre, size, heading), WHITE, MEDIUM, colour)
            plan = deck_plan(self.press, vessel.class_number, vessel.civilian, colour, fort)
            self.place(plan, *centre, size / 112, heading)
        else:
            fill = WHITE if side % 2 else colour
            self.shape(paths.hexagon(centre, size, heading), fill, min(MEDIUM, size / 7), colour)
            if fort:
                bastions = paths.hexagon_corners(centre, size, heading)
                self.fill(paths.joined(paths.circle(*at, size / 6) for at in bastions), colour)
        self.take(_square(centre, size / 2 + 0.2))
        if fort:
            return
        bow = max(1.3, min(2.6, size * 0.75), size / 8)
        tip = towards(centre, heading, size / 2 + bow * 1.3)
        self.line(
            towards(centre, heading, size / 2), towards(tip, heading, -bow / 2), bow / 7, colour
        )
        self.fill(paths.arrowhead(tip, heading, bow), colour)
        self.take(_square(towards(centre, heading, size / 2 + bow * 0.7), bow / 2.5))

    def ghost(self, at: Point, heading: float, base_cm: float, colour: str) -> None:
        """A base where a vessel was, or is yet to be."""
        centre, size = self.paper(at), base_cm * self.scale
        self.stroke(paths.hexagon(centre, size, heading), FINE * 1.2, colour, (0.6, 0.35))
        tip = towards(centre, heading, size * 0.45)
        self.stroke(paths.arrowhead(tip, heading, min(2.4, size * 0.55)), FINE, colour)
        self.take(_square(centre, size / 2))

    def reach_of_guns(
        self, at: Point, heading: float, base_cm: float, range_cm: float, colour: str
    ) -> None:
        """The line that a target's base must touch: the base's own outline, moved out."""
        corners = paths.hexagon_corners(self.paper(at), base_cm * self.scale, heading)
        bearings = (heading - 60 + 60 * n for n in range(6))
        arcs = (
            paths.arc(c, range_cm * self.scale, b, b + 60)
            for c, b in zip(corners, bearings, strict=True)
        )
        self.stroke(paths.chained(*arcs), FINE, colour, (3, 0.8, 0.4, 0.8))

    def arcs(self, at: Point, heading: float, base_cm: float, arc: float, length_cm: float) -> None:
        """The front and rear arcs, ruled like shade, out to so far from the base."""
        centre = self.paper(at)
        near = corner_radius(base_cm) * self.scale
        far = near + length_cm * self.scale
        for middle in (heading, heading + 180) if arc else ():
            first, last = middle - arc / 2, middle + arc / 2
            rings = max(2, round((far - near) / 2.2))
            radii = (near + (far - near) * ring / rings for ring in range(1, rings))
            shade = paths.joined(paths.arc(centre, radius, first, last) for radius in radii)
            self.stroke(shade, HAIR, self.inks.brass, (0.25, 0.6))
            for bearing in (first, last):
                ends = towards(centre, bearing, near), towards(centre, bearing, far)
                self.line(*ends, FINE, self.inks.brass)

    def places_to_hold(self, battle: Battle, weight: float) -> list[tuple[Point, float]]:
        """Ring each place that scores for being held. Returns their centres and radii."""
        places = sorted({(aim.at, aim.radius or 0) for aim in battle.scoring if aim.at})
        rings = Drawing(self.press, self.width, self.height)
        rings.clipped = True
        for at, radius in places:
            rings.stroke(
                paths.circle(*self.paper(at), radius * self.scale), weight, self.inks.accent, DASHED
            )
            rings.fill(paths.star(*self.paper(at), weight * 3.6, weight, 4), self.inks.accent)
        self.place(rings)
        return places

    def take_path(self, points: Sequence[Point]) -> None:
        for start, end in pairwise(map(self.paper, points)):
            steps = 1 + int(min(math.dist(start, end), self.width + self.height) / 0.8)
            for step in range(steps + 1):
                self.take(_square(paths.between(start, end, step / steps), 0.3))

    def take(self, box: Box) -> None:
        """Keep labels off a part of the paper."""
        x, y = max(0, box.x), max(0, box.y)
        on_paper = Box(x, y, min(box.right, self.width) - x, min(box.bottom, self.height) - y)
        self._taken.update(_cells(on_paper))

    def tag(
        self,
        at: Point,
        clear_cm: float,
        text: str,
        style: Type,
        side: int | None = None,
        longest: float = 26,
    ) -> None:
        """A label in the nearest free place, with a leader. If none is free it is left out."""
        badge = 0 if side is None else style.em * 1.35
        words = min(longest, self.press.width(text, style))
        centre, width, height = self.paper(at), words + badge + 0.8, style.em * 1.2
        if box := self.free_place(centre, clear_cm * self.scale, width, height):
            x, y = centre
            nearest = min(max(x, box.x), box.right), min(max(y, box.y), box.bottom)
            rim = towards(centre, paths.bearing_of(centre, nearest), clear_cm * self.scale)
            self.line(rim, nearest, FINE * 1.3, style.colour)
            self.fill(rectangle(*box), WHITE)
            if side is not None:
                self.place(
                    emblem(self.press, side), box.x + height / 2, box.centre[1], height * 0.42
                )
            self.centred((box.centre[0] + badge / 2, box.centre[1]), text, style, words)

    def free_place(self, centre: Point, clear: float, width: float, height: float) -> Box | None:
        """Take the nearest box that is free, at least `clear` mm from a point on the paper."""
        for box in _places(centre, clear, width, height):
            inside = box.x > 0.6 < box.y and box.right < self.width - 0.6
            if inside and box.bottom < self.height - 0.6 and self._taken.isdisjoint(_cells(box)):
                self.take(box)
                return box
        return None

    def scale_bar(self) -> None:
        length = round_length(min(14, self.width / 10) / self.scale)
        across, y = length * self.scale, self.height - 4
        words = self.press.width(f"{length:g} cm", Type("italic", 7))
        ground = Box(2, y - 1.6, across + words + 4, 4)
        self.fill(rectangle(*ground), WHITE)
        self.take(ground)
        for n in range(4):
            self.shape(rectangle(3 + across * n / 4, y, across / 4, 0.9), WHITE if n % 2 else BLACK)
        self.text(4.5 + across, y + 1.2, f"{length:g} cm", Type("italic", 7))

    def finish(self) -> None:
        """Rule the view off, and give it a scale and a north point."""
        self.stroke(rectangle(0, 0, self.width, self.height), 2 * FINE, self.inks.accent)
        self.scale_bar()
        self._north_point()

    def _north_point(self) -> None:
        x, y = self.width - 6, 10
        self.take(Box(x - 4, 1, 8, 14))
        for bearing in range(0, 360, 90):
            tip = towards((x, y), bearing, 5 if bearing == 0 else 3.6)
            for hand, fill in ((45, BLACK), (-45, WHITE)):
                self.shape(
                    paths.polygon((x, y), towards((x, y), bearing + hand, 1.2), tip), fill, HAIR
                )
        self.text(x, y - 5.8, "N", Type("bold", 7), "centre")


def framed(press: Press, view: Box, width: float, tallest: float) -> TableView:
    """A window on the table, as deep as the view needs within reason."""
    height = min(tallest, max(width * 0.5, width * view.height / view.width))
    chart = TableView(press, view, width, height)
    chart.clipped = True
    return chart


def _square(centre: Point, half: float) -> Box:
    return Box(*centre, 0, 0).inset(-half)


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    """The half-millimetre squares that a box touches."""
    for column in range(math.floor(box.x * 2), math.ceil(box.right * 2)):
        for row in range(math.floor(box.y * 2), math.ceil(box.bottom * 2)):
            yield column, row


def _places(centre: Point, clear: float, width: float, height: float) -> Iterator[Box]:
    for step in range(7):
        for bearing in (180, 0, 90, 270, 135, 225, 45, 315):
            x, y = towards(centre, bearing, clear + 0.8 + 1.8 * step)
            east, south = towards((0, 0), bearing, 1)
            left, top = x + (round(east) - 1) * width / 2, y + (round(south) - 1) * height / 2
            yield Box(left, top, width, height)
