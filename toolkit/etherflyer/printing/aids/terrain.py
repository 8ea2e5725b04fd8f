"""Rocks and clouds to cut out, at true size. One that is larger than the sheet comes in tiles."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from etherflyer.battle.model import Battle, Terrain
from etherflyer.errors import InputError, remark
from etherflyer.printing.aids.packing import CutOut, Space, packed
from etherflyer.printing.aids.sticks import CM
from etherflyer.printing.art.terrain import terrain_art
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, Point, circle, polyline, rectangle
from etherflyer.printing.canvas.style import FINE, HAIR, MEDIUM, WHITE, Press, Type
from etherflyer.printing.job import Job
from etherflyer.printing.options import PAPERS
from etherflyer.printing.sheets import CUT_UP, MARGIN, Section, page_area
from etherflyer.words.figures import capital, figure

_TITLE, _ADVICE = "Terrain", "cut out; lay before the vessels"
_DISCS = "Our own expansion. Cut round each rim, and measure to the cross at its centre."
_TILES = (
    "Cut out each tile, and glue it over those above it and to its left so that the ringed marks "
    "meet. Then cut round the rim."
)
_HEAD, _FOOT, _OVERLAP, _MANY_SHEETS = 5, 8.5, 8, 12
# With no battle: enough for a table.
_USUAL = (
    *(Terrain("rock", (0, 0), cm) for cm in (2, 2, 3, 3, 4, 5)),
    *(Terrain("cloud", (0, 0), cm) for cm in (4, 6, 8)),
)


def terrain(job: Job, spare: Sequence[float] = ()) -> list[Section]:
    """`spare` has the heights that are left on sheets to be cut up, which are filled first."""
    if not (pieces := (Battle((), terrain=_USUAL) if job.standard else job.battle).pieces):
        raise InputError(
            "This battle has no [[terrain]]. Name no file to print a set of rocks and clouds."
        )
    width, height = PAPERS[job.options.paper]
    area = Box(0, 0, width, height - _FOOT).inset(MARGIN + 0.4)
    room = area._replace(height=area.height - _HEAD)
    cut_outs = [one for pair in pieces.items() for one in _cut_outs(job.press, *pair, room)]
    corners = [Space(page_area(job).width, depth - 0.1) for depth in spare]
    sheets = packed(cut_outs, corners, room)
    if len(sheets) > _MANY_SHEETS:
        remark(f"The terrain takes {len(sheets):,} sheets. A loop of thread will do for a disc.")
    sections = [
        Section(_TITLE, _how(space), [_drawn(job.press, space)], _ADVICE, True, shares=CUT_UP)
        for space in corners
        if space.placed
    ]
    blocks = [_sheet(job.press, space) for space in sheets]
    whole = Section(_TITLE, "", blocks, _ADVICE, True, headed=False, area=area)
    return sections + [whole] * bool(blocks)


def _how(space: Space) -> str:
    return _DISCS if all(piece.radius for piece, _, _ in space.placed) else _TILES


def _drawn(press: Press, space: Space) -> Drawing:
    depth = max(y + piece.drawing.height for piece, _, y in space.placed)
    drawing = Drawing(press, space.width, depth)
    for piece, x, y in space.placed:
        drawing.place(piece.drawing, x, y)
    return drawing


def _sheet(press: Press, space: Space) -> Drawing:
    """It has no frame, so that it holds more."""
    sheet = Drawing(press, space.width, _HEAD + space.height)
    used = sheet.text(0, 3.2, _TITLE, Type("display", 11, press.inks.accent))
    sheet.text(used + 3, 3.2, _how(space), Type("italic", 8.5))
    sheet.place(_drawn(press, space), 0, _HEAD)
    return sheet


def _cut_outs(press: Press, name: str, piece: Terrain, room: Box) -> Iterator[CutOut]:
    radius, number = piece.radius * CM, int(name.split()[1])
    art = terrain_art(press, piece.kind, radius, number)
    if 2 * radius > room.width:
        yield from (CutOut(tile, 0) for tile in _tiles(art, capital(name), radius, room))
        return
    disc = Drawing(press, 2 * radius, 2 * radius)
    disc.place(art, radius, radius)
    if radius < 11:
        disc.fill(circle(radius, radius, 2.4), WHITE)
        disc.centred((radius, radius), str(number), Type("bold", 8))
    else:
        _mark(disc, (radius, radius), ringed=False)
        lines = [capital(name), f"radius {figure(piece.radius)} cm"][: 1 + (radius >= 18)]
        _ticket(disc, (radius, radius + 3), lines)
    yield CutOut(disc, radius)


def _tiles(art: Drawing, name: str, radius: float, room: Box) -> Iterator[Drawing]:
    """Each runs on, past its seam, under its neighbours to the right and below."""
    columns, rows = _grid(2 * radius, room)
    across, down = 2 * radius / columns, 2 * radius / rows
    cells = {
        (row, column): Box(column * across - radius, row * down - radius, across, down)
        for row, column in product(range(rows), range(columns))
    }
    cells = {key: box for key, box in cells.items() if math.hypot(*_nearest(box)) < radius}
    whole = Drawing(art.press)
    whole.place(art)
    for cell in cells.values():
        _seams(whole, cell, radius)
    _mark(whole, (0, 0), ringed=False)
    for (row, column), cell in cells.items():
        size = across + _OVERLAP * (column < columns - 1), down + _OVERLAP * (row < rows - 1)
        tile, window = Drawing(art.press, *size), Drawing(art.press, *size)
        window.clipped = True
        window.place(whole, -cell.x, -cell.y)
        tile.place(window)
        tile.stroke(rectangle(0, 0, *size), HAIR)
        x, y = _nearest(cell.inset(24))
        lines = [name, f"row {row + 1} of {rows}, column {column + 1} of {columns}"]
        _ticket(tile, (x - cell.x, y - cell.y + 4), lines)
        yield tile


def _grid(size: float, room: Box) -> tuple[int, int]:
    """The columns and rows that take the fewest sheets, and then the fewest tiles."""

    def cost(grid: tuple[int, int]) -> tuple[int, int]:
        fit = [
            int((side + 2) / (size / parts + _OVERLAP * (parts > 1) + 2))
            for side, parts in zip(room[2:], grid, strict=True)
        ]
        return math.ceil(math.prod(grid) / math.prod(fit)), math.prod(grid)

    across, down = (1 if size <= side else math.ceil(size / (side - _OVERLAP)) for side in room[2:])
    return min(product((across, across + 1), (down, down + 1)), key=cost)


def _nearest(box: Box) -> Point:
    """To the disc's centre."""
    return min(max(0, box.x), box.right), min(max(0, box.y), box.bottom)


