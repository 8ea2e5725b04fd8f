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
from etherflyer.printing.canvas.direction import MARKS, from_the_left, levels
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
# These have no ink, but are part of a spelling: they join or part letters, or give a direction.
_INKLESS = "\u200c\u200d\u061c" + MARKS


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
        return all(character in self.widths or character in _INKLESS for character in text)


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
    """Text on one line, composed, and without the invisible characters that override others."""
    if not text.isascii():
        kept = (
            c
            for c in text
            if c in _INKLESS or not (unicodedata.category(c) == "Cf" or "\ufe00" <= c <= "\ufe0f")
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
        return (_run(font, text, face, False),)
    if lacking := missing(text, face, extra):
        raise InputError(f"No font has {lacking}, in {quoted(text)}. {FONT_HINT}")
    parts = []
    fonts = _fonts_of(text, face, extra)
    for (level, (font, _)), letters in groupby(
        zip(levels(text), fonts, text, strict=True), lambda letter: letter[:2]
    ):
        part = "".join(character for _, _, character in letters)
        if part.strip(_INKLESS):
            parts.append((level, _run(font, part, face, level % 2 == 1)))
    return tuple(from_the_left(parts))


def _fonts_of(text: str, face: Face, extra: tuple[Path, ...]) -> Iterator[tuple[Font, int]]:
    """Each character's font, and the number of its word if that is shaped, as each is by itself.

    A word keeps to one font if it can, and so does a title.
    """
    whole = _font_for(text, face, extra) if face == "display" and not _needs_shaping(text) else None
    for number, word in enumerate(re.split("( )", text), 1):
        shared, font = whole or _font_for(word, face, extra), None
        shaped = number if _needs_shaping(word) else 0
        for character in word:
            if not (font and character in _INKLESS):
                font = shared or _font_for(character, face, extra)
            assert font
            yield font, shaped


def _font_for(text: str, face: Face, extra: tuple[Path, ...]) -> Font | None:
    for path in (*_FAMILIES[face], *extra):
        if (font := load_font(path)).has(text):
            return font
    return None


def _needs_shaping(text: str) -> bool:
    return not text.isascii() and any(ord(character) in _SHAPED_SCRIPTS for character in text)


def _run(font: Font, text: str, face: Face, from_right: bool) -> TextRun:
    # The fallbacks come in one weight, so a heavy face thickens them with a stroke.
    thickened = face in ("bold", "display") and font.path not in _FAMILIES[face][:-1]
    if _needs_shaping(text) or (from_right and not text.isspace()):
        from etherflyer.printing.canvas.glyphs import shaped

        outline, width = shaped(font.path, text, from_right)
        return TextRun(font, text, width, thickened, outline)
    if not text.isascii():
        text = "".join(character for character in text if character not in _INKLESS)
    return TextRun(font, text, sum(map(font.widths.__getitem__, text)), thickened)


def first_font() -> Any:
    """The ReportLab font that a document opens with."""
    return load_font(_FAMILIES["text"][0]).embedded
