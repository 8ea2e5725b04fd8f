"""Speed and plot logs, and the score sheet."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from etherflyer.battle.model import PLAYTEST_TURN_LIMIT, Objective, Side
from etherflyer.battle.score import draw_margin
from etherflyer.printing.art.ornament import emblem, heading
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, rectangle
from etherflyer.printing.canvas.style import FINE, HAIR, MEDIUM, Type, label
from etherflyer.printing.canvas.typeset import fit
from etherflyer.printing.job import Job, Picked
from etherflyer.printing.sheets import CUT_UP, UMPIRES, Section, page_area, room_under_title
from etherflyer.rules.damage import present_values
from etherflyer.rules.points import points
from etherflyer.words.figures import figure

_LOWEST_ROW, _TALLEST_ROW = 6.5, 12
_SHIPS_ABREAST, _SIDES_ABREAST, _MOST_TURNS = 7, 6, 24
_LOG_HEAD, _TURN_COLUMN = 21, 6
_HOW = "Write each speed in its box before any is shown. Beside it, note the two phases’ moves."
_AIMS = {
    "damage": "Damage done",
    "capture": "Prizes taken",
    "rout": "Enemies that fled",
    "leave": "Left by the {edge}",
    "protect": "Kept safe",
    "hold": "Turns held",
}


def orders(job: Job) -> list[Section]:
    """Every player's log, two to a sheet where they fit, and the score sheet."""
    commands = [command for fleet in job.fleets().values() for command in commands_of(fleet)]
    room = room_under_title(job) / min(2, len(commands))
    return [log_section([log(job, command, room) for command in commands]), score_sheet(job)]


def log_section(logs: Sequence[Drawing]) -> Section:
    return Section("Speed and Plot Logs", _HOW, logs, "cut apart, one to a player", shares=CUT_UP)


def commands_of(fleet: Sequence[Picked]) -> list[list[Picked]]:
    """A side's vessels by player, with no more together than a log has columns."""
    by_player: dict[str | None, list[Picked]] = {}
    for entry in fleet:
        by_player.setdefault(entry.ship.player, []).append(entry)
    commands = []
    for entries in by_player.values():
        each = math.ceil(len(entries) / math.ceil(len(entries) / _SHIPS_ABREAST))
        commands += [entries[start : start + each] for start in range(0, len(entries), each)]
    return commands


def _turns(job: Job) -> int:
    return min(_MOST_TURNS, job.battle.turn_limit or PLAYTEST_TURN_LIMIT)


