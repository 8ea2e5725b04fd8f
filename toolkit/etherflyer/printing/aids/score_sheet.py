"""The score sheet, which is ticked and added up. It is filled in as far as the game has gone."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from etherflyer.battle import briefing
from etherflyer.battle.model import Side
from etherflyer.battle.score import standing
from etherflyer.battle.wording import side_name
from etherflyer.printing.aids.briefing import BODY, in_columns, keyed
from etherflyer.printing.aids.score_panels import LEAST_BOX, SUM, Setting
from etherflyer.printing.art.ornament import captioned, emblem
from etherflyer.printing.art.turn_track import turn_track
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, rectangle
from etherflyer.printing.canvas.style import HAIR, MEDIUM, WHITE, Type
from etherflyer.printing.canvas.typeset import fit
from etherflyer.printing.job import Job
from etherflyer.printing.sheets import Section, height_of, page_area, room_under_title, together
from etherflyer.printing.tallies import Line, Tallies
from etherflyer.words.figures import capital, figure

_HOW = (
    "Tick from the left as you play. A run is worth its last ticked box: write the sum of a row’s "
    "runs at its end, and add up."
)
_BOXES = (9, 8.5, 8, 7.5, 7, 6.5, 6, 5.5, 5, LEAST_BOX)
_HEAD, _FOOT, _APART, _MOST_AIR, _NOTE_LINE = 6.5, 8, 2.5, 4, 7
_TURNS_ABREAST, _TURN_ROW = 20, 10
# Past these, nobody would tick.
_MOST_RUNS, _MOST_BOXES = 60, 1_500

Panel = tuple[int, Side, list[Line]]


def score_sheet(job: Job, story: briefing.Briefing) -> Section:
    panels, whole = _panels(job), room_under_title(job) - 0.1
    track, rules = (
        list(_turn_track(job)),
        in_columns(job, keyed(story, "victory"), body=BODY.sized(8.3)),
    )
    # The first sheet has the turn track and how the game is won.
    paged = partial(_pages, panels, whole - height_of([*track, *rules]), whole)
    setting = min(
        _settings(job, panels), key=lambda one: sum(1 + (spare < 0) for _, spare in paged(one))
    )
    blocks = []
    for number, (page, spare) in enumerate(paged(setting)):
        rows = sum(len(setting.rows(line)) for _, _, lines in page for line in lines)
        air = max(0, min(_MOST_AIR, spare / max(1, rows)))
        drawn = [strip for one in page for strip in _panel(job, setting._replace(air=air), one)]
        blocks += drawn if number else [*track, *drawn, *rules]
        if (spare := spare - air * rows) > 2 * _NOTE_LINE:
            blocks.append(_notes(job, spare))
    return Section("Score Sheet", _HOW, blocks, "for all; keep it by the table")


def _pages(
    panels: Sequence[Panel], first: float, others: float, setting: Setting
) -> list[tuple[list[Panel], float]]:
    """The panels of each sheet, and the room that they leave on it."""
    pages: list[tuple[list[Panel], float]] = [([], first)]
    for panel in panels:
        height = _HEAD + _FOOT + _APART + sum(map(setting.height, panel[2]))
        if pages[-1][0] and height > pages[-1][1]:
            pages.append(([], others))
        pages[-1] = [*pages[-1][0], panel], pages[-1][1] - height
    return pages


def _panels(job: Job) -> list[Panel]:
    tallies, sides = Tallies(job.battle, job.state), list(job.battle.sides)
    if len(sides) == 1:
        # A lone fleet's opponent is not known, but what he can score from it is.
        sides.append(Side(f"The enemy of {side_name(sides[0].name)}"))
    panels = [(number, side, list(tallies.of(side.name))) for number, side in enumerate(sides)]
    return [panel for panel in panels if panel[2] or len(job.battle.sides) > 1]


def _settings(job: Job, panels: Sequence[Panel]) -> Iterator[Setting]:
    """From large boxes and a named run for each vessel, down to neither."""
    tallies = [
        tally for *_, own in panels for line in own if line.kind != "rout" for tally in line.tallies
    ]
    closest = Setting(
        job.press, job.battle.rules, page_area(job).width, _BOXES[-1], merged=True, named=()
    )
    if sum(tally.most for tally in tallies) > _MOST_BOXES:
        yield closest._replace(box=6, ticked=False)
        return
    if len(panels) < 3 and len(tallies) <= _MOST_RUNS:
        for named in ({entry.ship.id for entry in job.entries}, set()):
            yield from (closest._replace(box=box, merged=False, named=named) for box in _BOXES[:-2])
    yield from (closest._replace(box=box) for box in _BOXES)


def _turn_track(job: Job) -> Iterator[Drawing]:
    width, turns = page_area(job).width, range(1, (job.battle.turn_limit or job.turns_left[-1]) + 1)
    arrivals = {ship.arrives or 0 for ship in job.battle.ships if job.options.secrets} - {1}
    yield captioned(job.press, width, "Turn track", "Strike off each turn as it ends.")
    abreast = math.ceil(len(turns) / math.ceil(len(turns) / _TURNS_ABREAST))
    for start in range(0, len(turns), abreast):
        part = turns[start : start + abreast]
        row = Drawing(job.press, width, _TURN_ROW + _APART * (part[-1] == turns[-1]))
        box = Box(0, 0, width * len(part) / abreast, _TURN_ROW)
        turn_track(row, box, part, job.battle.turn_limit, arrivals, job.played)
        yield row


def _panel(job: Job, setting: Setting, panel: Panel) -> list[Drawing]:
    (number, side, lines), press, width = panel, job.press, setting.width
    colour = press.side_ink(number)
    head = Drawing(press, width, _HEAD)
    head.shape(rectangle(0, 0, width, _HEAD), press.inks.cream, MEDIUM, colour)
    head.place(emblem(press, number), 3.8, _HEAD / 2, 2.4)
    name = capital(side_name(side.name))
    fit(head, Box(7.6, 0.5, width / 2, _HEAD - 1), name, Type("display", 12, colour), "left")
    head.text(width - SUM - 2, 4.3, "starts with", Type("italic", 8.5), "right")
    head.shape(rectangle(width - SUM, 0, SUM, _HEAD), WHITE, MEDIUM, colour)
    head.centred((width - SUM / 2, _HEAD / 2), figure(side.handicap), Type("bold", 10), SUM - 1)
    foot = Drawing(press, width, _FOOT + _APART)
    foot.rule(0, 0, width, MEDIUM, colour)
    foot.text(width - SUM - 2, 5.5, "Total VP", Type("display", 11, colour), "right")
    foot.shape(rectangle(width - SUM, 0, SUM, _FOOT), WHITE, 2 * MEDIUM, colour)
    if job.state and side.name in job.battle.side_numbers:
        so_far = figure(standing(job.battle, job.state).score[side.name])
        foot.text(1.5, 5, f"The total after turn {job.played} was {so_far}.", Type("italic", 8.5))
    strips = [head, *(strip for line in lines for strip in setting.drawn(line)), foot]
    # A side's panel is parted only if it is too long for any sheet.
    return [together(press, strips)] if height_of(strips) < room_under_title(job) else strips


def _notes(job: Job, height: float) -> Drawing:
    width = page_area(job).width
    notes = captioned(job.press, width, "Notes", "Who won, and how, for the club’s records.")
    lines = int((height - notes.height) / _NOTE_LINE)
    for n in range(1, lines + 1):
        notes.rule(
            0, notes.height + n * (height - notes.height) / lines, width, HAIR, notes.inks.brass
        )
    notes.height = height
    return notes
