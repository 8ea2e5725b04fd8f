"""The pack: everything that an evening needs, in one file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from etherflyer.battle import briefing
from etherflyer.battle.deployment import deployed
from etherflyer.battle.present import as_they_stand
from etherflyer.errors import InputError, option, within
from etherflyer.files.templates import read_templates
from etherflyer.printing import sheets
from etherflyer.printing.aids import orders
from etherflyer.printing.aids.briefing import (
    BODY,
    GUTTER,
    frontispiece,
    gap,
    in_columns,
    prose,
    title_block,
)
from etherflyer.printing.aids.score_sheet import score_sheet
from etherflyer.printing.aids.tracks import record_sheet
from etherflyer.printing.art.ornament import heading
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box
from etherflyer.printing.canvas.style import Type
from etherflyer.printing.canvas.typeset import fit, paragraph
from etherflyer.printing.job import Job, Picked, check_characters
from etherflyer.printing.options import PACK_PARTS
from etherflyer.printing.pictures.deployment_map import deployment_drawing
from etherflyer.printing.sheets import Layout, Section, height_of, page_area

_LINE, _LISTED = 3.9, 24
_PLATE_HEIGHTS = (30, 88)
_ORDERS_SIZES = (BODY.size, 8.8, 8.3)
_SMALLEST_MAP, _LARGEST_MAP = 115, 180
_PRINTING = (
    "Print on one side, at actual size and never “fit to page”; then check a 100 mm bar with a "
    "ruler. Thin card is best for what is cut out. You will also need pencils and six-sided dice."
)
_NO_BATTLE = briefing.Briefing(
    "The Standard Vessels", "Five classes of warship, and five civilians", ()
)


def lay_out_pack(job: Job, layout: Layout, aid: Callable[[str, Job], list[Section]]) -> None:
    """`aid` makes the sections of an aid that is the same in the pack as on its own."""
    picked = job.options.sides or job.options.ships
    common = ("briefing", "map", "reference", "gauges")
    parts = job.options.parts or [part for part in PACK_PARTS if not (picked and part in common)]
    story = _NO_BATTLE
    if not job.standard and {"briefing", "map", "orders"} & set(parts):
        job = _deployed(job)
        if "map" in parts:
            # The list of places names every ship, picked or not.
            check_characters(job.battle.ships, job.press)
            _check_room(job)
        story = briefing.briefing(job.battle, read_templates(job.options.templates), job.state)
    sections: list[Section] = []
    last = []
    for part in (part for part in PACK_PARTS[1:] if part in parts):
        if part == "map":
            sections += _set_up(job, story)
        elif part == "orders":
            *own, spare_logs = _orders(job, story, "tracks" in parts)
            sections += own
            last = [spare_logs] * bool(spare_logs.blocks) + [score_sheet(job)]
        else:
            sections += aid(part, job)
    sections += last
    contents = Drawing(job.press, page_area(job).width, _contents_height(len(sections) + 1))
    if "briefing" in parts:
        sections.insert(0, _title_page(job, story, contents))
    if not sections:
        raise InputError("The standard vessels have no map. Name a battle file.")
    placed = [(layout.add(section), section) for section in sections]
    _fill_contents(contents, sorted(placed, key=lambda pair: pair[0].start))


def _deployed(job: Job) -> Job:
    if job.state:
        return job
    battle = deployed(job.battle)
    ships = {ship.id: ship for ship in battle.ships}
    entries = tuple(entry._replace(ship=ships[entry.ship.id]) for entry in job.entries)
    return replace(job, battle=battle, entries=entries)


def _check_room(job: Job) -> None:
    """Bases that are larger than the file's may not fit where its ships stand."""
    if job.options.base_mm or job.options.rules:
        from etherflyer.referee.game import refuse_overlaps  # slow to load

        ships = (each.ship for each in as_they_stand(job.battle, job.state) if not each.gone)
        with within(option("base_mm" if job.options.base_mm else "rules")):
            refuse_overlaps(replace(job.battle, ships=tuple(ships)))


def _keyed(story: briefing.Briefing, *keys: str, side: str | None = None) -> list[briefing.Section]:
    return [section for section in story.sections if section.key in keys and section.side == side]


def _title_page(job: Job, story: briefing.Briefing, contents: Drawing) -> Section:
    title = title_block(job, story.title, story.summary)
    told = _keyed(story, "situation", "standing", "victory", "length", "balance")
    for size in (11.5, 10.8, 10, BODY.size):
        text = in_columns(job, told, body=BODY.sized(size))
        spare = page_area(job).height - height_of([title, *text, contents])
        if spare >= _PLATE_HEIGHTS[1] - 10:
            break
    plate = [frontispiece(job, min(spare, _PLATE_HEIGHTS[1]))] * (spare >= _PLATE_HEIGHTS[0])
    air = gap(job.press, max(0, min(14, spare - height_of(plate))))
    blocks = [title, *plate, *text, air, contents]
    name, advice = ("Briefing", "read aloud") if told else ("Contents", "this sheet")
    return Section(name, story.title, blocks, advice, headed=False)


