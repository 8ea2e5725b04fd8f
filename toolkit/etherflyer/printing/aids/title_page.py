"""The pack's first sheet: what is read aloud, and who gets each of the others."""

from collections.abc import Sequence

from etherflyer.battle import briefing
from etherflyer.battle.ownership import model_note
from etherflyer.battle.wording import ship_name, side_name
from etherflyer.printing.aids.briefing import (
    BODY,
    GUTTER,
    frontispiece,
    gap,
    in_columns,
    keyed,
    prose,
    title_block,
)
from etherflyer.printing.aids.orders import commands
from etherflyer.printing.art.ornament import captioned, heading
from etherflyer.printing.canvas.direction import as_prose, in_english
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.style import Type
from etherflyer.printing.canvas.typeset import LEADING, paragraph, wrap
from etherflyer.printing.job import Job
from etherflyer.printing.sheets import Section, height_of, page_area
from etherflyer.words.figures import listed

_LINE, _LISTED = 4.2, 60
_PLATE_HEIGHTS = (30, 65, 112)  # the least, what is worth smaller type, and the most
_PRINTING = (
    "Print on one side, at actual size and never “fit to page”; then check a 100 mm bar with a "
    "ruler. Hand out the players’ sheets unread. Thin card is best for what is cut out. You will "
    "also need a tape in centimetres, pencils and six-sided dice."
)


def title_page(job: Job, story: briefing.Briefing, contents: Drawing) -> Section:
    press, area = job.press, page_area(job)
    title, told = (
        title_block(job, story.title, story.summary),
        keyed(story, "situation", "standing"),
    )
    lines = [*(text for one in keyed(story, "length") for text in one.paragraphs), story.fairness]
    lines.append(_beyond_the_article(job, story))
    rest = [_centred(job, lines), *_commands(job)]
    for size in (13, 12, 11, 10, BODY.size):
        text = [
            strip for one in told for strip in prose(press, one, area.width, body=BODY.sized(size))
        ]
        spare = area.height - height_of([title, *text, *rest, contents])
        if spare >= _PLATE_HEIGHTS[1]:
            break
    plate = [frontispiece(job, min(spare, _PLATE_HEIGHTS[2]))] * (spare >= _PLATE_HEIGHTS[0])
    air = gap(press, max(0, min(14, (spare - height_of(plate)) / 3 - 0.01)))
    blocks = [title, *plate, air, *text, air, *rest, air, contents]
    name, advice = ("Briefing", "read it aloud") if told else ("Contents", "this sheet")
    return Section(name, story.title, blocks, advice, headed=False)


def _beyond_the_article(job: Job, story: briefing.Briefing) -> str:
    names = {"house-rules": "house rules", "terrain": "our own rules for terrain"}
    if not (used := listed([name for key, name in names.items() if keyed(story, key)])):
        return ""
    notes = " No playtest allows for the club’s notes there." * bool(job.battle.rules.notes)
    return f"This game has {used}, which are given with The Rules in Brief.{notes}"


def _centred(job: Job, lines: Sequence[str]) -> Drawing:
    width, style = page_area(job).width, Type("italic", 9.5)
    drawing = Drawing(job.press, width)
    for line in filter(None, lines):
        for part in wrap(job.press, as_prose(line), style, width):
            drawing.text(width / 2, drawing.height + style.em, part, style, "centre")
            drawing.height += style.em * LEADING
    drawing.height += 2.5
    return drawing


def _commands(job: Job) -> list[Drawing]:
    """Who plays what, and with whose models, if the battle says."""
    if not any(entry.ship.player or model_note(entry.ship) for entry in job.entries):
        return []
    lines = []
    for command in commands(job):
        ships = [entry.ship for entry in command]
        who = ", ".join(filter(None, (ships[0].player, side_name(ships[0].side))))
        words = [f"{who}: {listed([*map(ship_name, ships)])}."]
        for note in filter(None, dict.fromkeys(map(model_note, ships))):
            ids = [ship.id for ship in ships if model_note(ship) == note]
            words.append(f"{listed(ids)} {'is' if len(ids) == 1 else 'are'} {note}.")
        lines.append(in_english(" ".join(words)))
    title = captioned(job.press, page_area(job).width, "Who commands what", "")
    return [
        title,
        *in_columns(job, [briefing.Section("commands", "", bullets=tuple(lines))], False),
    ]


def contents_room(job: Job, entries: int) -> Drawing:
    """A blank, to be filled once every section has its sheet."""
    return Drawing(job.press, page_area(job).width, 15.5 + _LINE * -(-min(entries, _LISTED) // 2))


def fill_contents(drawing: Drawing, placed: Sequence[tuple[range, Section]]) -> None:
    spans = ("–".join(map(str, dict.fromkeys((one[0], one[-1])))) for one, _ in placed)
    lines = [(span, one.title, one.advice) for span, (_, one) in zip(spans, placed, strict=True)]
    if len(lines) > _LISTED:
        lines[_LISTED - 1 :] = [
            (f"{placed[_LISTED - 1][0].start}–", "The rest", "see the bookmarks")
        ]
    top = heading(drawing, 0, 0.6, drawing.width, "Who gets which sheet")
    across, depth = (drawing.width - GUTTER) / 2, -(-len(lines) // 2)
    for number, (span, title, advice) in enumerate(lines):
        x, y = (across + GUTTER) * (number // depth), top + _LINE * (number % depth) + 3
        drawing.text(x + 8, y, span, Type("bold", 8.5, drawing.inks.accent), "right")
        right = drawing.text(x + across, y, advice, Type("italic", 8), "right", across * 0.5)
        left = drawing.text(x + 10, y, title, Type("text", 8.8), room=across - right - 12)
        dots = (x + 11 + left, y), (x + across - right - 1, y)
        drawing.line(*dots, 0.2, drawing.inks.brass, (0.2, 0.9))
    paragraph(drawing, 0, top + _LINE * depth + 1.2, drawing.width, _PRINTING, Type("italic", 8.3))
