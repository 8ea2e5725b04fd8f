"""Speed and plot logs."""

import math
from collections.abc import Sequence

from etherflyer.battle.model import PLAYTEST_TURN_LIMIT
from etherflyer.printing.aids.score_sheet import score_sheet
from etherflyer.printing.art.ornament import emblem, heading
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, rectangle
from etherflyer.printing.canvas.style import FINE, HAIR, MEDIUM, Type, label
from etherflyer.printing.canvas.typeset import fit
from etherflyer.printing.job import Job, Picked
from etherflyer.printing.sheets import CUT_UP, Section, page_area, room_under_title
from etherflyer.rules.damage import present_values

_LOWEST_ROW, _TALLEST_ROW = 6.5, 12
_SHIPS_ABREAST, _MOST_TURNS = 7, 24
_LOG_HEAD, _TURN_COLUMN = 21, 6
_HOW = "Write each speed in its box before any is shown. Beside it, note the two phases’ moves."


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
    """How many a log has, from the next to be played."""
    limit = job.battle.turn_limit
    return min(_MOST_TURNS, max(1, limit - job.played) if limit else PLAYTEST_TURN_LIMIT)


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
        numbers = range(job.played + 1, job.played + turns + 1)[bank * rows :][:rows]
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
        facts = _speed_facts(job, entry, turns[0] == job.played + 1)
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
            if entry.gone or turn < (ship.arrives or 0):
                drawing.line((x, box.y + row * (line + 1)), (x + 7, box.y + row * line), FINE)
    for line, turn in enumerate(turns):
        y = box.y + row * line
        drawing.rule(box.x, y, box.width, HAIR * 1.3 if line else MEDIUM * 0.8)
        drawing.centred(
            (box.x + _TURN_COLUMN / 2, y + row / 2), str(turn), Type("display", 9, inks.accent)
        )
    drawing.stroke(rectangle(box.x, top, box.width, box.bottom - top), MEDIUM)


def _speed_facts(job: Job, entry: Picked, with_last_speed: bool) -> str:
    ship, change = entry.ship, entry.vessel.class_number
    if entry.gone:
        return entry.fate
    most = present_values(entry.vessel, ship.damage, job.battle.rules).max_speed
    facts = f"hulk, −{change} a turn" if entry.fate else f"±{change} a turn, up to {most}"
    return f"was {ship.speed}; {facts}" if with_last_speed and (ship.at or ship.speed) else facts
