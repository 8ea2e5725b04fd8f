"""Checking the options of an aid or a picture, so that all that is wrong is told at once."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError, option, refuse, within
from etherflyer.files import values
from etherflyer.printing.canvas.fonts import load_font
from etherflyer.printing.moment import check_turn
from etherflyer.printing.options import (
    AIDS,
    CARD_SIZES,
    COLOURS,
    PACK_PARTS,
    PAPERS,
    PRINT_OPTIONS,
    PrintOptions,
)
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import choose


class Problems(list[str]):
    @contextmanager
    def of(self, name: str) -> Iterator[None]:
        """Note what is wrong with one argument, and go on to the next."""
        try:
            with within(option(name)):
                yield
        except InputError as error:
            self.extend(error.worded(option))

    def of_fonts(self, fonts: Sequence[Path]) -> tuple[Path, ...]:
        for font in fonts:
            with self.of("fonts"):
                load_font(Path(font))
        return tuple(map(Path, fonts))


def checked(aid: str, battle: Battle, options: PrintOptions) -> tuple[str, PrintOptions]:
    """The aid and its options in their usual spelling, with each ship picked by its id."""
    problems = Problems()
    with problems.of("aid"):
        aid = choose(aid, AIDS, "aid")
    found: dict[str, Any] = {"fonts": problems.of_fonts(options.fonts)}
    readers: dict[str, Callable[[Any], object]] = {
        "paper": partial(choose, choices=PAPERS, what="paper"),
        "card_size": partial(choose, choices=CARD_SIZES, what="card size"),
        "base_mm": lambda size: None if size is None else values.base_mm(size),
        "format": partial(_format, aid),
        "cut_colour": _colour,
        "engrave_colour": _colour,
        "thickness_mm": partial(_length, "thickness_mm", "A base may be from {} to {} mm thick."),
        "peg_mm": partial(
            _length, "peg_mm", "A peg's hole may be up to {1} mm across, or 0 for none."
        ),
    }
    for name, read in readers.items():
        with problems.of(name):
            found[name] = read(getattr(options, name))
    pickers: dict[str, Callable[[str], list[str]]] = {
        "parts": lambda word: [choose(word, PACK_PARTS, "part of the pack called")],
        "sides": partial(_side, battle),
        "players": partial(_player, battle),
        "ships": lambda word: [battle.ships[each].id for each in battle.roster.find_all(word)],
    }
    for name, pick in pickers.items():
        found[name] = ()
        for word in getattr(options, name):
            with problems.of(name):
                found[name] += tuple(pick(word))
    with problems.of("turn"):
        check_turn(options.turn, battle.played)
    with problems.of("templates"):
        if options.templates is not None:
            from etherflyer.files.templates import read_templates  # slow to load

            found["templates"] = Path(options.templates)
            read_templates(found["templates"])
    if options.parts and aid in AIDS and aid != "pack":
        problems.append(f"{option('parts')}: Only the pack has parts, and this is `{aid}`.")
    for name in ("sides", "players", "ships"):
        if aid == "report" and getattr(options, name):
            problems.append(f"{option(name)}: A report tells of every vessel.")
    if (cut := found.get("cut_colour")) and cut == found.get("engrave_colour"):
        both = f"{option('cut_colour')} and {option('engrave_colour')} are both {cut[1:]}"
        problems.append(f"{both}: a cutter needs them to differ.")
    refuse(problems)
    return aid, replace(options, **found)


def _side(battle: Battle, word: str) -> list[str]:
    if word and list(battle.side_numbers) == [""]:
        raise InputError("These vessels have no sides. Name a battle file that gives them some.")
    return [battle.find_side(word)]


def _player(battle: Battle, word: str) -> list[str]:
    if not (names := dict.fromkeys(ship.player for ship in battle.ships if ship.player)):
        raise InputError("No ship here has a `player`. Pick a side or a ship instead.")
    return [choose(word, names, "player")]


def _format(aid: str, word: str) -> str:
    formats = (
        AIDS[aid].formats if aid in AIDS else [f for one in AIDS.values() for f in one.formats]
    )
    if word.lower() not in formats:
        made = word.upper() if word.isalnum() and len(word) < 9 else quoted(word)
        cause = f"{quoted(aid)} cannot be made as {made}" if word else "No format is given"
        raise InputError(
            f"{cause}. Every aid comes as .pdf, `bases` as .svg or .stl too, and `report` as .png."
        )
    return word.lower()


def _colour(text: str) -> str:
    word = text.strip().lower()
    if found := re.fullmatch("#?([0-9a-f]{6})", COLOURS.get(word, word)):
        return f"#{found[1]}"
    raise InputError(
        f"{quoted(text)} is not a colour. Use {', '.join(COLOURS)}, or six hex digits like ff8000."
    )


def _length(name: str, refusal: str, length: float | str) -> float:
    least, most = PRINT_OPTIONS[name].limits or (0, 0)
    size = values.parse_length_mm(length) if isinstance(length, str) else length
    if not least <= size <= most:
        raise InputError(refusal.format(least, most))
    return size
