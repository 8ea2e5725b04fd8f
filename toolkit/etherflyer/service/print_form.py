"""An aid as a form asks for it, with its sheets as pictures."""

import io
import threading
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from etherflyer.battle.model import Battle
from etherflyer.battle.wording import ship_name, side_name
from etherflyer.errors import InputError, option, within
from etherflyer.files import values
from etherflyer.printing.options import PRINT_OPTIONS, PrintOptions
from etherflyer.service.filing import Download
from etherflyer.service.folder import Folder, Missing, beside, file_stem
from etherflyer.service.listing import names_of, title_of
from etherflyer.service.rules_form import rules_in

# Neither ReportLab's fonts nor PDFium can be used by two threads at once.
_PRESS = threading.Lock()
_SMALL_DPI, _LARGE_DPI = 30, 130
_PICTURES = {"svg": "image/svg+xml", "png": "image/png"}


@dataclass(frozen=True)
class Order:
    aid: str
    battle: Battle | None
    options: PrintOptions
    title: str


def choices_for(folder: Folder, file: str) -> dict[str, dict[str, str]]:
    """For each option whose choices lie in the battle or the folder: its values and their words."""
    ships = folder.battle(file).ships if file else ()
    return {
        "sides": {ship.side: side_name(ship.side) for ship in ships},
        "players": {ship.player: ship.player for ship in ships if ship.player},
        "ships": {ship.id: ship_name(ship) for ship in ships},
        "fonts": {name: name for name in names_of(folder, "font")},
    }


def order_in(folder: Folder, typed: Mapping[str, Sequence[str]]) -> Order:
    """What a form's fields ask for. Each field may have several values."""
    texts = {name: [text for text in each if text.strip()] for name, each in typed.items()}
    file, aid, form = (next(iter(texts.get(name, ())), "") for name in ("file", "aid", "format"))
    given: dict[str, Any] = {"format": form or "pdf"}
    for name, each in PRINT_OPTIONS.items():
        with within(option(name)):
            if read := [_value(folder, each.kind, text) for text in texts.get(name, ())]:
                given[name] = tuple(read) if each.several else read[0]
    with beside("rules"):
        given["rules"] = next((rules_in(folder, name) for name in texts.get("rules", ())), None)
    battle = folder.battle(file) if file else None
    title = title_of(battle, file) if battle else "Standard vessels"
    return Order(aid or "pack", battle, PrintOptions(**given), title)


def printed(order: Order) -> Download:
    """The aid's file or, if it needs several, a ZIP of them."""
    name, ending = file_stem(f"{order.title} - {order.aid}"), order.options.format.lower()
    with _PRESS:
        first, *others = files = _files(order)
    if not others:
        return Download(f"{name}.{ending}", first)
    with zipfile.ZipFile(bundle := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number, data in enumerate(files, 1):
            archive.writestr(f"{name} {number}.{ending}", data)
    return Download(f"{name}.zip", bundle.getvalue())


def count_sheets(order: Order) -> int:
    """How many pictures there are to show. A model for a 3D printer has none."""
    import pypdfium2

    with _PRESS:
        _files.cache_clear()  # so that its notices are given
        files = _files(order)
        if order.options.format != "pdf":
            return len(files) * (order.options.format in _PICTURES)
        with pypdfium2.PdfDocument(files[0]) as document:
            return len(document)


def sheet_picture(order: Order, number: int, large: bool) -> tuple[bytes, str]:
    """One sheet, counted from 1, and its media type."""
    import pypdfium2

    with _PRESS:
        files, form, file = _files(order), order.options.format, io.BytesIO()
        if form in _PICTURES and 0 < number <= len(files):
            return files[number - 1], _PICTURES[form]
        if form == "pdf":
            with pypdfium2.PdfDocument(files[0]) as document:
                if 0 < number <= len(document):
                    # PDFium draws no line finer than a pixel, which would blacken the engravings.
                    scale = 2 * (_LARGE_DPI if large else _SMALL_DPI) / 72
                    image = document[number - 1].render(scale=scale).to_pil().reduce(2)
                    image.save(file, "WEBP", quality=80 if large else 45, method=2)
                    return file.getvalue(), "image/webp"
    raise Missing(f"There is no sheet {number}.")


@lru_cache(maxsize=2)
def _files(order: Order) -> list[bytes]:
    from etherflyer.service.printing import render_aid_files

    return render_aid_files(order.aid, order.battle, order.options)


def _value(folder: Folder, kind: str, text: str) -> object:
    if kind == "folder":
        raise InputError("This can be given only on the command line.")
    if kind == "number":
        return values.whole(text, 0, 10**9)
    return values.flag(text) if kind == "switch" else folder.file(text) if kind == "file" else text