def _depths(job: Job, command: Sequence[Picked]) -> list[int]:
    """The numbers of rows that a log could have: one for few vessels can set its turns in banks."""
    most_banks = max(1, 6 // len(command))
    return [math.ceil(_turns(job) / banks) for banks in range(1, most_banks + 1)]


def least_log_height(job: Job, command: Sequence[Picked]) -> float:
    return _LOG_HEAD + 2 + _depths(job, command)[-1] * _LOWEST_ROW


def log(job: Job, command: Sequence[Picked], room: float) -> Drawing:
    """A log that fills as much of the room as a pencil has use for, or is as small as may be."""
    press, width, first = job.press, page_area(job).width, command[0]
    room, turns, depths = room - _LOG_HEAD - 2.01, _turns(job), _depths(job, command)
    rows = next((rows for rows in depths if room / rows >= _LOWEST_ROW + 1), depths[-1])
    row = max(_LOWEST_ROW, min(_TALLEST_ROW, room / rows))
    drawing = Drawing(press, width, _LOG_HEAD + rows * row + 2)
    drawing.place(emblem(press, first.side), 2.3, 4.2, 2.3)
    owner = ", ".join(name for name in (first.ship.player, first.ship.side) if name)
    heading(drawing, 6, 1.5, width - 6, f"Log: {owner}" if owner else "Log")
    banks = math.ceil(turns / rows)
    across = (width + 2) / banks
    for bank in range(banks):
        numbers = range(bank * rows + 1, min(turns, (bank + 1) * rows) + 1)
        box = Box(bank * across, _LOG_HEAD, across - 2, row * len(numbers))
        _log_bank(drawing, box, numbers, command, job)
    return drawing


def _log_bank(
    drawing: Drawing, box: Box, turns: range, command: Sequence[Picked], job: Job
) -> None:
    inks, row = drawing.inks, box.height / len(turns)
    column, top = (box.width - _TURN_COLUMN) / len(command), box.y - 13
    drawing.fill(rectangle(box.x, top, box.width, 13), inks.cream)
    drawing.text(
        box.x + _TURN_COLUMN / 2, box.y - 1, "TURN", label(4.4, inks.accent), "centre", 5.2
    )
    for number, entry in enumerate(command):
        x, ship = box.x + _TURN_COLUMN + number * column, entry.ship
        fit(
            drawing,
            Box(x + 0.8, top + 0.4, column - 1.6, 6),
            f"{ship.id} {ship.name}",
            Type("bold", 8.5),
        )
        most = present_values(entry.vessel, ship.damage, job.battle.rules).max_speed
        facts = f"±{entry.vessel.class_number} a turn, up to {most}"
        facts = f"was {ship.speed}; {facts}" if turns[0] == 1 and (ship.at or ship.speed) else facts
        drawing.text(x + column / 2, top + 8.7, facts, Type("italic", 6.8), "centre", column - 1.6)
        drawing.fill(rectangle(x, box.y, 7, box.height), inks.cream)
        middle = x + 7 + (column - 7) / 2
        heads = (
            (x + 3.5, "SPEED"),
            ((x + 7 + middle) / 2, "FIRST"),
            ((middle + x + column) / 2, "SECOND"),
        )
        for at, words in heads:
            drawing.text(at, box.y - 1, words, label(4.4, inks.accent), "centre")
        drawing.line((x, top), (x, box.bottom), MEDIUM * 0.8)
        drawing.line((x + 7, box.y), (x + 7, box.bottom), HAIR, inks.brass)
        drawing.line((middle, box.y), (middle, box.bottom), HAIR, inks.brass, (0.3, 0.7))
        for line, turn in enumerate(turns):
            if turn < (ship.arrives or 0):
                drawing.line((x, box.y + row * (line + 1)), (x + 7, box.y + row * line), FINE)
    for line, turn in enumerate(turns):
        y = box.y + row * line
        drawing.rule(box.x, y, box.width, HAIR * 1.3 if line else MEDIUM * 0.8)
        drawing.centred(
            (box.x + _TURN_COLUMN / 2, y + row / 2), str(turn), Type("display", 9, inks.accent)
        )
    drawing.stroke(rectangle(box.x, top, box.width, box.bottom - top), MEDIUM)


def score_sheet(job: Job) -> Section:
    battle = job.battle
    line = "Note who did what to each vessel as it happens, and add up at the end."
    if len(battle.sides) > 1:
        line += f" A lead under {figure(draw_margin(battle))} is a draw."
    blocks = [*_ledger(job), *_totals(job)]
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
            "",
            "",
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
    for aim in battle.scoring:
        cells = ["" if aim.side in (None, side.name) or not side.name else "—" for side in sides]
        yield _cells(job, widths, (_aim_words(aim), *cells), Type("text", 8.5), 6)
    if any(side.handicap for side in sides):
        handicaps = (figure(side.handicap) for side in sides)
        yield _cells(job, widths, ("Handicap", *handicaps), Type("text", 8.5), 6)
    total = _cells(
        job, widths, ("Total", *[""] * len(sides)), Type("display", 11, inks.accent), 7.5
    )
    total.stroke(rectangle(0, 0, width, total.height), MEDIUM)
    total.height += 2
    yield total


def _aim_words(aim: Objective) -> str:
    words = _AIMS[aim.kind].format(edge=aim.edge)
    if aim.ships:
        words += f" ({', '.join(aim.ships)})"
    parts = [f"{figure(aim.share)} × points"] * bool(aim.share)
    parts += [figure(aim.points)] * bool(aim.points)
    worth = " + ".join(parts) or "0"
    if aim.kind in ("damage", "rout"):
        return f"{words}: {worth}, by hull {'lost' if aim.kind == 'damage' else 'left'}"
    return f"{words}: {worth} each"
