"""The command line: each command reads its arguments, calls one function and shows the result."""

import typer

from etherflyer.cli import check, generate, playtest, printing, referee, vessel
from etherflyer.errors import InputError

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)
for group in (generate, vessel, check, referee, playtest, printing):
    app.add_typer(group.app)


def main() -> None:
    try:
        app()
    except InputError as error:
        typer.echo(str(error), err=True)
        raise SystemExit(2) from None
