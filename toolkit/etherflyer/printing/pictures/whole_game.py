"""A whole game in one view: every vessel's track, and the score turn by turn."""

import math
from collections.abc import Sequence

from etherflyer.battle.score import Standing
from etherflyer.printing.art.ornament import emblem
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, Point, circle, polyline, rectangle
from etherflyer.printing.canvas.style import FINE, HAIR, MEDIUM, READABLE, Press, Type
from etherflyer.printing.pictures.deployment_map import spread
from etherflyer.printing.pictures.table_view import TableView, bounds, round_length
from etherflyer.printing.pictures.turns import TurnRecords, strike_out
from etherflyer.referee.records import Ruling

# So that sides differ in black and white too.
_DASHES = ((), (1.6, 0.7), (0.5, 0.6), (2.4, 0.6, 0.5, 0.6))


def tracks_view(
    press: Press, ruling: Ruling, marks: Sequence[Point | None], width: float, height: float
) -> TableView:
    """`marks` are numbered from 1."""
    records, battle = TurnRecords(ruling), ruling.battle
    tracks: dict[str, list[Point]] = {}
    for move in ruling.moves:
        tracks.setdefault(move.ship, []).extend(move.path)
    places = [at for track in tracks.values() for at in track] + [at for at in marks if at]
    view = bounds(places or [(0, 0)], max(map(records.base, records.ships)) + 4)
    chart = TableView(press, view, width, height)
    chart.clipped = True
    chart.ground(battle.table)
    chart.terrain(battle.pieces)
    chart.places_to_hold(battle, MEDIUM)
    for whose, track in tracks.items():
        side = records.side(whose)
        chart.stroke(chart.trace(track), 0.38, press.side_ink(side), _DASHES[side % len(_DASHES)])
    for move in (move for move in ruling.moves if move.phase == 2):
        chart.fill(circle(*chart.paper(move.end.at), 0.45), press.side_ink(records.side(move.ship)))
    ends = zip(battle.ships, battle.vessels, ruling.state.ships, strict=True)
    shown = [(ship, vessel, now) for ship, vessel, now in ends if ship.id in tracks]
    for ship, vessel, now in shown:
        base, side = records.base(ship.id), records.side(ship.id)
        if not ship.fort:
            chart.ghost(tracks[ship.id][0], ship.heading, base, press.side_ink(side))
        chart.base(now.at, now.heading, base, side, vessel, ship.fort)
        if now.status in ("hulk", "captured"):
            strike_out(chart, now.at, base, ringed=now.status == "captured")
    chart.finish()
    for number, at in enumerate(marks, 1):
        if at:
            _pin(chart, at, number)
    for ship, _, now in shown:
        style = Type("bold", 7.5, press.side_ink(records.side(ship.id)))
        chart.tag(now.at, records.base(ship.id) / 2, ship.id, style)
    chart.name_terrain(battle.pieces)
    return chart


def _pin(chart: TableView, at: Point, number: int) -> None:
    spot = chart.paper(at)
    if box := chart.free_place(spot, 3, 4.4, 4.4):
        chart.line(spot, box.centre, FINE * 1.3)
        chart.fill(circle(*spot, 0.5))
        numbered(chart, box.centre, number)


def numbered(drawing: Drawing, at: Point, number: int) -> None:
    drawing.shape(circle(*at, 2.1), drawing.inks.buff, MEDIUM)
    drawing.centred(at, str(number), Type("bold", 8.5))


def score_chart(
    press: Press, standings: Sequence[Standing], width: float, height: float
) -> Drawing:
    """Each side's victory points as each turn ended."""
    chart, small = Drawing(press, width, height), Type("text", READABLE)
    plot, turns = Box(6.5, 2.5, width - 11, height - 8), len(standings) - 1
    scores = list(zip(*(now.score.values() for now in standings), strict=True))
    least, most = min(0, *map(min, scores)), max(1, *map(max, scores))
    step = round_length((most - least) / 7)
    low, high = math.floor(least / step), math.ceil(most / step)

    def spot(turn: int, score: float) -> Point:
        up = (score / step - low) / (high - low)
        return plot.x + plot.width * turn / turns, plot.bottom - plot.height * up

    chart.fill(rectangle(*plot), press.inks.cream)
    for level in range(low, high + 1):
        y = spot(0, level * step)[1]
        chart.rule(plot.x, y, plot.width, HAIR, press.inks.brass)
        chart.text(plot.x - 1, y + 0.8, f"{level * step:g}", small, "right")
    for turn in range(0, turns + 1, int(round_length(turns / 12))):
        chart.text(spot(turn, 0)[0], plot.bottom + 3.4, str(turn), small, "centre")
    for side, line in enumerate(scores):
        points = [spot(turn, score) for turn, score in enumerate(line)]
        chart.stroke(polyline(*points), 0.5, press.side_ink(side), _DASHES[side % len(_DASHES)])
    ends = sorted((spot(turns, line[-1])[1], side) for side, line in enumerate(scores))
    if len(ends) * 3.9 < plot.height:
        heights = spread([y - plot.y for y, _ in ends], 3.9, plot.height)
        for y, (_, side) in zip(heights, ends, strict=True):
            chart.place(emblem(press, side), plot.right + 2.4, plot.y + y, 1.9)
    return chart
