"""What calamine does not tell of a tab, from the XML of an XLSX or ODS file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from posixpath import join, normpath
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from etherflyer.files.collection.cells import LENGTHS

Corner = tuple[int, int]  # a row and a column, from 0

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_ODS_VALUES = [f"{_OFFICE}{kind}value" for kind in ("", "string-", "boolean-", "date-", "time-")]
_TRUE = ("1", "true")
_UNIT = re.compile(rf"(?i)[\d.,\s]*({'|'.join(LENGTHS)}|[″”])\.?\s*")


@dataclass
class Layout:
    hidden: list[range] = field(default_factory=list)  # of rows
    unsaved: list[Corner] = field(default_factory=list)  # formulas with no saved value
    merged: list[tuple[Corner, Corner]] = field(default_factory=list)  # in ODS only
    units: list[tuple[Corner, str]] = field(default_factory=list)  # shown by a number's format


def xlsx_layouts(archive: ZipFile) -> dict[str, Layout]:
    book = fromstring(archive.read("xl/workbook.xml"))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    names = {f"/{name}".lower(): name for name in archive.namelist()}
    targets = {link.get("Id"): normpath(join("/xl", link.attrib["Target"])) for link in links}
    parts = {key: names[each.lower()] for key, each in targets.items() if each.lower() in names}
    # A program that cannot calculate may save 0 for each formula, and ask for this instead.
    uncalculated = any(each.get("fullCalcOnLoad") in _TRUE for each in book.iterfind("{*}calcPr"))
    units = _styles_with_units(archive) if "xl/styles.xml" in archive.namelist() else {}
    return {
        tab.attrib["name"]: _xlsx_layout(_ended(archive, parts[link], "}row"), uncalculated, units)
        for tab in book.iterfind("{*}sheets/{*}sheet")
        for key, link in tab.items()
        if key.endswith("}id") and link in parts
    }


def _styles_with_units(archive: ZipFile) -> dict[str, str]:
    """The length that each style writes after a number, as `0" in"` does, by the style's number."""
    styles, units = fromstring(archive.read("xl/styles.xml")), {}
    for each in styles.iterfind("{*}numFmts/{*}numFmt"):
        words = re.findall(r'\\(.)|"([^"]*)"', each.get("formatCode", "").partition(";")[0])
        if unit := _UNIT.fullmatch("".join(map("".join, words))):
            units[each.get("numFmtId")] = unit[1]
    formats = (each.get("numFmtId") for each in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(number): units[each] for number, each in enumerate(formats) if each in units}


def _xlsx_layout(rows: Iterator[Element], uncalculated: bool, units: dict[str, str]) -> Layout:
    layout, down = Layout(), -1
    for row in rows:
        down, across = int(row.get("r", down + 2)) - 1, -1
        if row.get("hidden") in _TRUE:
            layout.hidden.append(range(down, down + 1))
        for cell in row if units or row.find("*/{*}f") is not None else ():
            across = _place(cell.attrib["r"]) if "r" in cell.attrib else across + 1
            value = cell.findtext("{*}v")
            if value and cell.get("t", "n") == "n" and (unit := units.get(cell.get("s", ""))):
                layout.units.append(((down, across), unit))
            missing = value is None or (not value and cell.get("t") != "str")
            if cell.find("{*}f") is not None and (missing or (uncalculated and value == "0")):
                layout.unsaved.append((down, across))
    return layout


def _place(reference: str) -> int:
    """2 for C7."""
    letters = reversed(re.sub("[^A-Z]", "", reference.upper()))
    return sum((int(letter, 36) - 9) * int(26**power) for power, letter in enumerate(letters)) - 1


def ods_layouts(archive: ZipFile) -> dict[str, Layout]:
    layouts, layout, down = {}, Layout(), 0
    for element in _ended(archive, "content.xml", f"{_TABLE}table-row", f"{_TABLE}table"):
        if element.tag == f"{_TABLE}table":
            layouts[element.get(f"{_TABLE}name", "")] = layout
            layout, down = Layout(), 0
        else:
            rows = range(down, down + _count(element, "rows-repeated"))
            _add_ods_row(layout, element, rows)
            down = rows.stop
    return layouts


def _add_ods_row(layout: Layout, row: Element, rows: range) -> None:
    if row.get(f"{_TABLE}visibility", "visible") != "visible":
        layout.hidden.append(rows)
    across = 0
    for cell in row:
        places = range(across, across + _count(cell, "columns-repeated"))
        deep, wide = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
        if deep > 1 or wide > 1:
            layout.merged += [((top, across), (top + deep - 1, across + wide - 1)) for top in rows]
        # LibreOffice saves a result of empty text as an empty paragraph.
        saved = cell.find("{*}p") is not None or any(map(cell.get, _ODS_VALUES))
        if cell.get(f"{_TABLE}formula") and not saved:
            layout.unsaved += [(down, place) for down in rows for place in places]
        if cell.get(f"{_OFFICE}value") and (unit := _UNIT.fullmatch("".join(cell.itertext()))):
            layout.units += [((down, place), unit[1]) for down in rows for place in places]
        across = places.stop


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _ended(archive: ZipFile, part: str, *tags: str) -> Iterator[Element]:
    """The elements with these tags, each forgotten once it has been used."""
    with archive.open(part) as file:
        for _, element in iterparse(file):
            if element.tag.endswith(tags):
                yield element
                element.clear()
