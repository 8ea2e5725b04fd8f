"""A card for each vessel."""

import math

from etherflyer.battle.rule_wording import changes_in_brief, end_arc
from etherflyer.printing.art.damage_track import (
    PENCIL_BOX,
    TrackStyle,
    longest_row,
    room_for_values,
    track_drawing,
)
from etherflyer.printing.art.ornament import emblem, plaque, stamp
from etherflyer.printing.art.silhouettes import HEIGHT, LENGTH, silhouette, sky
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing, drawn_once
from etherflyer.printing.canvas.paths import Box, rectangle
from etherflyer.printing.canvas.style import (
    BLACK,
    FINE,
    HAIR,
    MEDIUM,
    READABLE,
    WHITE,
    Press,
    Type,
    label,
)
from etherflyer.printing.canvas.typeset import fit, paragraph
from etherflyer.printing.job import Job, Picked
from etherflyer.printing.options import CARD_SIZES, PAPERS
from etherflyer.printing.sheets import CUT_UP, MARGIN, Section
from etherflyer.rules.damage import Band, damage_track
from etherflyer.rules.firing import gun_dice
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.rules.points import points
from etherflyer.rules.speed import acceleration_of
from etherflyer.rules.vessels import Vessel, class_values
from etherflyer.words.figures import count_dice, figure

# A card is drawn at the least width, and a larger one is the same drawing enlarged.
_WIDTH = CARD_SIZES["63x88"][0]
_EDGE = 3.7
_INNER = _WIDTH - 2 * _EDGE
# From the top: where the ribbon and the plate start; and the heights of what follows.
_RIBBON, _PLATE = 12.9, 16.9
_VALUES, _ARCS, _NO_ARCS, _LOWEST_PLATE = 11.4, 10.6, 4, 9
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
    card.place(_particulars(press, entry.vessel, ship.fort, ship.damage, job.battle.rules, height))
    fit(card, Box(12.7, 3.5, _WIDTH - 25.4, 9), entry.name, Type("display", 12.5))
    fit(card, Box(_WIDTH - 11, 5.9, 6.2, 4.4), ship.id, Type("bold", 9.5, colour))
    ink = BLACK if press.ink_saving else WHITE
    used = card.text(_EDGE + 1, _RIBBON + 2.85, entry.rating, label(READABLE, ink))
    room, style = _INNER - used - 4, Type("bold", READABLE, ink)
    # The emblem gives the side, so its name is the first to give way.
    notes = (ship.design, ship.side, ship.player), (ship.design, ship.player), (ship.player,)
    lines = [" · ".join(filter(None, each)) for each in notes]
    fitting = (line for line in lines if line and press.width(line, style) <= room)
    words = next(fitting, ship.player or ship.design or ship.side)
    card.text(_WIDTH - _EDGE - 1, _RIBBON + 2.85, words, style, "right", room)
    if entry.fate:
        stamp(card, Box(_EDGE + 5, _PLATE + 1.2, _INNER - 10, 6.6), entry.fate)
    return card


@drawn_once(64)
def _livery(press: Press, side: int, height: float) -> Drawing:
    """What all of a side's cards share."""
    drawing, colour = Drawing(press), press.side_ink(side)
    plaque(drawing, Box(0, 0, _WIDTH, height).inset(2.1), colour, 1.3)
    drawing.place(emblem(press, side), 7.9, 8.1, 3.7)
    drawing.shape(paths.hexagon((_WIDTH - 7.9, 8.1), 6.8), press.inks.cream, MEDIUM, colour)
    ribbon = rectangle(_EDGE, _RIBBON, _INNER, _PLATE - _RIBBON)
    drawing.shape(ribbon, WHITE if press.ink_saving else colour, FINE, colour)
    return drawing


@drawn_once(256)
def _particulars(
    press: Press, vessel: Vessel, fort: bool, damage: int, rules: HouseRules, height: float
) -> Drawing:
    """The track has what room it needs. The plate, and then the arcs, give way to it."""
    drawing, bands = Drawing(press), damage_track(vessel, rules)
    note = _house_note(press, vessel, fort, rules)
    room = height - _EDGE - 0.3 - _PLATE - _VALUES - note.height
    style = _track_style(bands, room - _NO_ARCS - max(0, _LOWEST_PLATE - note.height))
    room -= style.height(bands)
    with_arcs = room - _ARCS > _LOWEST_PLATE + 4
    plate = Box(_EDGE, _PLATE, _INNER, room - (_ARCS if with_arcs else _NO_ARCS))
    if plate.height > _LOWEST_PLATE / 2:  # a note of house rules may have taken its room
        drawing.place(sky(press, plate.width, plate.height), plate.x, plate.y)
        picture = silhouette(press, vessel.class_number, vessel.civilian, fort)
        scale = min((plate.width - 1.5) / LENGTH, plate.height / HEIGHT)
        drawing.place(picture, *plate.centre, scale)
        drawing.stroke(rectangle(*plate), FINE)
    _four_values(drawing, plate.bottom, vessel, fort, rules)
    y, heads = plate.bottom + _VALUES, Type("bold", READABLE, press.inks.accent)
    drawing.rule(_EDGE, y, _INNER, HAIR, press.inks.brass)
    change, cost = (
        f"±{acceleration_of(vessel.class_number, rules)}",
        figure(points(vessel, 0, rules)),
    )
    change = "none" if fort else change
    if with_arcs:
        for x, name, value in (
            (_EDGE + 8, "Acceleration", change),
            (_WIDTH - _EDGE - 8, "Points", cost),
        ):
            drawing.text(x, y + 3.6, name, heads, "centre")
            drawing.text(x, y + 8.2, value, Type("bold", 12), "centre", 14)
        drawing.place(
            _arc_diagram(press, vessel.guns, end_arc(rules, fort), rules), _WIDTH / 2, y + 5.5
        )
    else:
        drawing.text(_WIDTH / 2, y + 2.9, f"Acceleration {change} · {cost} points", heads, "centre")
    y += _ARCS if with_arcs else _NO_ARCS
    drawing.place(track_drawing(press, bands, damage, style, rules, fort), _EDGE, y)
    if note.height:
        drawing.place(note, _EDGE, y + style.height(bands))
    return drawing


