"""The score sheet, filled in as far as the game has gone."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from etherflyer.battle.briefing import hull_is_scored
from etherflyer.battle.model import Objective, Side
from etherflyer.battle.score import draw_margin, standing
from etherflyer.files.templates import read_templates
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, rectangle
from etherflyer.printing.canvas.style import HAIR, MEDIUM, Type, label
from etherflyer.printing.canvas.typeset import fit, paragraph
from etherflyer.printing.job import Job
from etherflyer.printing.sheets import CUT_UP, UMPIRES, Section, page_area
from etherflyer.rules.points import points
from etherflyer.words.figures import count, figure

_SIDES_ABREAST = 6
_AIMS = {
    "damage": "Damage done",
    "capture": "Prizes taken",
    "rout": "Enemies that fled",
    "leave": "Left by the {edge}",
    "protect": "Kept safe",
    "hold": "Turns held",
}


def score_sheet(job: Job) -> Section:
    battle = job.battle
    line = "Note who did what to each vessel as it happens, and add up at the end."
    if len(battle.sides) > 1:
        line += f" A lead under {figure(draw_margin(battle))} is a draw."
    blocks = [*_ledger(job), *_totals(job), *_credit(job)]
    return Section("Score Sheet", line, blocks, "keep whole", shares=UMPIRES + CUT_UP)


def _cells(
    job: Job,
    widths: Sequence[float],
    cells: Sequence[str],
    style: Type,
    height: float,
    fill: str | None = None,
) -> Drawing:
    """One ruled row. Its first cell is set to the left."""
    row, x = Drawing(job.press, sum(widths), height), 0.0
    if fill:
        row.fill(rectangle(0, 0, row.width, height), fill)
    for number, (width, cell) in enumerate(zip(widths, cells, strict=True)):
        row.stroke(rectangle(x, 0, width, height), HAIR * 1.3)
        fit(
            row,
            Box(x + 1, 0.3, width - 2, height - 0.6),
            cell,
            style,
            "centre" if number else "left",
        )
        x += width
    return row


def _ledger(job: Job) -> Iterator[Drawing]:
    """A line for each vessel: two abreast, unless many sides need room to record their shares."""
    width, rules, inks = page_area(job).width, job.battle.rules, job.press.inks
    abreast = 1 if len(job.battle.sides) > 2 else 2
    across = (width + 3) / abreast - 3
    widths = (33, 9.5, 8, 11, (across - 61.5) * 0.5, (across - 61.5) * 0.5)
    names = ("VESSEL", "POINTS", "HULL", "PER HIT", "HITS, BY", "FATE")
    rows: list[Sequence[Drawing]] = [
        [_cells(job, widths, names, label(5, inks.accent), 4.4, inks.cream)] * abreast
    ]
    lines = []
    for entry in chain(*job.fleets().values()):
        worth, hull = points(entry.vessel, 0, rules), entry.vessel.hull
        cells = (
            f"{entry.ship.id} {entry.ship.name}",
            figure(worth),
            str(hull),
            f"{worth / hull:.2f}",
            entry.hits,
            entry.fate,
        )
        lines.append(_cells(job, widths, cells, Type("text", 8), 5.8))
    split = math.ceil(len(lines) / abreast)
    if abreast == 2 and len(fleets := list(job.fleets().values())) == 2:
        split = len(fleets[0])
    rows += zip_longest(lines[:split], lines[split:], fillvalue=Drawing(job.press))
    for number, parts in enumerate(rows):
        block = Drawing(job.press, width, max(part.height for part in parts))
        block.height += 3 * (number == len(rows) - 1)
        for column, part in enumerate(parts):
            block.place(part, column * (across + 3))
        yield block


def _totals(job: Job) -> Iterator[Drawing]:
    sides = [job.battle.sides[number] for number in job.fleets()]
    if len(job.battle.sides) == 1:
        # A lone fleet's opponents are not known: leave two columns to be headed by hand.
        sides = [Side("")] * 2
    for start in range(0, len(sides), _SIDES_ABREAST):
        yield from _totals_for(job, sides[start : start + _SIDES_ABREAST])


def _totals_for(job: Job, sides: Sequence[Side]) -> Iterator[Drawing]:
    width, inks, battle = page_area(job).width, job.press.inks, job.battle
    names = [side.name for side in sides]
    widths = (72, *[(width - 72) / len(sides)] * len(sides))
    yield _cells(
        job, widths, ("Victory points", *names), Type("bold", 9, inks.accent), 6, inks.cream
    )
    for number, aim in enumerate(battle.scoring):
        cells = [_aim_cell(job, number, side.name) for side in sides]
        words = _aim_words(aim, len(battle.sides) - 1)
        yield _cells(job, widths, (words, *cells), Type("text", 8.5), 6)
    if any(side.handicap for side in sides):
        handicaps = (figure(side.handicap) for side in sides)
        yield _cells(job, widths, ("Handicap", *handicaps), Type("text", 8.5), 6)
    total = _cells(
        job, widths, ("Total", *[""] * len(sides)), Type("display", 11, inks.accent), 7.5
    )
    total.stroke(rectangle(0, 0, width, total.height), MEDIUM)
    last = total
    if job.state and len(battle.sides) > 1:
        yield total
        score = standing(battle, job.state).score
        so_far = (f"The total after turn {job.played}", *(figure(score[name]) for name in names))
        last = _cells(job, widths, so_far, Type("italic", 8.5), 6)
    last.height += 2
    yield last


def _aim_cell(job: Job, number: int, side: str) -> str:
    aim, battle = job.battle.scoring[number], job.battle
    if side and aim.side not in (None, side):
        return "—"
    if job.state and aim.kind == "hold" and side in battle.side_numbers:
        return f"{count(job.state.held[number][battle.side_numbers[side]], 'turn')} so far"
    return ""


def _credit(job: Job) -> Iterator[Drawing]:
    if hull_is_scored(job.battle):
        words = read_templates(job.options.templates).fill("credit", {})
        note = Drawing(job.press, page_area(job).width)
        note.height = paragraph(note, 0, -1.2, note.width, words, Type("italic", 7.3))
        yield note


def _aim_words(aim: Objective, rivals: int) -> str:
    words = _AIMS[aim.kind].format(edge=aim.edge)
    if aim.ships:
        words += f" ({', '.join(aim.ships)})"
    if aim.is_whole and (aim.per_hit or aim.per_box):
        boxes = f"{aim.per_hit} a hit" if aim.per_hit else f"{aim.per_box} a hull box left"
        return f"{words}: {f'{figure(aim.points)} each and ' if aim.points else ''}{boxes}"
    parts = [f"{aim.share:g} × points"] * bool(aim.share)
    parts += [figure(aim.points)] * bool(aim.points)
    worth = " + ".join(parts) or "0"
    if aim.kind == "rout" and rivals > 1:
        worth = f"({worth}) ÷ {rivals}"
    if aim.kind in ("damage", "rout"):
        return f"{words}: {worth}, by hull {'lost' if aim.kind == 'damage' else 'left'}"
    return f"{words}: {worth} each"
