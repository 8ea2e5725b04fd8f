"""A card for each vessel."""

from functools import lru_cache

from etherflyer.printing.art.damage_track import TrackStyle, track_drawing
from etherflyer.printing.art.ornament import emblem, plaque, stamp
from etherflyer.printing.art.silhouettes import LENGTH, silhouette, sky
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, rectangle
from etherflyer.printing.canvas.style import BLACK, FINE, HAIR, MEDIUM, WHITE, Press, Type, label
from etherflyer.printing.canvas.typeset import fit
from etherflyer.printing.job import Job, Picked
from etherflyer.printing.options import CARD_SIZES, PAPERS
from etherflyer.printing.sheets import CUT_UP, MARGIN, Section
from etherflyer.rules.damage import Band, damage_track
from etherflyer.rules.firing import ARC_DEGREES, gun_dice
from etherflyer.rules.points import points
from etherflyer.rules.vessels import HouseRules, Vessel, class_values
from etherflyer.words.figures import figure

# A card is drawn at poker width, and a larger one is the same drawing enlarged.
_WIDTH, _POKER_HEIGHT = CARD_SIZES["poker"]
_EDGE = 4.4
_INNER = _WIDTH - 2 * _EDGE
_TRACK_HEIGHT = 21.4
_BOX_SIZES = (3.3, 2.7, 2.2)
# The check bars need this much paper, below the cards or beside them.
_FOOT = 9


def cards(job: Job) -> list[Section]:
    width, height = CARD_SIZES[job.options.card_size]
    paper_width, paper_height = PAPERS[job.options.paper]
    across = int((paper_width - 2 * MARGIN) / width)
    down = int((paper_height - 2 * MARGIN) / height)
    spare_x, spare_y = paper_width - across * width, paper_height - down * height
    if spare_y > 2 * MARGIN + _FOOT:
        spare_y -= _FOOT - 3
    else:
        spare_x -= _FOOT - 3
    area = Box(spare_x / 2, spare_y / 2, across * width, down * height)
    rows = []
    for start in range(0, len(job.entries), across):
        row = Drawing(job.press, area.width, height)
        for column, entry in enumerate(job.entries[start : start + across]):
            row.place(_card(job, entry, height * _WIDTH / width), column * width, 0, width / _WIDTH)
            row.stroke(rectangle(column * width, 0, width, height), FINE)
        rows.append(row)
    advice = "cut along the fine lines"
    return [Section("Ship Cards", "", rows, advice, True, shares=CUT_UP, headed=False, area=area)]


def _card(job: Job, entry: Picked, height: float) -> Drawing:
    press, ship = job.press, entry.ship
    card, colour = Drawing(press, _WIDTH, height), press.side_ink(entry.side)
    card.place(_livery(press, entry.side, height))
    card.place(_particulars(press, entry.vessel, ship.damage, job.battle.rules, height))
    fit(card, Box(12.8, 4, _WIDTH - 25.6, 9), entry.name, Type("display", 12.5))
    fit(card, Box(_WIDTH - 11.7, 6.4, 6.2, 4.4), ship.id, Type("bold", 9.5, colour))
    ink = BLACK if press.ink_saving else WHITE
    used = card.text(_EDGE + 1.2, 16.05, entry.rating, label(6, ink))
    notes = " · ".join(note for note in (ship.design, ship.side, ship.player) if note)
    box = Box(_EDGE + used + 3, 13.6, _INNER - used - 4.2, 3.4)
    fit(card, box, notes, Type("bold", 6.8, ink), "right")
    if entry.fate:
        stamp(card, Box(_EDGE + 6, 25.5, _INNER - 12, 7), entry.fate)
    return card


@lru_cache(maxsize=64)
def _livery(press: Press, side: int, height: float) -> Drawing:
    """What all of a side's cards share."""
    drawing, colour = Drawing(press), press.side_ink(side)
    plaque(drawing, Box(0, 0, _WIDTH, height).inset(2.5), colour, 1.5)
    drawing.place(emblem(press, side), 8.6, 8.6, 3.7)
    drawing.shape(paths.hexagon((_WIDTH - 8.6, 8.6), 6.8), press.inks.cream, MEDIUM, colour)
    ribbon = rectangle(_EDGE, 13.5, _INNER, 3.7)
    drawing.shape(ribbon, WHITE if press.ink_saving else colour, FINE, colour)
    return drawing


