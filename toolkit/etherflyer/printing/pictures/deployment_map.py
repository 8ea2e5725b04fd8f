"""The map from which players set up: every place can be measured from the table's edges."""

from collections import defaultdict
from collections.abc import Sequence

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import Battle, Objective, Table
from etherflyer.battle.present import Present, as_they_stand
from etherflyer.battle.state import GameState
from etherflyer.battle.wording import side_name
from etherflyer.printing.art.ornament import emblem
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, Point, arrowhead, polyline, towards
from etherflyer.printing.canvas.style import BLACK, FINE, HAIR, MEDIUM, Press, Type, label
from etherflyer.printing.canvas.typeset import fit
from etherflyer.printing.pictures.table_view import DOTTED, PIECES_IN_FULL, TableView, bounds
from etherflyer.rules.measure import EDGES
from etherflyer.words.figures import figure, listed

# Round the table there is room for the measurements, and outside them the edges' names.
_SURROUND = 13.5
_FIGURES = Type("text", 7)
_KEY_ROW = 5.5


def deployment_drawing(
    press: Press,
    battle: Battle,
    width: float,
    most_height: float,
    state: GameState | None,
    secrets: bool,
) -> Drawing:
    battle, state = deployed(battle), None if battle.on_table else state  # it has no later places
    ships = [each for each in as_they_stand(battle, state) if secrets or not each.to_come]
    places = [each.ship.at for each in ships if each.ship.at]
    places += [objective.at for objective in battle.scoring if objective.at]
    table, discs = battle.table, [(*piece.at, piece.radius) for piece in battle.terrain]
    rims = [(x + hand * radius, y + hand * radius) for x, y, radius in discs for hand in (1, -1)]
    view = Box(0, 0, table.width, table.depth) if table else bounds(places + rims or [(0, 0)], 20)
    # More would crowd the vessels' figures off the edges, and are left to the list of pieces.
    places += [piece.at for piece in battle.terrain if len(discs) <= PIECES_IN_FULL]
    key = _key(press, battle, ships, width)
    room = (width - 2 * _SURROUND, most_height - 2 * _SURROUND - key.height)
    scale = min(room[0] / view.width, room[1] / view.height)
    chart = TableView(press, view, view.width * scale, view.height * scale)
    chart.ground(table)
    chart.terrain(battle.pieces)
    drawing = Drawing(press, width, chart.height + 2 * _SURROUND + key.height)
    frame = Box((width - chart.width) / 2, _SURROUND, chart.width, chart.height)
    drawing.place(chart, frame.x, frame.y)
    drawing.place(key, 0, frame.bottom + _SURROUND)
    _measurements(drawing, frame, chart, places, table)
    _edges(drawing, frame, chart, battle)
    _vessels(chart, battle, ships)
    chart.name_terrain(battle.pieces, measured=True)
    return drawing


def _vessels(chart: TableView, battle: Battle, ships: Sequence[Present]) -> None:
    circles = chart.places_to_hold(battle, 0.45)
    # A vessel off the table has no place on its map.
    shown = [
        (ship, ship.at, fate)
        for ship, fate, *_ in ships
        if ship.at and _within(chart.view, ship.at)
    ]
    for ship, at, _ in shown:
        side, base = battle.side_numbers[ship.side], ship.base_cm(battle.rules)
        if (ship.arrives or 0) > 1:
            chart.ghost(at, ship.heading, base, chart.press.side_ink(side))
        else:
            chart.base(at, ship.heading, base, side, ship.vessel(battle.rules), ship.fort)
    # One emblem marks each fleet: more would crowd a close formation, and look like bases.
    badged: set[int] = set()
    for ship, at, fate in shown:
        side = battle.side_numbers[ship.side]
        words = f"{ship.id}, turn {ship.arrives}" if (ship.arrives or 0) > 1 else ship.id
        words += f", {fate}" if fate else ", fort" * ship.fort
        style = Type("bold", 7, chart.press.side_ink(side))
        chart.tag(
            at, ship.base_cm(battle.rules) / 2, words, style, None if side in badged else side
        )
        badged.add(side)
    for at, radius in circles:
        chart.tag(at, 2 / chart.scale, f"hold within {figure(radius)} cm", Type("italic", 7.5))


def _within(view: Box, at: Point) -> bool:
    return (
        view.x - 0.01 <= at[0] <= view.right + 0.01 and view.y - 0.01 <= at[1] <= view.bottom + 0.01
    )


def _measurements(
    drawing: Drawing, frame: Box, chart: TableView, places: Sequence[Point], table: Table | None
) -> None:
    """A dotted line from each place to its two nearer edges, with its distance from a corner."""
    marks: dict[int, dict[float, str]] = defaultdict(dict)
    lines: dict[tuple[int, float], float] = {}
    for at in (at for at in places if _within(chart.view, at)):
        (x, y), (middle_x, middle_y) = chart.paper(at), chart.view.centre
        east, north = at[0] > middle_x, at[1] > middle_y
        across = table.width - at[0] if table and east else at[0]
        along = table.depth - at[1] if table and north else at[1]
        for edge, spot, depth, value in (
            (0 if north else 2, x, y if north else chart.height - y, across),
            (1 if east else 3, y, chart.width - x if east else x, along),
        ):
            marks[edge][round(spot, 2)] = figure(round(value, 1))
            lines[edge, round(spot, 2)] = max(depth, lines.get((edge, round(spot, 2)), 0))
    for edge, figures in marks.items():
        upright = edge % 2 == 1
        widest = max(drawing.press.width(text, _FIGURES) for text in figures.values())
        pitch = _FIGURES.em * 1.1 if upright else widest + 1
        length = chart.height if upright else chart.width
        if pitch * len(figures) > length:
            continue
        spots = sorted(figures)
        for spot, moved in zip(spots, spread(spots, pitch, length), strict=True):
            inner, rim = (_beside(frame, edge, spot, out) for out in (-lines[edge, spot], 0))
            on_plot = ((x - frame.x, y - frame.y) for x, y in (inner, rim))
            chart.stroke(polyline(*on_plot), HAIR * 1.3, BLACK, DOTTED)
            elbow = (_beside(frame, edge, along, out) for along, out in ((spot, 0.9), (moved, 2)))
            drawing.stroke(polyline(rim, *elbow), FINE)
            room = min(7, drawing.press.width(figures[spot], _FIGURES)) if upright else 0
            out = 2.5 + (room if upright else _FIGURES.cap) / 2
            drawing.centred(_beside(frame, edge, moved, out), figures[spot], _FIGURES, room)