def _seams(whole: Drawing, cell: Box, radius: float) -> None:
    """Along a cell's left and top, as far as they are on the disc, with two marks on each."""
    for upright, level, first, last in (
        (True, cell.x, cell.y, cell.bottom),
        (False, cell.y, cell.x, cell.right),
    ):
        half = math.sqrt(max(0, radius**2 - level**2))
        first, last = max(first, -half), min(last, half)
        if first < last:
            start, end = ((level, along) if upright else (along, level) for along in (first, last))
            whole.line(start, end, HAIR, dash=(0.4, 1.2))
            for share in (0.2, 0.8):
                _mark(whole, paths.between(start, end, share), ringed=True)


def _mark(drawing: Drawing, at: Point, ringed: bool) -> None:
    (x, y), reach = at, 4 if ringed else 2
    drawing.fill(circle(x, y, reach + 0.3), WHITE)
    cross = polyline((x - reach, y), (x + reach, y)) + polyline((x, y - reach), (x, y + reach))
    drawing.stroke(cross, FINE if ringed else MEDIUM)
    if ringed:
        drawing.stroke(circle(x, y, 2.6), FINE)


def _ticket(drawing: Drawing, top: Point, lines: Sequence[str]) -> None:
    """A name, and what goes with it, on a white ground."""
    (x, y), styles = top, (Type("display", 8.5, drawing.inks.accent), Type("italic", 7.5))
    told = list(zip(lines, styles, strict=False))
    width = max(drawing.press.width(*line) for line in told) + 2
    drawing.fill(rectangle(x - width / 2, y, width, 3.3 * len(told) + 0.6), WHITE)
    for number, line in enumerate(told):
        drawing.text(x, y + 3 + 3.2 * number, *line, "centre")
