"""Numbers and lists, as a sentence says them."""

from collections.abc import Sequence


def line(text: str) -> str:
    return " ".join(text.split())


def figure(value: float) -> str:
    return f"{round(value, 2) + 0:.2f}".rstrip("0").rstrip(".")


def percent(share: float) -> str:
    return f"{share:.1%}"


def listed(words: Sequence[str], joint: str = "and") -> str:
    *most, last = words or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    parts = [f"{hours} hour{'s' * (hours > 1)}"] * (hours > 0) + [f"{rest} minutes"] * (rest > 0)
    return " ".join(parts)


def cm(length: float) -> str:
    """A length for a message: to 0.01 cm, or finer if it would otherwise look whole."""
    decimals = 3 if abs(length - round(length)) < 0.01 else 2
    return f"{length:.{decimals}f}".rstrip("0").rstrip(".") + " cm"


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def speed_span(speeds: range) -> str:
    return f"{speeds[0]} to {speeds[-1]}" if len(speeds) > 1 else f"{speeds[0]} only"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
