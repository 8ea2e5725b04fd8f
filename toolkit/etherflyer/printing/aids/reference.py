"""The rules on one page. The wording is a template, and every number comes from the rules."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction

from etherflyer.battle.wording import base_sizes
from etherflyer.errors import InputError, remark
from etherflyer.files.templates import read_templates
from etherflyer.printing.art.ornament import heading
from etherflyer.printing.art.rule_diagrams import arcs_of_fire, turning_about
from etherflyer.printing.art.silhouettes import LENGTH, silhouette
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import rectangle
from etherflyer.printing.canvas.style import FINE, HAIR, Press, Type
from etherflyer.printing.canvas.typeset import paragraph, stack
from etherflyer.printing.job import Job
from etherflyer.printing.sheets import Section, height_of, page_area, room_under_title, together
from etherflyer.rules import boarding, firing, manoeuvres
from etherflyer.rules.damage import HULK_BAND, damage_track, reduced_turn
from etherflyer.rules.house_rules import CLASS_TABLE, STANDARD_RULES, HouseRules
from etherflyer.rules.limits import TURN
from etherflyer.rules.speed import phase_distance
from etherflyer.rules.vessels import CLASS_NUMBERS, class_values, numeral
from etherflyer.words.figures import listed, percent
from etherflyer.words.quoting import quoted
from etherflyer.words.templates import paragraphs

Wording = dict[str, tuple[str, tuple[str, ...]]]

_COLUMNS = (("sequence", "speed", "moving"), ("firing", "damage", "boarding"))
_GUTTER = 5
_SPEEDS_ABREAST, _FEWEST_VOLLEYS, _MOST_VOLLEYS = 36, 16, 26
_SIZES = (9.2, 8.8, 8.4, 8, 7.6, 7.3, 7)
_LEAD = re.compile(r"(Ruling\.|House rule\.|\d\.) (.*)")
_CREDIT = (
    "Matthew Hartley’s rules (The Gauntlet No. 13, 1998), restated. Each ruling is our reading."
)


def reference(job: Job) -> list[Section]:
    press, rules, width = job.press, job.battle.rules, page_area(job).width
    wording = reference_wording(job)
    top = _class_table(press, rules, width, wording["notes"][1])
    foot = [_phase_table(job, width), _odds_table(job, width)]
    room = room_under_title(job) - height_of([top, *foot])
    for size in _SIZES:
        columns = [_column(press, wording, keys, (width - _GUTTER) / 2, size) for keys in _COLUMNS]
        if max(map(height_of, columns)) <= room:
            break
    else:
        raise InputError("reference.j2: its wording is too long for one page.")
    air = min(4, (room - max(map(height_of, columns))) / 5)
    top.height += air
    foot[0].height += air
    room -= 2 * air
    middle = Drawing(press, width, room)
    for number, parts in enumerate(columns):
        y, spare = 0.0, min(7, (room - height_of(parts)) / len(parts))
        for part in parts:
            y = stack(middle, number * (width + _GUTTER) / 2, y, [part]) + spare
    advice = "for all; a copy each is handy"
    return [Section("The Rules in Brief", _CREDIT, [top, middle, *foot], advice)]


def reference_wording(job: Job) -> Wording:
    rules, vessels = job.battle.rules, job.battle.vessels
    bases = base_sizes(ship.base_cm(rules) * 10 for ship in job.battle.ships)
    values = {
        "change_degrees": manoeuvres.CHANGE_DEGREES,
        "change_cost": manoeuvres.CHANGE_COST,
        "straight_between": manoeuvres.STRAIGHT_BETWEEN,
        "range": STANDARD_RULES.range,
        "hit_face": STANDARD_RULES.hit_on,
        "lowest_speeds": listed([str(manoeuvres.lowest_speed_for(n)) for n in range(1, 6)]),
        "reach": STANDARD_RULES.boarding_reach,
        "speed_for_six": any(vessel.turn > 5 for vessel in vessels)
        and manoeuvres.lowest_speed_for(6),
        "variants": any(
            (one.hull, one.guns, one.max_speed, one.turn)
            != class_values(one.class_number, one.civilian, rules)
            for one in vessels
        ),
        "base": bases,
        "rounds_remainder": rules.rounds_remainder,
        "house_base": bases != base_sizes([STANDARD_RULES.base_mm]),
        "house_classes": rules.classes != CLASS_TABLE,
    }
    text = read_templates(job.options.templates).fill("reference", values)
    _, *pieces = re.split(r"(?m)^# (\w+): (.*)$", text)
    parts = zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True)
    wording = {key: (title, paragraphs(body)) for key, title, body in parts}
    keys = (*_COLUMNS[0], *_COLUMNS[1], "notes")
    for number, key in enumerate(pieces[::3]):
        if key not in keys or key in pieces[3 * number + 3 :: 3]:
            why = "is given again" if key in keys else f"is none of {', '.join(keys)}"
            remark(f"reference.j2: the part {quoted(key)} {why}, so it is not printed.")
    for key in keys:
        if key not in wording:
            raise InputError(f"reference.j2: it needs a line that starts `# {key}: `.")
    return wording


def _column(
    press: Press, wording: Wording, keys: Sequence[str], width: float, size: float
) -> list[Drawing]:
    figures = {
        "moving": turning_about,
        "firing": arcs_of_fire,
        "damage": _damage_table,
        "boarding": _boarding_table,
    }
    parts = []
    for key in keys:
        title, texts = wording[key]
        part = Drawing(press, width)
        y = heading(part, 0, 0.6, width, title, 10.5) - 0.5
        for text in texts:
            y = _rule(part, y, text, Type("text", size))
        part.height = stack(part, 0, y + 1, [figures[key](press, width)]) if key in figures else y
        parts.append(part)
    return parts


def _rule(drawing: Drawing, y: float, text: str, style: Type) -> float:
    """A paragraph, with its number or its mark as a ruling picked out."""
    lead, rest = found.groups() if (found := _LEAD.fullmatch(text)) else ("", text)
    return paragraph(drawing, 0, y, drawing.width, rest, style, lead) + 0.3


def _grid(
    press: Press, rows: Sequence[Sequence[object]], width: float, stub: float, size: float = 8
) -> Drawing:
    """A table that is read across: each row starts with its name, and the first row is bold."""
    pitch, inks = size * 0.47, press.inks
    grid = Drawing(press, width, pitch * len(rows) + 0.8)
    column = (width - stub) / (len(rows[0]) - 1)
    grid.fill(rectangle(0, 0, width, pitch), inks.cream)
    for number, (name, *cells) in enumerate(rows):
        y = pitch * number
        grid.rule(
            0, y, width, HAIR if number > 1 else FINE, inks.brass if number > 1 else inks.accent
        )
        grid.text(0.6, y + pitch * 0.7, str(name), Type("bold", 7.2, inks.accent), room=stub - 1)
        style = Type("text" if number else "bold", size)
        for n, cell in enumerate(cells):
            grid.centred((stub + column * (n + 0.5), y + pitch / 2), str(cell), style, column - 0.5)
    grid.rule(0, pitch * len(rows), width, FINE, inks.accent)
    return grid


def _class_table(press: Press, rules: HouseRules, width: float, notes: Sequence[str]) -> Drawing:
    stub = 19
    column = (width - stub) / len(CLASS_NUMBERS)
    pictures = Drawing(press, width, 13.4)
    for n in CLASS_NUMBERS:
        pictures.place(silhouette(press, n, False), stub + column * (n - 0.5), 6.2, 31.5 / LENGTH)
    names = ("Hull", "Gun dice", "Max speed", "Turn")
    rows = [("Class", *map(numeral, CLASS_NUMBERS)), *zip(names, *rules.classes, strict=True)]
    note = Drawing(press, width)
    for text in notes:
        note.height = _rule(note, note.height, text, Type("italic", 7.8))
    return together(press, [pictures, _grid(press, rows, width, stub, 8), note])


def _damage_table(press: Press, width: float) -> Drawing:
    bands = range(1, HULK_BAND)
    left = (reduced_turn(TURN, band) for band in bands)
    rows = [
        ("Hull lost, at least", *(f"{band / HULK_BAND:.0%}" for band in bands), "all"),
        ("Guns and speed lose", *(f"{band / HULK_BAND:.0%}" for band in bands), "all"),
        ("Turn loses", *(TURN - turn if turn else "all" for turn in left), "all"),
    ]
    return _grid(press, rows, width, 32)


def _boarding_table(press: Press, width: float) -> Drawing:
    leads = range(1 - len(CLASS_NUMBERS), len(CLASS_NUMBERS))
    chances = (boarding.boarding_chance(max(1, 1 - lead), max(1, 1 + lead)) for lead in leads)
    rows = [
        (
            "Their class less yours",
            *(f"{lead:+}".replace("-", "−") if lead else 0 for lead in leads),
        ),
        ("You win, %", *map(_per_hundred, chances)),
    ]
    return _grid(press, rows, width, 30)


def _phase_table(job: Job, width: float) -> Drawing:
    top, grids = max(2, job.top_class_speed), []
    banks = math.ceil(top / _SPEEDS_ABREAST)
    abreast = math.ceil(top / banks)
    for first in range(1, top + 1, abreast):
        speeds = range(first, first + abreast)
        rows = [("Speed", *speeds)] + [
            (f"{name} phase", *(phase_distance(speed, phase) for speed in speeds))
            for phase, name in enumerate(("First", "Second"), 1)
        ]
        grids.append(_grid(job.press, rows, width, 21, 8 if banks == 1 else 7))
    return _headed("Centimetres in each phase", together(job.press, grids))


def _volleys(job: Job) -> list[int]:
    """The numbers of dice that the battle's vessels can roll, and the smallest of the others."""
    rolled = {
        firing.gun_dice(band.values.guns, end_on, STANDARD_RULES)
        for vessel in set(job.battle.vessels)
        for band in damage_track(vessel, job.battle.rules)
        for end_on in (False, True)
    } - {0}
    others = [dice for dice in range(1, _FEWEST_VOLLEYS + 1) if dice not in rolled]
    volleys = sorted([*rolled, *others[: max(0, _FEWEST_VOLLEYS - len(rolled))]])
    return volleys[:: -math.ceil(len(volleys) / _MOST_VOLLEYS)][::-1]


def _odds_table(job: Job, width: float) -> Drawing:
    press, volleys = job.press, _volleys(job)
    rows: list[Sequence[object]] = [("Dice rolled", *volleys)]
    for hits in (1, 2, 4):
        chances = (firing.chance_of_at_least(dice, hits, STANDARD_RULES) for dice in volleys)
        rows.append((f"{hits} or more hits, %", *map(_per_hundred, chances)))
    rows.append(
        ("Mean hits", *(f"{float(firing.mean_hits(dice, STANDARD_RULES)):.1f}" for dice in volleys))
    )
    return _headed("The odds of a volley", _grid(press, rows, width, 29))


def _headed(title: str, grid: Drawing) -> Drawing:
    whole = Drawing(grid.press, grid.width)
    whole.height = stack(whole, 0, heading(whole, 0, 0.6, grid.width, title, 10.5), [grid])
    return whole


def _per_hundred(chance: Fraction) -> str:
    return percent(chance, 0).removesuffix("%")
