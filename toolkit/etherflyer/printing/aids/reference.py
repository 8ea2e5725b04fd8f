"""The rules on one page. The wording is a template, and every number comes from the rules."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from etherflyer.battle.briefing import NOT_PLAYTESTED, expansions
from etherflyer.battle.rule_wording import (
    bonus_words,
    change_of,
    changed_keys,
    end_arc,
    fraction_words,
    rule_notes,
)
from etherflyer.battle.wording import base_sizes
from etherflyer.errors import InputError, remark
from etherflyer.files.templates import read_templates
from etherflyer.printing.aids.briefing import BODY, prose
from etherflyer.printing.aids.reference_tables import (
    boarding_table,
    class_table,
    damage_table,
    odds_table,
    phase_table,
)
from etherflyer.printing.art.ornament import heading
from etherflyer.printing.art.rule_diagrams import arcs_of_fire, turning_about
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.style import Press, Type
from etherflyer.printing.canvas.typeset import paragraph, stack
from etherflyer.printing.job import Job
from etherflyer.printing.sheets import (
    UMPIRES,
    Section,
    height_of,
    page_area,
    room_under_title,
    together,
)
from etherflyer.rules import manoeuvres
from etherflyer.rules.house_rules import CLASS_TABLE, STANDARD_RULES, HouseRules
from etherflyer.words.figures import listed
from etherflyer.words.quoting import quoted
from etherflyer.words.templates import paragraphs

Part = tuple[str, tuple[str, ...]]  # a heading and its paragraphs
Wording = dict[str, Part]

_COLUMNS = (("sequence", "speed", "moving"), ("firing", "damage", "boarding"))
_GUTTER = 5
# The part that tells of each house rule. The class table and the rounding tell of their own.
_TOLD_UNDER = {
    "acceleration": "speed",
    **dict.fromkeys(("range", "hit_on", "reroll", "arc", "end_on_fraction"), "firing"),
    "damage_bands": "damage",
    **dict.fromkeys(("boarding_reach", "boarding_bonus"), "boarding"),
    "civilian_fraction": "notes",
}
_SIZES = (9.2, 8.8, 8.4, 8, 7.6, 7.3, 7)
_LEAD = re.compile(r"(Ruling\.|House rules?\.|Rocks\.|Clouds\.|Forts\.|Not playtested:|\d\.) (.*)")
_CREDIT = (
    "Matthew Hartley’s rules (The Gauntlet No. 13, 1998), restated. Each ruling is our reading."
)
_BEYOND = "Beyond the Article"
_MORE = f"Matthew Hartley’s rules (1998), with our rulings. See “{_BEYOND}” for the changes."


def reference(job: Job) -> list[Section]:
    """One page, with whatever of the house rules and terrain it has no room for on another."""
    width = page_area(job).width
    told = list(expansions(job.battle, read_templates(job.options.templates)))
    plain = _template_wording(job)
    marked, notes = _marked(plain, job.battle.rules), rule_notes(job.battle.rules)
    added = {one.key: (one.heading, one.bullets) for one in told if one.key == "terrain"}
    if notes:
        added["club"] = "The club’s notes", tuple(f"{NOT_PLAYTESTED} {note}" for note in notes)
    if page := _page(job, marked | added, _CREDIT):
        return [page]
    for wording in (marked, plain) if told else ():
        if page := _page(job, wording, _MORE):
            body, advice = BODY.sized(10), "for all; read it before play"
            text = [strip for one in told for strip in prose(job.press, one, width, body=body)]
            shares = () if job.options.secrets else UMPIRES
            return [
                page,
                Section(_BEYOND, "What this game adds or changes.", text, advice, shares=shares),
            ]
    raise InputError("reference.j2: its wording is too long for one page.")


def _page(job: Job, wording: Wording, line: str) -> Section | None:
    press, rules, width = job.press, job.battle.rules, page_area(job).width
    note = Drawing(press, width)
    for text in wording["notes"][1]:
        note.height = _rule(note, note.height, text, Type("italic", 7.8))
    top = together(press, [*class_table(press, rules, width), note])
    foot = [phase_table(job, width), odds_table(job, width)]
    room = room_under_title(job) - height_of([top, *foot])
    left = (*_COLUMNS[0], *(key for key in ("terrain", "club") if key in wording))
    for size in _SIZES:
        columns = [
            _column(job, wording, keys, (width - _GUTTER) / 2, size) for keys in (left, _COLUMNS[1])
        ]
        if max(map(height_of, columns)) <= room:
            break
    else:
        return None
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
    return Section("The Rules in Brief", line, [top, middle, *foot], advice)


def reference_wording(job: Job) -> Wording:
    return _marked(_template_wording(job), job.battle.rules)


def _marked(plain: Wording, rules: HouseRules) -> Wording:
    """With each house rule told under its part, whoever has reworded that."""
    wording = dict(plain)
    for part, (title, texts) in plain.items():
        keys = [key for key in changed_keys(rules) if _TOLD_UNDER.get(key) == part]
        if told := " ".join(text for key in keys for text in change_of(key, rules)):
            wording[part] = title, (*texts, f"House rule{'s' * (len(keys) > 1)}. {told}")
    return wording


def _template_wording(job: Job) -> Wording:
    rules, vessels = job.battle.rules, job.battle.vessels
    bases = base_sizes(ship.base_cm(rules) * 10 for ship in job.battle.ships)
    values = {
        "change_degrees": manoeuvres.CHANGE_DEGREES,
        "change_cost": manoeuvres.CHANGE_COST,
        "straight_between": manoeuvres.STRAIGHT_BETWEEN,
        "range": _number(rules.range),
        "hit_face": f"{rules.hit_on} or more" if rules.hit_on < 6 else rules.hit_on,
        "reroll": rules.reroll,
        "arc": _number(end_arc(rules)),
        "end_on": fraction_words(rules.end_on_fraction),
        "rocks": bool(job.battle.rocks),
        "bonus": bonus_words(rules) * bool(rules.boarding_bonus),
        "civilians": fraction_words(rules.civilian_fraction),
        "house_acceleration": "acceleration" in rules.changes,
        "lowest_speeds": listed([str(manoeuvres.lowest_speed_for(n)) for n in range(1, 6)]),
        "reach": _number(rules.boarding_reach),
        "speed_for_six": any(vessel.turn > 5 for vessel in vessels)
        and manoeuvres.lowest_speed_for(6),
        "variants": any(
            vessel != replace(ship, hull=None, guns=None, max_speed=None, turn=None).vessel(rules)
            for ship, vessel in zip(job.battle.ships, vessels, strict=True)
        ),
        "base": bases,
        "rounds_remainder": rules.rounds_remainder,
        "house_base": bases != base_sizes([STANDARD_RULES.base_mm]),
        "house_classes": rules.classes != CLASS_TABLE,
    }
    text = read_templates(job.options.templates).fill("reference", values)
    _, *pieces = re.split(r"(?m)^# (\w+): (.*)$", text)
    parts = zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True)
    keys = (*_COLUMNS[0], *_COLUMNS[1], "notes")
    wording = {key: (title, paragraphs(body)) for key, title, body in parts if key in keys}
    for number, key in enumerate(pieces[::3]):
        if key not in keys or key in pieces[3 * number + 3 :: 3]:
            why = "is given again" if key in keys else f"is none of {', '.join(keys)}"
            remark(f"reference.j2: the part {quoted(key)} {why}, so it is not printed.")
    for key in keys:
        if key not in wording:
            raise InputError(f"reference.j2: it needs a line that starts `# {key}: `.")
    return wording


def _number(value: float) -> float:
    """For a template, which would print 30.0."""
    return round(value, 3) if value % 1 else int(value)


def _column(
    job: Job, wording: Wording, keys: Sequence[str], width: float, size: float
) -> list[Drawing]:
    press, rules = job.press, job.battle.rules
    figures: dict[str, Callable[[Press, float], Drawing]] = {
        "moving": turning_about,
        "damage": partial(damage_table, rules=rules),
        "boarding": partial(boarding_table, rules=rules),
    }
    if end_arc(rules):
        figures["firing"] = partial(arcs_of_fire, rules=rules)
    parts = [_part(press, wording[key], width, size) for key in keys]
    for key, part in zip(keys, parts, strict=True):
        if key in figures:
            part.height = stack(part, 0, part.height + 1, [figures[key](press, width)])
    return parts


def _part(press: Press, told: Part, width: float, size: float) -> Drawing:
    (title, texts), part = told, Drawing(press, width)
    part.height = heading(part, 0, 0.6, width, title, 10.5) - 0.5
    for text in texts:
        part.height = _rule(part, part.height, text, Type("text", size))
    return part


def _rule(drawing: Drawing, y: float, text: str, style: Type) -> float:
    """A paragraph, with its number or its mark as a ruling picked out."""
    lead, rest = found.groups() if (found := _LEAD.fullmatch(text)) else ("", text)
    return paragraph(drawing, 0, y, drawing.width, rest, style, lead) + 0.3
