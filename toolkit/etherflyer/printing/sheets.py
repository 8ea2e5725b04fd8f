"""Laying sections out on sheets of paper, with their frames, check bars and imprint."""

from collections.abc import Sequence
from dataclasses import dataclass

from etherflyer.battle.rule_wording import changed_keys
from etherflyer.printing.art import ornament
from etherflyer.printing.art.silhouettes import LENGTH, silhouette
from etherflyer.printing.canvas.drawing import Align, Drawing, drawn_once
from etherflyer.printing.canvas.paths import Box, joined, polyline
from etherflyer.printing.canvas.pdf import Page
from etherflyer.printing.canvas.style import FINE, HAIR, INCH, READABLE, Press, Type
from etherflyer.printing.canvas.typeset import fit, stack
from etherflyer.printing.job import Job
from etherflyer.printing.options import PAPERS

# No ink goes nearer than this to the paper's edge.
MARGIN = 6.1
_FRAME, _INSIDE, _FOOT = 7.2, 13.5, 20
SUBHEAD = 13.5
# Sheets that go under the scissors, and those that whoever runs the game keeps.
CUT_UP, UMPIRES = ("cut up",), ("umpire",)


@dataclass(frozen=True)
class Section:
    """Blocks that run down the page under a title, and on to further sheets."""

    title: str
    line: str
    blocks: Sequence[Drawing]
    advice: str  # what to do with it, for the pack's list
    true_size: bool = False
    side: int | None = None
    # It may follow, whole, on the sheet of an earlier section that has one of these words too.
    shares: tuple[str, ...] = ()
    headed: bool = True
    # For cards, which leave no room for a frame: the part of the paper to fill.
    area: Box | None = None


@dataclass
class Sheet:
    drawing: Drawing
    section: Section
    area: Box
    y: float
    true_size: bool
    bookmarks: list[str]


def page_area(job: Job) -> Box:
    """The room inside a sheet's frame."""
    width, height = PAPERS[job.options.paper]
    return Box(_INSIDE, _INSIDE - 0.5, width - 2 * _INSIDE, height - _INSIDE + 0.5 - _FOOT)


def room_under_title(job: Job) -> float:
    return page_area(job).height - ornament.MASTHEAD_HEIGHT


def height_of(blocks: Sequence[Drawing]) -> float:
    return sum(block.height for block in blocks)


def together(press: Press, blocks: Sequence[Drawing]) -> Drawing:
    """Blocks that a page may not part."""
    whole = Drawing(press, max(block.width for block in blocks))
    whole.height = stack(whole, 0, 0, blocks)
    return whole


