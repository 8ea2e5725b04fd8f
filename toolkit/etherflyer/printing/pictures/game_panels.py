"""A game turn by turn, in panels."""

import math

from etherflyer.battle.score import standing
from etherflyer.printing.art.ornament import emblem
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.style import FINE, MEDIUM, Press, Type
from etherflyer.printing.pictures.table_view import bounds, framed
from etherflyer.printing.pictures.turns import TurnRecords
from etherflyer.referee.records import Ruling
from etherflyer.words.figures import figure

_PIECES_NAMED = 12


def game_panels(press: Press, ruling: Ruling, width: float) -> Drawing:
    """The opening and each turn, all at one scale, with the score under each."""
    records, turns = TurnRecords(ruling), range(len(ruling.states))
    view = bounds([at for turn in turns for at in records.places(turn)], 7)
    shown = turns[1:] or turns
    abreast = min(len(shown), 3 if len(shown) <= 12 else 4)
    across = (width - 3 * (abreast - 1)) / abreast
    down = framed(press, view, across, across * 1.1).height
    sheet = Drawing(press, width, math.ceil(len(shown) / abreast) * (down + 8))
    for number, turn in enumerate(shown):
        x, y = number % abreast * (across + 3), number // abreast * (down + 8)
        chart = framed(press, view, across, down)
        chart.ground(ruling.battle.table)
        chart.terrain(ruling.battle.pieces)
        chart.places_to_hold(ruling.battle, FINE)
        records.draw_moves(chart, turn, MEDIUM)
        records.draw_shots(chart, turn, 0.9)
        vessels = records.draw_vessels(chart, turn)
        records.draw_rock_marks(chart, turn, 0.9)
        chart.stroke(paths.rectangle(0, 0, across, down), 2 * FINE, press.inks.accent)
        if number == 0:
            chart.scale_bar()
        for ship, at, _ in vessels if len(vessels) <= 24 else ():
            style = Type("bold", 7, press.side_ink(records.side(ship)))
            chart.tag(at, records.base(ship) / 2, ship, style)
        if number == 0 and len(ruling.battle.terrain) <= _PIECES_NAMED:
            chart.name_terrain(ruling.battle.pieces)
        sheet.place(chart, x, y + 5.5)
        title = f"Turn {turn}" if turn else "The opening"
        used = sheet.text(x, y + 4.2, title, Type("display", 10, press.inks.accent))
        score = list(standing(ruling.battle, ruling.states[turn]).score.values())[:6]
        pitch = min(13, (across - used - 2) / len(score))
        for side, points in enumerate(score):
            left = x + across - pitch * (len(score) - side)
            sheet.place(emblem(press, side), left + 1.4, y + 3.2, 1.4)
            sheet.text(
                left + 3.2, y + 4.1, figure(round(points, 1)), Type("bold", 7.5), room=pitch - 3.6
            )
    return sheet
