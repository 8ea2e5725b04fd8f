"""The type faces, and which font prints each character."""

import re
import struct
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, NamedTuple

import fontpkg_abril_fatface
import fontpkg_noto_serif
import fontpkg_spectral
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from etherflyer.errors import InputError, option
from etherflyer.printing.canvas.paths import Outline
from etherflyer.words.quoting import quoted

Face = Literal["text", "italic", "bold", "display"]

_SPECTRAL = fontpkg_spectral.ROOT / "files"
_NOTO = fontpkg_noto_serif.ROOT / "files"
_ABRIL = fontpkg_abril_fatface.ROOT / "files" / "AbrilFatface-Regular.ttf"
# Greek, and the rarer Latin and Cyrillic letters. It is loaded only if one of them turns up.
_WIDEST = _NOTO / "NotoSerif[wdth,wght].ttf"
_FAMILIES: dict[Face, tuple[Path, ...]] = {
    "text": (_SPECTRAL / "Spectral-Regular.ttf", _WIDEST),
    "italic": (
        _SPECTRAL / "Spectral-Italic.ttf",
        _NOTO / "NotoSerif-Italic[wdth,wght].ttf",
        _WIDEST,
    ),
    "bold": (_SPECTRAL / "Spectral-Bold.ttf", _WIDEST),
    "display": (_ABRIL, _SPECTRAL / "Spectral-ExtraBold.ttf", _WIDEST),
}
FONT_HINT = f"Give a font that has it with {option('fonts')}."
# From Hebrew to the scripts of South-East Asia, letters join, stack or run from the right.
_SHAPED_SCRIPTS = range(0x0590, 0x1D00)


class Font:
    """One font file. Measures are in ems."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_file():
            raise InputError(f"{path}: there is no such font file.")
        try:
            with path.open("rb") as file:
                self.embedded = TTFont(str(path), file)
        except (OSError, TTFError, struct.error, LookupError, ValueError):
            raise InputError(
                f"{path}: not a font that can be embedded. Give a .ttf or .ttc file with TrueType "
                "outlines."
            ) from None
        face = self.embedded.face
        if path == _ABRIL:
            # Its own space is so narrow that words run together.
            face.charWidths[ord(" ")] = 260
        self.widths: dict[str, float] = {
            chr(code): face.charWidths.get(code, face.defaultWidth) / 1000
            for code, glyph in face.charToGlyph.items()
            if glyph
        }

    def has(self, text: str) -> bool:
        return all(character in self.widths for character in text)


@cache
def load_font(path: Path) -> Font:
    return Font(path)


class TextRun(NamedTuple):
    """Text in one font. A shaped run has an outline, since its glyphs are not its characters."""

    font: Font
    text: str
    width: float
    thickened: bool = False
    outline: Outline | None = None


def tidy(text: str) -> str:
    """Text on one line, composed, and without the invisible characters that steer other text."""
    if not text.isascii():
        kept = (
            c for c in text if unicodedata.category(c) != "Cf" and not "\ufe00" <= c <= "\ufe0f"
        )
        text = unicodedata.normalize("NFC", "".join(kept))
    return " ".join(text.split())


def missing(text: str, face: Face, extra: tuple[Path, ...]) -> str | None:
    """The first character that no font has, described for an error message."""
    for character in tidy(text):
        if _font_for(character, face, extra) is None:
            return f"{quoted(character)} (U+{ord(character):04X})"
    return None


def runs(text: str, face: Face, extra: tuple[Path, ...]) -> tuple[TextRun, ...]:
    """Tidy text from left to right, each part in the first font that has it."""
    if text.isascii() and (font := _font_for(text, face, extra)):
        return (_run(font, text, face),)
    if lacking := missing(text, face, extra):
        raise InputError(f"No font has {lacking}, in {quoted(text)}. {FONT_HINT}")
    found = [
        _run(font, "".join(character for _, character in pairs), face)
        for part in _by_direction(text)
        for font, pairs in groupby(_with_fonts(part, face, extra), lambda pair: pair[0])
    ]
    first_letter = next((c for c in text if c.isalpha()), " ")
    return tuple(reversed(found) if _from_right(first_letter) else found)


def _with_fonts(text: str, face: Face, extra: tuple[Path, ...]) -> Iterator[tuple[Font, str]]:
    """Each character with its font. A word keeps to one font if it can, and so does a title."""
    as_one = _from_right(text[0]) or (face == "display" and not _needs_shaping(text))
    whole = _font_for(text, face, extra) if as_one else None
    for word in re.split("( )", text):
        shared = whole or _font_for(word, face, extra)
        for character in word:
            if font := shared or _font_for(character, face, extra):
                yield font, character


def _font_for(text: str, face: Face, extra: tuple[Path, ...]) -> Font | None:
    for path in (*_FAMILIES[face], *extra):
        if (font := load_font(path)).has(text):
            return font
    return None


def _needs_shaping(text: str) -> bool:
    return not text.isascii() and any(ord(character) in _SHAPED_SCRIPTS for character in text)


def _from_right(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL")


def _by_direction(text: str) -> Iterator[str]:
    """Words that run from the right, with their marks and inner spaces, and what lies between."""
    flags = [_from_right(character) for character in text]
    if not any(flags):
        yield text
        return
    for n, character in enumerate(text[1:], 1):
        joins = character == " " and n + 1 < len(text) and flags[n + 1]
        flags[n] |= flags[n - 1] and (joins or unicodedata.category(character) == "Mn")
    for _, pairs in groupby(zip(flags, text, strict=True), lambda pair: pair[0]):
        # The spaces at a part's ends stand alone, so that they keep their place if parts swap.
        yield from filter(None, re.split("(^ | $)", "".join(character for _, character in pairs)))


def _run(font: Font, text: str, face: Face) -> TextRun:
    # The fallbacks come in one weight, so a heavy face thickens them with a stroke.
    thickened = face in ("bold", "display") and font.path not in _FAMILIES[face][:-1]
    if _needs_shaping(text):
        from etherflyer.printing.canvas.glyphs import shaped

        outline, width = shaped(font.path, text)
        return TextRun(font, text, width, thickened, outline)
    return TextRun(font, text, sum(map(font.widths.__getitem__, text)), thickened)


def first_font() -> Any:
    """The ReportLab font that a document opens with."""
    return load_font(_FAMILIES["text"][0]).embedded