class Layout:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.sheets: list[Sheet] = []

    def add(self, section: Section) -> range:
        """Lay a section out. Returns the numbers of its sheets, counted from 1."""
        needs = SUBHEAD + height_of(section.blocks)
        for number, sheet in enumerate(self.sheets, 1):
            alike = not set(section.shares).isdisjoint(sheet.section.shares)
            if alike and not section.area and sheet.y + needs <= sheet.area.bottom:
                self._follow_on(sheet, section)
                return range(number, number + 1)
        first, sheet = len(self.sheets) + 1, self._new_sheet(section, section.headed)
        sheet.bookmarks.append(section.title)
        for count, block in enumerate(section.blocks):
            if count and sheet.y + block.height > sheet.area.bottom + 0.01:
                sheet = self._new_sheet(section, headed=section.area is None)
            sheet.y = stack(sheet.drawing, sheet.area.x, sheet.y, [block])
        return range(first, len(self.sheets) + 1)

    def room_to_follow(self, shares: tuple[str, ...]) -> list[float]:
        """The height that a section could have on each sheet that it may share."""
        alike = (one for one in self.sheets if not set(shares).isdisjoint(one.section.shares))
        return [sheet.area.bottom - sheet.y - SUBHEAD for sheet in alike]

    def _new_sheet(self, section: Section, headed: bool) -> Sheet:
        press, area = self.job.press, section.area or page_area(self.job)
        drawing = Drawing(press, *PAPERS[self.job.options.paper])
        sheet = Sheet(drawing, section, area, area.y, section.true_size, [])
        if section.area is None:
            size = (drawing.width - 2 * _FRAME, drawing.height - 2 * _FRAME)
            drawing.place(ornament.border(press, *size), _FRAME, _FRAME)
        if headed:
            head = ornament.masthead(press, area.width, section.title, section.line, section.side)
            sheet.y = stack(drawing, area.x, area.y, [head])
        self.sheets.append(sheet)
        return sheet

    def _follow_on(self, sheet: Sheet, section: Section) -> None:
        drawing, width = sheet.drawing, page_area(self.job).width
        x, indent = sheet.area.centre[0] - width / 2, 0
        if section.side is not None:
            drawing.place(ornament.emblem(drawing.press, section.side), x + 2.4, sheet.y + 5.2, 2.4)
            indent = 6
        y = ornament.heading(
            drawing, x + indent, sheet.y + 2.4, width - indent, section.title, 12.5
        )
        fit(drawing, Box(x, y - 0.3, width, 3.8), section.line, Type("italic", 8.5), "left")
        sheet.y = stack(drawing, x, sheet.y + SUBHEAD, section.blocks)
        sheet.true_size |= section.true_size
        sheet.bookmarks.append(section.title)

    def pages(self, commands: Sequence[str]) -> list[Page]:
        """Each sheet's foot has the first of the commands that fits it."""
        title = self.job.title + f" · after turn {self.job.played}" * bool(self.job.played)
        title += " · house rules" * bool(changed_keys(self.job.battle.rules))
        for number, sheet in enumerate(self.sheets, 1):
            self._tailpiece(sheet, number)
            self._foot(sheet, f"Sheet {number} of {len(self.sheets)} · {title}", commands)
        return [Page(sheet.drawing, tuple(sheet.bookmarks)) for sheet in self.sheets]

    def _tailpiece(self, sheet: Sheet, number: int) -> None:
        """A vignette, where a sheet would be left bare."""
        spare, drawing = sheet.area.bottom - sheet.y, sheet.drawing
        bare = 130 if sheet.section.shares[:1] == CUT_UP else 36
        if spare < bare or not sheet.section.headed or drawing.press.ink_saving:
            return
        entry = self.job.entries[number % len(self.job.entries)]
        scale = min(90, (spare - 10) * 2.1) / LENGTH
        x, y = sheet.area.centre[0], sheet.y + spare / 2 - 2
        drawing.place(silhouette(drawing.press, *entry.look), x, y, scale)
        ornament.swelled_rule(drawing, x, y + 24 * scale + 2, 50)

    def _foot(self, sheet: Sheet, imprint: str, commands: Sequence[str]) -> None:
        drawing, width = sheet.drawing, page_area(self.job).width
        foot = Drawing(drawing.press)
        left = 0.0
        if sheet.true_size:
            foot.place(_check_bars(drawing.press))
            left = 115
        align: Align = "right" if left else "centre"
        room, small = width - left, Type("italic", READABLE)
        fit(foot, Box(left, 0, room, 2.9), imprint, Type("bold", READABLE), align)
        fitting = (one for one in commands if drawing.press.width(one, small) <= room)
        fit(foot, Box(left, 3, room, 2.9), next(fitting, commands[-1]), small, align)
        if sheet.section.area is None:
            drawing.place(foot, _INSIDE, drawing.height - _FOOT + 2.4)
        elif sheet.area.bottom + 8 < drawing.height - MARGIN:
            drawing.place(foot, _INSIDE, sheet.area.bottom + 2.6)
        else:
            # Poker cards fill Letter from top to bottom, so its foot runs up the side.
            drawing.place(foot, sheet.area.right + 2.6, (drawing.height + width) / 2, angle=-90)


@drawn_once(4)
def _check_bars(press: Press) -> Drawing:
    bars = Drawing(press)
    for y, length, parts, words in ((2.2, 100, 10, "100 mm"), (5.2, 4 * INCH, 8, "4 inches")):
        bars.rule(0, y, length, FINE * 1.3)
        rises = ((length * n / parts, 1.9 if n % parts == 0 else 0.9) for n in range(parts + 1))
        bars.stroke(joined(polyline((x, y), (x, y - rise)) for x, rise in rises), HAIR * 1.5)
        bars.text(103, y - 0.1, words, Type("bold", READABLE))
    return bars
