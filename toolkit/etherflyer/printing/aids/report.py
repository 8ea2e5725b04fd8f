"""An account of a game, for the club's newsletter."""

from dataclasses import replace

from etherflyer.battle import briefing
from etherflyer.errors import InputError, remark
from etherflyer.files.templates import read_templates
from etherflyer.printing.account import Account
from etherflyer.printing.aids.briefing import BODY, prose, title_block
from etherflyer.printing.art.ornament import heading
from etherflyer.printing.canvas.direction import in_english
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.style import Type
from etherflyer.printing.canvas.typeset import paragraph, stack
from etherflyer.printing.job import Job
from etherflyer.printing.pictures.deployment_map import side_key
from etherflyer.printing.pictures.whole_game import numbered, score_chart, tracks_view
from etherflyer.printing.sheets import Section, height_of, page_area
from etherflyer.referee.game import play_battle

_COLUMN, _TALLEST_MAP, _CHART_HEIGHTS, _LONGEST_EVENT = 60, 150, (30, 52), 130
_KEY = (
    "A track starts at a broken outline, and a dot ends each turn. A hulk is crossed out, and a "
    "prize ringed."
)


def report(job: Job) -> list[Section]:
    if job.state is None:
        raise InputError(
            "A report tells a game, and no turn has been played here. Name a battle file that has "
            "the turns of one."
        )
    press, area, ruling = job.press, page_area(job), play_battle(job.battle, job.played)
    limit, account = job.battle.turn_limit, Account(ruling)
    if limit and not ruling.standing.ending and job.options.turn is None:
        remark(
            f"The game is not over, so the report tells it as far as turn {job.played} of {limit}."
        )
    opening = briefing.Section("situation", "", (in_english(account.summary()),))
    above = [
        title_block(job, job.title, account.headline()),
        *prose(press, opening, area.width, False, BODY.sized(10.5)),
    ]
    below = [] if job.battle.on_table else [_key(job)]
    for title, (heads, *rows) in (
        ("The score", account.scores()),
        ("The vessels", account.fates()),
    ):
        told = briefing.Section("", title, columns=heads, rows=tuple(rows))
        below += prose(press, told, area.width)
    for told in briefing.expansions(job.battle, read_templates(job.options.templates)):
        if told.key == "house-rules":
            below += prose(press, replace(told, paragraphs=()), area.width, body=BODY.sized(8.6))
    middle = _map_and_events(job, account, area.height - height_of([*above, *below]) - 0.1)
    return [Section("Report", job.title, [*above, middle, *below], "", headed=False)]


def _key(job: Job) -> Drawing:
    width = page_area(job).width
    key = Drawing(job.press, width)
    y = stack(key, 0, 1.5, [side_key(job.press, job.battle, width)])
    key.text(width / 2, y + 2, _KEY, Type("italic", 8), "centre")
    if job.battle.terrain:
        y += 3.5
        key.text(width / 2, y + 2, "The terrain is our own expansion.", Type("italic", 8), "centre")
    key.height = y + 3.5
    return key


def _map_and_events(job: Job, account: Account, room: float) -> Drawing:
    press, width, events = job.press, page_area(job).width, account.turning_points()
    middle, x = Drawing(press, width), width - _COLUMN
    y = heading(middle, x, -0.6, _COLUMN, "Turning points") + 0.4
    for number, event in enumerate(events, 1):
        numbered(middle, (x + 2.2, y + 2.2), number)
        words = in_english(event.words[:_LONGEST_EVENT]) + "…" * (len(event.words) > _LONGEST_EVENT)
        end = paragraph(
            middle, x + 5.6, y, _COLUMN - 5.6, words, BODY.sized(8.6), f"Turn {event.turn}."
        )
        y = max(end, y + 4.2) + 0.8
    if not events:
        y = paragraph(middle, x, y, _COLUMN, "Nothing befell any vessel.", BODY)
    if job.battle.on_table:  # there are no tracks to draw
        top, middle.height = heading(middle, 0, -0.6, x - 6, "Turn by turn"), max(y, 70) + 3
        middle.place(score_chart(press, account.standings, x - 6, middle.height - top - 3), 0, top)
        return middle
    y = heading(middle, x, y + 1, _COLUMN, "Turn by turn")
    least, most = _CHART_HEIGHTS
    # If the list of vessels must run on to a second sheet, the map may as well be large.
    middle.height = max(y + least, min(room, _TALLEST_MAP) if room >= y + least else _TALLEST_MAP)
    middle.place(score_chart(press, account.standings, _COLUMN, min(most, middle.height - y)), x, y)
    marks = [event.at for event in events]
    middle.place(tracks_view(press, account.ruling, marks, x - 4, middle.height))
    return middle
