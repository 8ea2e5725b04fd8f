"""What a mistyped word may have meant."""

from collections.abc import Iterable, Sequence

from etherflyer.words.quoting import quoted


def suggest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that a mistyped word most likely stands for."""
    from difflib import get_close_matches

    folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word[:100].casefold(), folded, n=1, cutoff=0.7)
    return folded[close[0]] if close else None


def did_you_mean(word: str, choices: Sequence[str]) -> str:
    if close := suggest(word, choices):
        return f"Did you mean {quoted(close)}?"
    shown = ", ".join(map(quoted, choices[:12]))
    return f"Use one of {shown}{', ...' if len(choices) > 12 else '.'}"
