"""The pack: everything that an evening needs, in one file."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from etherflyer.battle import briefing
from etherflyer.battle.fingerprint import current_balance
from etherflyer.battle.present import as_they_stand
from etherflyer.errors import InputError, option, within
from etherflyer.printing import sheets
from etherflyer.printing.aids.briefing import keyed, prose, story_of, two_abreast
from etherflyer.printing.aids.counters import order_of_movement, vessel_counters
from etherflyer.printing.aids.orders import players_sheets
from etherflyer.printing.aids.score_sheet import score_sheet
from etherflyer.printing.aids.terrain import terrain
from etherflyer.printing.aids.title_page import contents_room, fill_contents, title_page
from etherflyer.printing.job import Job, check_characters
from etherflyer.printing.options import PACK_PARTS
from etherflyer.printing.pictures.deployment_map import deployment_drawing
from etherflyer.printing.sheets import Layout, Section, height_of, page_area

_SMALLEST_MAP, _LARGEST_MAP = 100, 180


def lay_out_pack(job: Job, layout: Layout, aid: Callable[[str, Job], list[Section]]) -> None:
    """`aid` makes the sections of an aid that is the same in the pack as on its own."""
    picked = job.options.sides or job.options.ships or job.options.players
    common = ("briefing", "map", "reference", "gauges", "terrain")
    parts = job.options.parts or [part for part in PACK_PARTS if not (picked and part in common)]
    story = briefing.Briefing(job.title, "", ())
    if {"briefing", "map", "orders"} & set(parts):
        job = job.deployed()
        if "map" in parts and not job.standard:
            # The list of places names every ship, picked or not.
            check_characters(job.battle.ships, job.press)
            _check_room(job)
        story = story_of(job)
    sections: list[Section] = []
    fillers: list[Section] = []  # these go wherever the others leave room
    for part in (part for part in PACK_PARTS[1:] if part in parts):
        if part == "map":
            set_up = list(_set_up(job, story))
            sections, fillers = sections + set_up[:1], set_up[1:]
        elif part == "orders":
            sections += [*players_sheets(job, story, "tracks" in parts), score_sheet(job, story)]
        elif part == "counters":
            sections += _counters(job)
        elif part != "terrain" and (part != "tracks" or "orders" not in parts):
            sections += aid(part, job)
    sections += fillers
    cut_outs = "terrain" in parts and bool(job.battle.terrain or parts == ("terrain",))
    if "briefing" in parts:
        sections += _statistics(job, story)
        contents = contents_room(job, len(sections) + 1 + cut_outs)
        sections.insert(0, title_page(job, story, contents))
    if not (sections or cut_outs):
        raise InputError("The standard vessels have no map. Name a battle file.")
    placed = [(layout.add(section), section) for section in sections]
    if cut_outs:  # last, so that they fill whatever room the others leave
        sections = terrain(job, layout.room_to_follow(sheets.CUT_UP))
        numbers = [number for section in sections for number in layout.add(section)]
        placed.append((range(min(numbers), max(numbers) + 1), sections[0]))
    if "briefing" in parts:
        fill_contents(contents, sorted(placed, key=lambda pair: pair[0].start))


def _counters(job: Job) -> Iterator[Section]:
    """A vessel that is somebody's model needs no counter, unless counters are asked for."""
    asked = job.options.all_counters or "counters" in job.options.parts
    if wanted := tuple(entry for entry in job.entries if asked or not entry.ship.owner):
        yield vessel_counters(replace(job, entries=wanted))
    yield order_of_movement(job)


def _check_room(job: Job) -> None:
    """Bases that are larger than the file's may not fit where its ships stand."""
    if job.options.base_mm or job.options.rules:
        from etherflyer.referee.game import refuse_overlaps  # slow to load

        ships = (each.ship for each in as_they_stand(job.battle, job.state) if not each.gone)
        with within(option("base_mm" if job.options.base_mm else "rules")):
            refuse_overlaps(replace(job.battle, ships=tuple(ships)))


def _set_up(job: Job, story: briefing.Briefing) -> Iterator[Section]:
    width = page_area(job).width
    for section in keyed(story, "set-up"):
        text = prose(job.press, section, width, headed=False)
        room = sheets.room_under_title(job) - height_of(text) - 2
        pieces = [(told, two_abreast(job.press, told, width)) for told in keyed(story, "pieces")]
        if pieces and room - height_of(pieces[0][1]) >= _SMALLEST_MAP:
            _, strips = pieces.pop()
            text, room = text + strips, room - height_of(strips)
        if room < _SMALLEST_MAP:
            # The list of places runs on to another sheet, and leaves the map legible.
            room = _LARGEST_MAP
        chart = deployment_drawing(
            job.press, job.battle, width, room, job.state, job.options.secrets
        )
        chart.height += 2
        blocks, advice = (
            [chart, *text],
            "for an umpire only" if job.options.secrets else "for all; set the table from it",
        )
        yield Section(section.heading, story.title, blocks, advice, shares=sheets.UMPIRES)
        for told, _ in pieces:  # there was no room under the map
            strips = two_abreast(job.press, replace(told, paragraphs=()), width, headed=False)
            line, shares = " ".join(told.paragraphs), sheets.UMPIRES + sheets.CUT_UP
            yield Section(told.heading, line, strips, "for all; goes with the map", shares=shares)


def _statistics(job: Job, story: briefing.Briefing) -> Iterator[Section]:
    """They go wherever a shared sheet has room."""
    for section in keyed(story, "balance") if current_balance(job.battle) else ():
        text = prose(job.press, section, page_area(job).width, headed=False)
        line, advice = "For the organiser; it need not be read out.", "for the organiser"
        yield Section(section.heading, line, text, advice, shares=sheets.UMPIRES + sheets.CUT_UP)
