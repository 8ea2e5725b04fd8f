"""Showing results, remarks and progress in a terminal."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from etherflyer.errors import InputError, InputWarning
from etherflyer.service.options import command_words
from etherflyer.service.results import Result
from etherflyer.words.figures import Listing
from etherflyer.words.quoting import plain

if TYPE_CHECKING:
    from rich.console import Console


def show(result: Result, as_json: bool) -> None:
    for part in [json.dumps(result.data(), allow_nan=False)] if as_json else result.told():
        print(plain(part) if isinstance(part, str) else table_text(part), flush=True)


def as_flags(name: str, value: object) -> str:
    return " ".join(command_words(name, value))


def explain(message: object) -> None:
    """An error, or a warning of ours or of a library's."""
    if isinstance(message, InputError | InputWarning):
        message = "\n".join(message.worded(as_flags))
    warn(str(message))


def say(text: str = "") -> None:
    """A result, on standard output. It is never markup."""
    print(plain(text), flush=True)


def warn(text: str) -> None:
    """An error or a remark on progress, on standard error."""
    print(plain(text), file=sys.stderr, flush=True)


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that takes every string as plain text."""
    from rich.console import Console

    # A pipe has no width, so nothing need be folded to fit one.
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 10_000
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


@contextmanager
def progress(description: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal's standard error, moved by calling the result with (done, total)."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(plain(description)), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def table_text(listing: Listing) -> str:
    from rich.table import Table

    table, (headers, rows, align) = Table(box=None, pad_edge=False), listing
    for header, side in zip(headers, align.ljust(len(headers)), strict=True):
        table.add_column(plain(header), justify="right" if side == "r" else "left", overflow="fold")
    for row in rows:
        table.add_row(*(plain(str(cell)) for cell in row))
    screen = console()
    with screen.capture() as drawn:
        screen.print(table)
    return "\n".join(line.rstrip() for line in drawn.get().splitlines())