def spread(spots: Sequence[float], pitch: float, length: float) -> list[float]:
    """Sorted places, with each crowd opened out about its middle until they are a pitch apart."""
    crowds: list[list[float]] = []

    def start(crowd: list[float]) -> float:
        span = pitch * (len(crowd) - 1)
        return max(0, min(length - span, sum(crowd) / len(crowd) - span / 2))

    for spot in spots:
        crowds.append([spot])
        while len(crowds) > 1 and start(crowds[-2]) + pitch * len(crowds[-2]) > start(crowds[-1]):
            crowds[-2:] = [crowds[-2] + crowds[-1]]
    return [start(crowd) + pitch * n for crowd in crowds for n in range(len(crowd))]


def _beside(frame: Box, edge: int, along: float, out: float) -> Point:
    """A point so far along an edge from its left or top, and so far outside it."""
    if edge % 2:
        return frame.right + out if edge == 1 else frame.x - out, frame.y + along
    return frame.x + along, frame.y - out if edge == 0 else frame.bottom + out


def _edges(drawing: Drawing, frame: Box, chart: TableView, battle: Battle) -> None:
    for edge, name in enumerate(EDGES):
        length = frame.height if edge % 2 else frame.width
        words = name.upper()
        if battle.table:
            words += f" · {figure(battle.table.depth if edge % 2 else battle.table.width)} CM"
        leavers = [_leavers(aim) for aim in battle.scoring if aim.edge == name]
        if leavers:
            words += f" · way out for {listed(list(dict.fromkeys(leavers)))}"
            arrows = max(2, round(length / 9))
            for n in range(arrows):
                x, y = _beside(frame, edge, length * (n + 0.5) / arrows, -0.7)
                tip = (x - frame.x, y - frame.y)
                chart.fill(arrowhead(tip, 90 * edge, 2.8), drawing.inks.accent)
                chart.line(tip, towards(tip, 90 * edge + 180, 4.6), MEDIUM, drawing.inks.accent)
        sign = Drawing(drawing.press)
        room = max(length + 2 * _SURROUND, 60)
        fit(sign, Box(-room / 2, -1.6, room, 3.2), words, label(7, drawing.inks.accent))
        at = _beside(frame, edge, length / 2, 11.6 if edge % 2 else 8)
        drawing.place(sign, *at, angle=(0, 90, 0, -90)[edge])


def _leavers(aim: Objective) -> str:
    """Any other vessel that takes this way out has fled."""
    if aim.ships is None:
        return aim.side or "every side"
    ships = ", ".join(aim.ships) if len(aim.ships) < 7 else "vessels named in the orders"
    return f"{aim.side}’s {ships}" if aim.side else ships


def _key(press: Press, battle: Battle, ships: Sequence[Present], width: float) -> Drawing:
    key = side_key(press, battle, width)
    corner = "the nearer corner" if battle.table else "the origin"
    words = f"Figures are cm from {corner} to a base’s centre. The arrow is its bow."
    if any(each.to_come for each in ships):
        words += " A broken outline arrives later."
    key.text(width / 2, key.height + 3, words, Type("italic", 8), "centre", width)
    key.height += 5
    if battle.terrain:
        few = len(battle.terrain) <= PIECES_IN_FULL
        tag = "r is its radius in cm" if few else "its number is in the list of rocks and clouds"
        words = f"Terrain is our own expansion. A dot is a piece’s centre, and {tag}."
        key.text(width / 2, key.height + 1.5, words, Type("italic", 8), "centre", width)
        key.height += 3.5
    return key


def side_key(press: Press, battle: Battle, width: float) -> Drawing:
    """The emblem and name of each of the first twelve sides, in centred rows."""
    sides = battle.sides[:12]
    abreast = len(sides) if len(sides) <= 4 else 3 if len(sides) <= 6 else 4
    key = Drawing(press, width, -(-len(sides) // abreast) * _KEY_ROW)
    names = [side_name(side.name) for side in sides]
    pitch = min(width / abreast, 14 + max(press.width(name, Type("bold", 9)) for name in names))
    for number, name in enumerate(names):
        x = (width - pitch * abreast) / 2 + pitch * (number % abreast) + 3
        y = _KEY_ROW * (number // abreast)
        key.place(emblem(press, number), x + 2.2, y + 2.4, 2.2)
        style = Type("bold", 9, press.side_ink(number))
        fit(key, Box(x + 5.6, y, pitch - 10, 4.8), name, style, "left")
    return key