def _house_note(press: Press, vessel: Vessel, fort: bool, rules: HouseRules) -> Drawing:
    """The changes that the card follows. Those to its class are marked where they stand."""
    keys = ("damage_bands", "round_down", *("arc", "end_on_fraction") * (not fort))
    told = changes_in_brief(rules, keys)
    own, usual = (acceleration_of(vessel.class_number, one) for one in (rules, STANDARD_RULES))
    if own != usual and not fort:
        told = f"acceleration ±{own} (±{usual})" + (f"; {told}" if told else ".")
    note, style = Drawing(press, _INNER), Type("italic", READABLE)
    if told:
        note.height = paragraph(note, 0, 0, _INNER, told, style, "House rules (article):")
    return note


def _four_values(drawing: Drawing, y: float, vessel: Vessel, fort: bool, rules: HouseRules) -> None:
    warship = class_values(vessel.class_number, False, rules)
    usual = class_values(vessel.class_number, vessel.civilian, rules)
    article = class_values(vessel.class_number, vessel.civilian, STANDARD_RULES)
    lessened = (
        "halved" if rules.civilian_fraction == STANDARD_RULES.civilian_fraction else "reduced"
    )
    values, half = (vessel.hull, vessel.guns, vessel.max_speed, vessel.turn), _INNER / 8
    for n, name in enumerate(("Hull", "Gun dice", "Max speed", "Turn")):
        x, varies = _EDGE + half * (2 * n + 1), values[n] != usual[n]
        note = f"usually {usual[n]}" if varies else lessened * (values[n] != warship[n])
        if fort and n > 1:
            note, varies = "a fort", False
        elif not varies and usual[n] != article[n]:
            note = f"article {article[n]}"
        if note:
            drawing.fill(
                rectangle(x - half + 0.4, y + 0.5, 2 * half - 0.8, 10.5), drawing.inks.cream
            )
            drawing.text(x, y + 10.3, note, Type("italic", READABLE), "centre")
        if n:
            drawing.line((x - half, y + 1.4), (x - half, y + 10), HAIR, drawing.inks.brass)
        drawing.text(x, y + 3, name, Type("bold", READABLE, drawing.inks.accent), "centre")
        base, size = (7.7, 14.5) if note else (9.3, 18)
        width = drawing.text(x, y + base, str(values[n]), Type("display", size), "centre", 9)
        if varies:
            up = 0.7 if values[n] > usual[n] else -0.7
            left, middle = x + width / 2 + 0.4, y + 5.9
            mark = (left, middle + up), (left + 1.5, middle + up), (left + 0.75, middle - up)
            drawing.fill(paths.polygon(*mark), drawing.inks.accent)


@drawn_once(128)
def _arc_diagram(press: Press, guns: int, arc: float, rules: HouseRules) -> Drawing:
    """The dice in each arc, about a base that heads right as the engraving does."""
    drawing = Drawing(press)
    if not arc:
        drawing.text(0, -1.9, "All round", Type("bold", READABLE, press.inks.accent), "centre")
        drawing.text(0, 2.7, count_dice(guns), Type("bold", 12), "centre", 18)
        return drawing
    # A wide arc's lines stop short of the figures, and its wash fills the corners.
    half = math.radians(arc / 2)
    reach = min(9, (4.5 if arc <= 90 else 2.3 / math.sin(half) ** 2) / math.sin(half))
    for heading in (90, 270):
        tips = [paths.towards((0, 0), heading + hand * arc / 2, reach) for hand in (-1, 1)]
        far = [(7.8 if heading == 90 else -7.8, y) for _, y in tips if reach < 8.99]
        drawing.fill(paths.polygon((0, 0), tips[0], *far, tips[1]), press.inks.rose)
        drawing.stroke(paths.joined(paths.polyline((0, 0), tip) for tip in tips), FINE)
        at = paths.towards((0, 0), heading, 5.3)
        if arc < 40:  # its lines would strike the figure out
            drawing.fill(paths.circle(*at, 1.9), press.inks.rose)
        drawing.centred(at, str(gun_dice(guns, True, rules)), Type("bold", 8), 5)
    drawing.shape(paths.hexagon((0, 0), 3.6, 90), WHITE, FINE)
    drawing.fill(paths.arrowhead((1.5, 0), 90, 2.7))
    for y in (-3.6, 3.6):
        drawing.centred((0, y), str(guns), Type("bold", 8), 6)
    return drawing


def _track_style(bands: tuple[Band, ...], most_height: float) -> TrackStyle:
    """Boxes that a pencil can strike. The greatest hulls get a line to write on instead."""
    values = room_for_values(_INNER, PENCIL_BOX, longest_row([bands]))
    for box in (PENCIL_BOX, 0):
        style = TrackStyle(_INNER, values, 3.2, box, 0.4, PENCIL_BOX + 0.4, 8.6)
        if style.height(bands) <= most_height:
            break
    return style
