"""Matching a typed word to its choices, and what a mistyped one may have meant."""

import unicodedata
from collections.abc import Collection, Iterable
from itertools import islice

from etherflyer.errors import InputError
from etherflyer.words.quoting import quoted

CHOICES_SHOWN = 16


def folded(text: str) -> str:
    """What the spellings of one name have in common, whatever their case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".")


def suggest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that a mistyped word most likely stands for."""
    from difflib import get_close_matches

    folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word[:100].casefold(), folded, n=1, cutoff=0.7)
    return folded[close[0]] if close else None


def did_you_mean(word: str, choices: Collection[str]) -> str:
    """A sentence that offers the likely choice, or else the first few."""
    if close := suggest(word, choices):
        return f"Did you mean {quoted(close)}?"
    shown = ", ".join(map(quoted, islice(choices, CHOICES_SHOWN)))
    return f"Use one of {shown}{', ...' if len(choices) > CHOICES_SHOWN else '.'}"


def choose(word: str, choices: Collection[str], what: str) -> str:
    """The choice that a word spells. `what` is what such a thing is called."""
    if word in choices:
        return word
    for choice in choices:
        if folded(choice) == folded(word):
            return choice
    raise InputError(f"There is no {what} {quoted(word)}. {did_you_mean(word, choices)}")
