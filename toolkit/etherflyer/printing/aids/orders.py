"""A sheet for each player, and for no other eyes: his orders, arrivals, tracks and log."""

from collections.abc import Iterator
from functools import partial

from etherflyer.battle import briefing
from etherflyer.battle.ownership import model_note
from etherflyer.battle.present import Present
from etherflyer.battle.wording import ship_name, side_name
from etherflyer.files.templates import read_templates
from etherflyer.printing.aids.briefing import BODY, in_columns, keyed, prose, story_of
from etherflyer.printing.aids.logs import LOWEST_ROW, TALLEST_ROW, log
from etherflyer.printing.aids.score_sheet import score_sheet
from etherflyer.printing.aids.tracks import STRIKING, Panels, ways_to_set_out
from etherflyer.printing.art.house_note import house_note
from etherflyer.printing.art.ornament import captioned
from etherflyer.printing.canvas.direction import in_english
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.job import Job, Picked
from etherflyer.printing.sheets import Section, height_of, page_area, room_under_title, together
from etherflyer.words.figures import capital, listed
from etherflyer.words.templates import paragraphs

_SIZES = (11, 10, BODY.size, 8.7, 8.2)
# Larger type than the usual is for a sheet that has room for boxes of this size too.
_ROOMY = 7.5


def orders(job: Job) -> list[Section]:
    story = story_of(job := job.deployed())
    return [*players_sheets(job, story, with_tracks=True), score_sheet(job, story)]


def commands(job: Job) -> Iterator[list[Picked]]:
    """The vessels of each player. Those of a side that names no players are one command."""
    for fleet in job.fleets().values():
        by_player: dict[str | None, list[Picked]] = {}
        for entry in fleet:
            by_player.setdefault(entry.ship.player, []).append(entry)
        yield from by_player.values()


def players_sheets(job: Job, story: briefing.Briefing, with_tracks: bool) -> Iterator[Section]:
    for command in commands(job):
        player, side = command[0].ship.player, command[0].ship.side
        told = keyed(story, "orders", "enemies", side=side)
        title = told[0].heading if told else "Player’s Sheet"
        if player:
            title = ", ".join(filter(None, (player, side)))
        notes = (
            in_english(f"{ship_name(one.ship)}: {note}.")
            for one in command
            if (note := model_note(one.ship))
        )
        if models := tuple(notes):
            told.append(briefing.Section("models", "Your models", bullets=models))
        forces = [] if with_tracks else keyed(story, "forces", side=side)
        tables = [
            strip
            for section in (*_arrivals(job, command), *forces)
            for strip in prose(job.press, section, page_area(job).width, body=BODY.sized(8.7))
        ]
        tables += house_note(job.press, page_area(job).width, job.battle.rules)
        blocks = _fitted(job, command, told, tables, with_tracks)
        reader = player or capital(side_name(side))
        allies = dict.fromkeys(ship.player for ship in job.battle.fleet(side))
        others = listed([name for name in allies if name and name != player])
        line = in_english(
            f"{story.title} · {f'With {others} · ' * bool(others)}Keep this sheet from the enemy."
        )
        yield Section(title, line, blocks, f"for {reader} only", side=command[0].side)


def _arrivals(job: Job, command: list[Picked]) -> Iterator[briefing.Section]:
    if late := [each for entry in command if (each := Present(entry.ship)).to_come]:
        told = paragraphs(read_templates(job.options.templates).fill("arrivals", {}))
        heading, *text = told or ("",)
        columns, *rows = briefing.places(job.battle, late)
        yield briefing.Section("arrivals", heading, tuple(text), (), columns, tuple(rows))


def _fitted(
    job: Job,
    command: list[Picked],
    told: list[briefing.Section],
    tables: list[Drawing],
    with_tracks: bool,
) -> list[Drawing]:
    """The roomiest type, tracks and log that keep to one sheet; or else tracks on a second."""
    whole = room_under_title(job)
    title = captioned(job.press, page_area(job).width, "Damage", STRIKING)
    set_in = partial(in_columns, job, told, bool(command[0].ship.player))
    least = height_of(log(job, command, LOWEST_ROW))
    rows = max(1, round(height_of(log(job, command, LOWEST_ROW + 1)) - least))

    def log_with(spare: float) -> list[Drawing]:
        return log(job, command, min(TALLEST_ROW, LOWEST_ROW + max(0, spare - 0.1) / rows))

    def headed(panels: Panels) -> list[Drawing]:
        first, *rest = panels.drawn()
        return [together(job.press, [title, first]), *rest]

    ways = list(ways_to_set_out(job, command)) if with_tracks else []
    for size in _SIZES if ways else ():
        text = [*set_in(BODY.sized(size)), *tables]
        room = whole - height_of([*text, title]) - least
        for way in ways:
            if way.height() <= room and (size <= BODY.size or way.style.least_row >= _ROOMY):
                return [*text, *headed(way), *log_with(room - way.height())]
    text = [*set_in(BODY.sized(10)), *tables]
    blocks = [*text, *log_with(whole - height_of(text) - least)]
    if apart := next((way for way in ways if way.height() + title.height <= whole), None):
        return [*blocks, together(job.press, headed(apart))]
    return blocks + (headed(ways[-1]) if ways else [])
