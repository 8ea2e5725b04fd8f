"""A player's log: of speeds alone, as the article has it, or with plots for a game by post."""

import math
from collections.abc import Iterator, Sequence
from typing import TypeVar

from etherflyer.printing.art.ornament import captioned
from etherflyer.printing.art.turn_track import turn_track
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, polyline, rectangle
from etherflyer.printing.canvas.style import FINE, HAIR, MEDIUM, READABLE, Type
from etherflyer.printing.canvas.typeset import fit
from etherflyer.printing.job import Job, Picked
from etherflyer.printing.sheets import page_area, together
from etherflyer.rules.damage import present_values
from etherflyer.rules.speed import acceleration_of

Some = TypeVar("Some", range, list[Picked])

LOWEST_ROW, TALLEST_ROW = 7, 13
_MOST_TURNS, _TURNS_ABREAST, _VESSELS_DEEP, _PLOTS_ABREAST = 24, 16, 12, 6
_NAMES, _BEFORE, _TRACK, _TURN_COLUMN, _SPEED = 46, 10, 8, 9, 8
_SPEEDS = "Write every speed in secret; when all are written, read them out."
_PLOTS = "Write each speed in its box, and the two phases’ moves beside it."


def log(job: Job, command: list[Picked], row: float) -> list[Drawing]:
    turns, width = job.turns_left[:_MOST_TURNS], page_area(job).width
    if job.options.by_post:
        title = captioned(job.press, width, "Speeds and plots", _PLOTS)
        parts = _in_parts(command, _PLOTS_ABREAST)
        blocks = [_plots(job, part, turns, min(row + 1, 192 / len(turns))) for part in parts]
    else:
        forts = " A fort’s is always 0." * any(entry.ship.fort for entry in command)
        title = captioned(job.press, width, "Speed log", _SPEEDS + forts)
        command = [entry for entry in command if not entry.ship.fort] or command
        blocks = [
            _speeds(job, part, bank, row)
            for part in _in_parts(command, _VESSELS_DEEP)
            for bank in _in_parts(turns, _TURNS_ABREAST)
        ]
    return [together(job.press, [title, blocks[0]]), *blocks[1:]]


def _in_parts(whole: Some, most: int) -> Iterator[Some]:
    each = math.ceil(len(whole) / math.ceil(len(whole) / most))
    return (whole[start : start + each] for start in range(0, len(whole), each))


def _speeds(job: Job, command: Sequence[Picked], turns: range, row: float) -> Drawing:
    """A row for each vessel, under a turn track."""
    width, inks = page_area(job).width, job.press.inks
    grid, left = Drawing(job.press, width, _TRACK + row * len(command) + 2), _NAMES + _BEFORE
    bottom, across = grid.height - 2, (width - left) / len(turns)
    grid.fill(rectangle(0, 0, left, _TRACK) + rectangle(_NAMES, 0, _BEFORE, bottom), inks.cream)
    grid.text(1.5, 5.4, "Turn", Type("display", 10, inks.accent))
    grid.centred((_NAMES + _BEFORE / 2, _TRACK / 2), "before", Type("bold", READABLE, inks.accent))
    track = Box(left, 0, width - left, _TRACK)
    turn_track(grid, track, turns, job.battle.turn_limit, _arrivals(command))
    for number, entry in enumerate(command):
        y, ship = _TRACK + number * row, entry.ship
        grid.rule(0, y, width, HAIR * 1.3 if number else MEDIUM)
        middle, room = y + row / 2, _NAMES - 2.5
        grid.text(1.5, middle - 0.4, f"{ship.id} {ship.name}", Type("bold", 8.5), room=room)
        grid.text(1.5, middle + 2.4, _limits(job, entry), Type("italic", 7.3), room=room)
        if turns[0] == job.played + 1 and (ship.at or ship.speed) and not entry.gone:
            grid.centred((_NAMES + _BEFORE / 2, middle), str(ship.speed), Type("bold", 11))
        for place, turn in enumerate(turns):
            _mark_cell(grid, Box(left + place * across, y, across, row), entry, turn)
    for x in (_NAMES, *(left + across * n for n in range(len(turns)))):
        grid.line((x, _TRACK * (x > left)), (x, bottom), HAIR * 1.3)
    grid.stroke(rectangle(0, 0, width, bottom), MEDIUM)
    return grid