def _contents_height(entries: int) -> float:
    return 15.5 + _LINE * -(-min(entries, _LISTED) // 2)


def _fill_contents(drawing: Drawing, placed: Sequence[tuple[range, Section]]) -> None:
    spans = ("–".join(map(str, dict.fromkeys((one[0], one[-1])))) for one, _ in placed)
    lines = [(span, one.title, one.advice) for span, (_, one) in zip(spans, placed, strict=True)]
    if len(lines) > _LISTED:
        lines[_LISTED - 1 :] = [
            (f"{placed[_LISTED - 1][0].start}–", "The rest", "see the bookmarks")
        ]
    top = heading(drawing, 0, 0.6, drawing.width, "What to print and cut")
    across, depth = (drawing.width - GUTTER) / 2, -(-len(lines) // 2)
    for number, (span, title, advice) in enumerate(lines):
        x, y = (across + GUTTER) * (number // depth), top + _LINE * (number % depth)
        drawing.text(x + 6, y + 2.9, span, Type("bold", 8.5, drawing.inks.accent), "right", 6.4)
        note = Type("italic", 7.8)
        used = drawing.text(x + across, y + 2.9, advice, note, "right")
        room = min(across - used - 10, drawing.press.width(title, Type("text", 8.5)))
        fit(drawing, Box(x + 8, y, room, _LINE), title, Type("text", 8.5), "left")
        dots = (x + 9 + room, y + 2.9), (x + across - used - 1, y + 2.9)
        drawing.line(*dots, 0.2, drawing.inks.brass, (0.2, 0.9))
    paragraph(drawing, 0, top + _LINE * depth + 1.2, drawing.width, _PRINTING, Type("italic", 8.3))


def _set_up(job: Job, story: briefing.Briefing) -> Iterator[Section]:
    width = page_area(job).width
    for section in _keyed(story, "set-up"):
        text = prose(job.press, section, width, headed=False)
        room = sheets.room_under_title(job) - height_of(text) - 2
        if room < _SMALLEST_MAP:
            # The list of places runs on to another sheet, and leaves the map legible.
            room = _LARGEST_MAP
        chart = deployment_drawing(job.press, job.battle, width, room, job.state)
        chart.height += 2
        blocks, advice = [chart, *text], "set the table from it"
        yield Section(section.heading, story.title, blocks, advice, shares=sheets.UMPIRES)


def _orders(job: Job, story: briefing.Briefing, with_tracks: bool) -> Iterator[Section]:
    """A sheet for each side, with the logs that fit on it; and last, the logs that did not."""
    spare_logs = []
    for side, fleet in job.fleets().items():
        commands = orders.commands_of(fleet)
        told = _keyed(story, "orders", side=fleet[0].ship.side)
        if not told:
            half = sheets.room_under_title(job) / 2
            spare_logs += [orders.log(job, each, half) for each in commands]
            continue
        least = [orders.least_log_height(job, command) for command in commands]
        blocks, room = _above_the_logs(job, story, fleet, least, with_tracks)
        more = max(0, room - sum(least)) / len(commands)
        for command, height in zip(commands, least, strict=True):
            log = orders.log(job, command, height + more)
            if log.height <= room:
                blocks.append(log)
                room -= log.height
            else:
                spare_logs.append(log)
        advice, shares = "hand to that side", (f"side {side}",)
        yield Section(told[0].heading, story.title, blocks, advice, side=side, shares=shares)
    yield orders.log_section(spare_logs)


def _above_the_logs(
    job: Job, story: briefing.Briefing, fleet: list[Picked], logs: list[float], with_tracks: bool
) -> tuple[list[Drawing], float]:
    """A side's orders and forces, and the room on their sheet that its logs may have."""
    name, width = fleet[0].ship.side, page_area(job).width
    told, whole = _keyed(story, "orders", "enemies", side=name), sheets.room_under_title(job)
    # Smaller type is worth its while only if it lets a log on to the sheet.
    settings = (in_columns(job, told, False, BODY.sized(size)) for size in _ORDERS_SIZES)
    with_a_log = (each for each in settings if height_of(each) + logs[0] <= whole)
    blocks = next(with_a_log, None) or in_columns(job, told, False)
    room = whole - height_of(blocks)
    forces = [
        strip
        for section in _keyed(story, "forces", side=name)
        for strip in prose(job.press, section, width)
    ]
    # The record sheet repeats the list of forces, so the list gives way to another log.
    makes_room = any(room - height_of(forces) < end <= room for end in accumulate(logs))
    if not (with_tracks and makes_room):
        blocks += forces
        room -= height_of(forces)
    if with_tracks and len(fleet) <= 2:
        # A small fleet's record can follow on here, and its player then has one sheet.
        record = sheets.SUBHEAD + height_of(record_sheet(job, fleet).blocks)
        if record + sum(logs) <= room:
            room -= record
    return blocks, room
