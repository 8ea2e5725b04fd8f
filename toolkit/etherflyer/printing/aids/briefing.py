"""The briefing, typeset: the title page, the set-up and each side's orders."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from etherflyer.battle import briefing
from etherflyer.files.templates import read_templates
from etherflyer.printing.art.ornament import flourish, heading, plaque, swelled_rule
from etherflyer.printing.art.silhouettes import HEIGHT, LENGTH, silhouette, sky
from etherflyer.printing.canvas.direction import MARKS, as_prose, in_english
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, rectangle, star
from etherflyer.printing.canvas.style import FINE, Press, Type, label
from etherflyer.printing.canvas.typeset import LEADING, fit, stack, table, wrap
from etherflyer.printing.job import Job
from etherflyer.printing.sheets import page_area, together

GUTTER = 6
BODY = Type("text", 9.3)
_CATCHWORD = re.compile(r"(\u200e?\w{4,16}(?: [a-z]{1,12})?\.|[^:]{1,56}:) (.+)")
_STARS = (
    (0.06, 0.82),
    (0.15, 0.66),
    (0.29, 0.1),
    (0.76, 0.14),
    (0.95, 0.5),
    (0.84, 0.42),
    (0.18, 0.91),
)
# A block may be no taller than this, so that a long text runs on to another sheet.
_TALLEST = 190


def gap(press: Press, height: float) -> Drawing:
    return Drawing(press, 0, height)


def title_block(job: Job, title: str, summary: str) -> Drawing:
    press, width = job.press, page_area(job).width
    drawing, middle = Drawing(press, width, 34), width / 2
    used = drawing.text(
        middle,
        5,
        "ETHER FLYERS · 1889",
        label(8.5, press.inks.brass)._replace(tracking=0.3),
        "centre",
    )
    for hand in (1, -1):
        drawing.place(flourish(press, hand), middle + hand * (used / 2 + 3), 4)
    fit(drawing, Box(3, 8.2, width - 6, 15.5), title, Type("display", 35, press.inks.accent))
    swelled_rule(drawing, middle, 25.2, 110)
    fit(drawing, Box(3, 27, width - 6, 5.4), summary, Type("italic", 11))
    return drawing


def frontispiece(job: Job, height: float) -> Drawing:
    """The battle's greatest vessel, with two of its others standing off."""
    press, width = job.press, page_area(job).width
    drawing, plate = Drawing(press, width, height), Box(2.4, 2.6, width - 4.8, height - 7)
    plaque(drawing, plate.inset(-2.2), press.inks.accent, 1.6)
    drawing.place(sky(press, plate.width / 1.3, plate.height / 1.3, _STARS), plate.x, plate.y, 1.3)
    drawing.stroke(rectangle(*plate), FINE)
    kinds = sorted({entry.look for entry in job.entries})
    scale = min(plate.height * 0.9 / HEIGHT, plate.width * 0.66 / LENGTH)
    aside = (plate.width - LENGTH * scale) / 2
    small = min(scale * 0.5, max(aside * 0.95, plate.height * 0.5) / LENGTH)
    inset = max(aside / 2, small * LENGTH / 2 + 1)
    drawing.place(
        silhouette(press, *kinds[-1]), plate.x + inset, plate.y + plate.height * 0.25, small
    )
    second = silhouette(press, *kinds[len(kinds) // 2])
    drawing.place(second, plate.right - inset, plate.bottom - small * HEIGHT * 0.5 - 1, small)
    drawing.place(silhouette(press, *kinds[0]), *plate.centre, scale)
    return drawing


def prose(
    press: Press, section: briefing.Section, width: float, headed: bool = True, body: Type = BODY
) -> list[Drawing]:
    """A section as strips, between any two of which a column or a page may break."""
    strips = []
    for number, text in enumerate(section.paragraphs):
        opening = section.key in ("situation", "orders") and number == 0
        strips += _lines(press, text, width, body, initial=opening)
    for text in section.bullets:
        lines = _lines(press, text, width, body, indent=4)
        lines[0].fill(star(1.4, body.em * 0.72, 1, 0.35, 4), press.inks.accent)
        strips += lines
    if section.rows:
        head, first, *rest = table(press, section.columns, section.rows, width, 8.4)
        strips += [together(press, [gap(press, 0.8), head, first, *rest[:5]]), *rest[5:]]
    if headed:
        title = Drawing(press, width)
        title.height = heading(title, 0, 0.6, width, section.heading, body.size + 2.2)
        strips[:1] = [together(press, [title, *strips[:1]])]
    if strips:
        strips[-1].height += 1.8
    return strips


def _lines(
    press: Press, text: str, width: float, body: Type, indent: float = 0, initial: bool = False
) -> list[Drawing]:
    """A paragraph, opening with a two-line initial if it can."""
    letter, capital, room = "", Type("display", body.size * 2.85, press.inks.accent), 0.0
    if initial and text[:2].isascii() and text[:1].isupper() and press.width(text, body) > width:
        letter, text, room = text[0], text[1:], press.width(text[0], capital) + 0.8
    lead, bold, text = "", Type("bold", body.size, press.inks.accent), as_prose(text)
    found = _CATCHWORD.fullmatch(text) if indent and not text.startswith(MARKS[1]) else None
    if found and press.width(found[1], bold) < width * 0.7:
        lead, text = found[1], in_english(found[2])
    indents = [room, room] if letter else [press.width(lead, bold) + 1.2] * bool(lead)
    strips = []
    for number, line in enumerate(wrap(press, text, body, width - indent, indents)):
        strip = Drawing(press, width, body.em * LEADING)
        x = indent + (indents[number] if number < len(indents) else 0)
        strip.text(x, body.em, line, body, room=width - x)
        strips.append(strip)
    strips[0].text(0, body.em * (1 + LEADING), letter, capital)
    strips[0].text(indent, body.em, lead, bold)
    strips[-1].height += 1.2
    # No line is left alone at the head or the foot of a column.
    if len(strips) < 5:
        return [together(press, strips)]
    return [together(press, strips[:2]), *strips[2:-2], together(press, strips[-2:])]


def in_columns(
    job: Job, sections: Iterable[briefing.Section], first_headed: bool = True, body: Type = BODY
) -> list[Drawing]:
    """Sections run down two columns of nearly equal depth."""
    press, width = job.press, page_area(job).width
    across = (width - GUTTER) / 2
    strips = [
        strip
        for number, section in enumerate(sections)
        for strip in prose(press, section, across, first_headed or number > 0, body)
    ]
    blocks, start = [], 0
    while start < len(strips):
        end, total = start, 0.0
        while end < len(strips) and total < 2 * _TALLEST:
            total, end = total + strips[end].height, end + 1
        blocks.append(_two_columns(press, strips[start:end], width))
        start = end
    return blocks


def _two_columns(press: Press, strips: Sequence[Drawing], width: float) -> Drawing:
    heights = [strip.height for strip in strips]
    total = math.fsum(heights)
    split = min(
        range(len(strips), 0, -1),
        key=lambda n: round(abs(2 * math.fsum(heights[:n]) - total - 1), 3),
    )
    block = Drawing(press, width)
    left = stack(block, 0, 0, strips[:split])
    block.height = max(left, stack(block, (width + GUTTER) / 2, 0, strips[split:])) + 1
    return block


def two_abreast(
    press: Press, section: briefing.Section, width: float, headed: bool = True
) -> list[Drawing]:
    """A section whose table is narrow, with the second half of its rows beside the first."""
    across, depth = (width - GUTTER) / 2, math.ceil(len(section.rows) / 2)
    head, *rows = table(press, section.columns, section.rows, across, 8.4)
    pairs = [(head,) * min(2, len(rows)), *(rows[n::depth] for n in range(depth))]
    strips = [Drawing(press, width, max(one.height for one in pair)) for pair in pairs]
    for strip, pair in zip(strips, pairs, strict=True):
        for column, part in enumerate(pair):
            strip.place(part, column * (across + GUTTER))
    strips[-1].height += 1.8
    text = prose(press, replace(section, rows=()), width, headed)
    return [together(press, [*text, *strips[:4]]), *strips[4:]]


def story_of(job: Job) -> briefing.Briefing:
    if job.standard:
        return briefing.Briefing(
            "The Standard Vessels", "Five classes of warship, and five civilians", ()
        )
    templates = read_templates(job.options.templates)
    return briefing.briefing(job.battle, templates, job.state, job.options.secrets)


def keyed(story: briefing.Briefing, *keys: str, side: str | None = None) -> list[briefing.Section]:
    return [section for section in story.sections if section.key in keys and section.side == side]
