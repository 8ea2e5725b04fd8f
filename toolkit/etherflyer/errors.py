"""What bad input raises, in words that any front can show."""

import json
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

# An option's name and any value, as a front writes them: `--points 60` or `points=60`.
Spelling = Callable[[str, object], str]

# These marks are control characters, which never survive in a quotation of a user's text.
_OPTION = re.compile("\x02([a-z_]+)=([^\x03]+)\x03")


def option(name: str, value: object = None) -> str:
    """Stands for an option in a problem. `name` is that of its argument in Python."""
    return f"\x02{name}={json.dumps(value)}\x03"


def _as_argument(name: str, value: object) -> str:
    return f"`{name}`" if value is None else f"`{name}={value!r}`"


class _Message(Exception):
    def __init__(self, *problems: str) -> None:
        self._marked = problems
        self.problems = self.worded(_as_argument)
        super().__init__("\n".join(self.problems))

    def worded(self, spell: Spelling) -> tuple[str, ...]:
        """The problems, with options spelt in a front's own way."""
        return tuple(
            _OPTION.sub(lambda found: spell(found[1], json.loads(found[2])), problem)
            for problem in self._marked
        )


class InputError(_Message, ValueError):
    """Input that cannot be used. Each problem is a sentence that names its cause."""


class Unmet(InputError):
    """A request that cannot be met. Each offer is a set of changes that was found to work."""

    reason: str = ""  # the problem, without the offers in words
    offers: tuple[dict[str, object], ...] = ()


class InputWarning(_Message, UserWarning):
    """A notice about input that was used: how it was understood, or what of it had no effect."""


@contextmanager
def within(place: object) -> Iterator[None]:
    """Say where the problems of code that knows nothing of files or rows are."""
    try:
        yield
    except InputError as error:
        raise InputError(*(f"{place}: {problem}" for problem in error._marked)) from None


def refuse(problems: Iterable[str]) -> None:
    """Raise all the problems together, if there are any."""
    if found := list(problems):
        raise InputError(*found)


def remark(text: str) -> None:
    warnings.warn(InputWarning(text), stacklevel=3)