def _plots(job: Job, command: Sequence[Picked], turns: range, row: float) -> Drawing:
    """A row for each turn."""
    width, inks, top = page_area(job).width, job.press.inks, 16
    grid = Drawing(job.press, width)
    bottom, column = top + row * len(turns), (width - _TURN_COLUMN) / len(command)
    grid.height, heads = bottom + 2, Type("italic", READABLE, inks.accent)
    grid.fill(rectangle(0, 0, width, top), inks.cream)
    grid.text(_TURN_COLUMN / 2, top - 1, "turn", heads, "centre")
    for number, entry in enumerate(command):
        x, ship = _TURN_COLUMN + number * column, entry.ship
        fit(grid, Box(x + 0.8, 0.4, column - 1.6, 6), f"{ship.id} {ship.name}", Type("bold", 8.5))
        was = f"was {ship.speed}" * bool((ship.at or ship.speed) and not entry.gone)
        for y, words in ((8.9, _limits(job, entry)), (11.8, was)):
            grid.text(x + column / 2, y, words, Type("italic", READABLE), "centre", column - 1.6)
        grid.fill(rectangle(x, top, _SPEED, bottom - top), inks.cream)
        phase = (column - _SPEED) / 2
        for words, at in (("speed", -_SPEED / 2), ("first", phase / 2), ("second", phase * 1.5)):
            grid.text(x + _SPEED + at, top - 1, words, heads, "centre")
        grid.line((x, 0), (x, bottom), MEDIUM * 0.8)
        for at, dash in ((x + _SPEED, ()), (x + _SPEED + phase, (0.3, 0.7))):
            grid.line((at, top), (at, bottom), HAIR, inks.brass, dash)
        for line, turn in enumerate(turns):
            _mark_cell(grid, Box(x, top + row * line, _SPEED, row), entry, turn)
    for line, turn in enumerate(turns):
        cell = Box(0, top + row * line, _TURN_COLUMN, row)
        turn_track(grid, cell, range(turn, turn + 1), job.battle.turn_limit, _arrivals(command))
        grid.rule(0, cell.y, width, HAIR * 1.3 if line else MEDIUM)
    grid.stroke(rectangle(0, 0, width, bottom), MEDIUM)
    return grid


def _arrivals(command: Sequence[Picked]) -> set[int]:
    return {turn for entry in command if (turn := entry.ship.arrives or 0) > 1}


def _mark_cell(grid: Drawing, cell: Box, entry: Picked, turn: int) -> None:
    """Strike out a turn in which a vessel has no speed, and frame that of its arrival."""
    if entry.gone or turn < (entry.ship.arrives or 0):
        grid.stroke(polyline((cell.x, cell.bottom), (cell.right, cell.y)), FINE)
    elif entry.ship.fort:
        grid.centred(cell.centre, "0", Type("text", 9, grid.inks.brass))
    elif turn in _arrivals([entry]):
        grid.stroke(rectangle(*cell.inset(0.6)), 0.5, grid.inks.accent)


def _limits(job: Job, entry: Picked) -> str:
    change = acceleration_of(entry.vessel.class_number, job.battle.rules)
    if entry.gone:
        return entry.fate
    if entry.ship.fort:
        return "a fort: always speed 0"
    most = present_values(entry.vessel, entry.ship.damage, job.battle.rules).max_speed
    return f"hulk, −{change} a turn" if entry.fate else f"±{change} a turn, up to {most}"