@lru_cache(maxsize=256)
def _particulars(
    press: Press, vessel: Vessel, damage: int, rules: HouseRules, height: float
) -> Drawing:
    drawing = Drawing(press)
    plate = Box(_EDGE, 17.2, _INNER, 23.6 + height - _POKER_HEIGHT)
    drawing.place(sky(press, plate.width, plate.height), plate.x, plate.y)
    picture = silhouette(press, vessel.class_number, vessel.civilian)
    drawing.place(picture, *plate.centre, (plate.width - 1.5) / LENGTH)
    drawing.stroke(rectangle(*plate), FINE)
    _four_values(drawing, plate.bottom, vessel, rules)
    y = plate.bottom + 11.2
    drawing.rule(_EDGE, y, _INNER, HAIR, press.inks.brass)
    cost = figure(points(vessel, 0, rules))
    for x, name, value in (
        (_EDGE + 7.5, "ACCELERATION", f"±{vessel.class_number}"),
        (_WIDTH - _EDGE - 7.5, "POINTS", cost),
    ):
        drawing.text(x, y + 3.6, name, label(4.8, press.inks.accent), "centre", 14)
        drawing.text(x, y + 8.2, value, Type("bold", 12), "centre", 13)
    drawing.place(_arc_diagram(press, vessel.guns), _WIDTH / 2, y + 5.6)
    bands = damage_track(vessel, rules)
    drawing.place(track_drawing(press, bands, damage, _track_style(bands)), _EDGE, y + 10.8)
    return drawing


def _four_values(drawing: Drawing, y: float, vessel: Vessel, rules: HouseRules) -> None:
    warship = class_values(vessel.class_number, False, rules)
    usual = class_values(vessel.class_number, vessel.civilian, rules)
    values = (vessel.hull, vessel.guns, vessel.max_speed, vessel.turn)
    for n, name in enumerate(("HULL", "GUN DICE", "MAX SPEED", "TURN")):
        x = _EDGE + _INNER * (n + 0.5) / 4
        note = ""
        if values[n] != usual[n]:
            note = f"variant, not {usual[n]}"
        elif values[n] != warship[n]:
            note = "halved"
        if note:
            drawing.fill(
                rectangle(x - _INNER / 8 + 0.5, y + 0.6, _INNER / 4 - 1, 10.1), drawing.inks.cream
            )
            drawing.text(x, y + 10.2, note, Type("italic", 5.4), "centre", 12.4)
        if n:
            drawing.line(
                (x - _INNER / 8, y + 1.4), (x - _INNER / 8, y + 10), HAIR, drawing.inks.brass
            )
        drawing.text(x, y + 2.9, name, label(5, drawing.inks.accent), "centre", 11.2)
        base, size = (8, 15.5) if note else (9, 18)
        width = drawing.text(x, y + base, str(values[n]), Type("display", size), "centre", 9)
        if values[n] != usual[n]:
            up = 1 if values[n] > usual[n] else -1
            left, middle = x + width / 2 + 0.4, y + 6
            mark = paths.polygon(
                (left, middle + 0.7 * up),
                (left + 1.5, middle + 0.7 * up),
                (left + 0.75, middle - 0.7 * up),
            )
            drawing.fill(mark, drawing.inks.accent)


@lru_cache(maxsize=128)
def _arc_diagram(press: Press, guns: int) -> Drawing:
    """The dice in each arc, about a base that heads right as the engraving does."""
    drawing, inks = Drawing(press), press.inks
    for heading in (90, 270):
        tips = [paths.towards((0, 0), heading + hand * ARC_DEGREES / 2, 9) for hand in (-1, 1)]
        drawing.fill(paths.polygon((0, 0), *tips), inks.rose)
        drawing.stroke(paths.joined(paths.polyline((0, 0), tip) for tip in tips), FINE)
        at = paths.towards((0, 0), heading, 5.3)
        drawing.centred(at, str(gun_dice(guns, end_on=True)), Type("bold", 8), 4)
    drawing.shape(paths.hexagon((0, 0), 3.6, 90), WHITE, FINE)
    drawing.fill(paths.arrowhead((1.5, 0), 90, 2.7))
    for y in (-3.6, 3.6):
        drawing.centred((0, y), str(guns), Type("bold", 8), 6)
    for x, words, angle in ((9.2, "BOW", 90), (-9.2, "STERN", -90)):
        sign = Drawing(press)
        sign.centred((0, 0), words, label(4.2, inks.accent))
        drawing.place(sign, x, 0, angle=angle)
    return drawing


def _track_style(bands: tuple[Band, ...]) -> TrackStyle:
    """The largest boxes that fit. The greatest hulls get a line to write on."""
    for box in (*_BOX_SIZES, 0):
        style = TrackStyle(_INNER, 26.8, 2.9, box, 0.3, 2.6, 7.6)
        spare = _TRACK_HEIGHT - style.height(bands)
        if spare >= 0:
            break
    more = spare / len(bands)
    return style._replace(padding=style.padding + more, least_row=style.least_row + more)
