"""The command line: each command reads its arguments, calls one function and shows the result."""

import io
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from etherflyer.cli import captains, check, generate, originals, printing, referee, serve, vessel
from etherflyer.cli.help import Command, Commands
from etherflyer.cli.options import flag, with_groups
from etherflyer.cli.output import explain, say, warn
from etherflyer.errors import InputError, InputWarning

UNUSABLE = 2
UNHEARD = 141  # as shells report a pipe that nobody reads
_COMMANDS: tuple[Callable[..., None], ...] = (
    serve.serve,
    *(generate.generate, generate.fleet, generate.rebalance, originals.scenarios, printing.print_),
    *(check.check, referee.referee, captains.advise, captains.playtest),
    *(vessel.ship, vessel.odds, originals.schema),
)
COMMANDS = {command.__name__.removesuffix("_"): command for command in _COMMANDS}


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"etherflyer {version('etherflyer')}")
        raise typer.Exit


def etherflyer(
    version: Annotated[
        bool, flag("Show the version.", None, None, "--version", callback=_version)
    ] = False,
) -> None:
    """Scenarios, a referee and printed aids for a wargame of Victorian ether flyers.

    Examples:

    \b
      etherflyer serve
      etherflyer generate
      etherflyer check "R1R1|R4" --class III --speed 12
      etherflyer print cards --paper letter

    Exit status: 0 done or legal, 1 illegal plot, 2 unusable input.
    """


def application(arguments: Sequence[str]) -> typer.Typer:
    """Typer takes a while over each command's options, so it gets only the one that is named."""
    app = typer.Typer(cls=Commands, pretty_exceptions_enable=False, rich_markup_mode=None)
    settings = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
    app.callback(no_args_is_help=True, context_settings=settings)(etherflyer)
    for name in COMMANDS.keys() & arguments[:1] or COMMANDS:
        app.command(name, cls=Command)(with_groups(COMMANDS[name]))
    return app


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", InputWarning)
        warnings.showwarning = lambda message, *where, **more: explain(message)
        try:
            application(arguments)(arguments, prog_name="etherflyer")
        except SystemExit as ending:
            # Typer ends with 1 at a broken pipe, which a script would take for "illegal".
            unheard = isinstance(ending.__context__, BrokenPipeError)
            return UNHEARD if unheard else int(ending.code or 0)
        except InputError as error:
            explain(error)
        except OSError as error:
            warn(f"{error.filename or 'etherflyer'}: {error.strerror or error}.")
        except MemoryError:
            warn("etherflyer: there is not enough memory for this.")
    return UNUSABLE


def main() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by a script that wants only the exit status
            setattr(sys, name, io.StringIO())
        else:
            # A name that the terminal's encoding lacks must not cost the whole result.
            stream.reconfigure(errors="backslashreplace")
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    raise SystemExit(status)
