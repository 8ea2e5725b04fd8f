"""`serve`: the page, for players who would rather not type commands."""

from pathlib import Path
from typing import Annotated

import typer

from etherflyer.cli.options import number, switch
from etherflyer.cli.output import say
from etherflyer.errors import InputError, option


def serve(
    folder: Annotated[
        Path, typer.Argument(help="Where your scenarios, games and sheets are. By default, output.")
    ] = Path("output"),
    port: Annotated[
        int, number(0, 65_535, "By default, any that is free, or 1889 with --lan.")
    ] = 0,
    no_browser: Annotated[bool, switch("--no-browser", "Only print the address.")] = False,
    lan: Annotated[bool, switch("--lan", "Let phones on your network take seats.")] = False,
    address: Annotated[
        str | None,
        typer.Option(metavar="IP", help="With --lan: this computer's, if it has several."),
    ] = None,
) -> None:
    """Open a page on this computer that plays games, makes scenarios and prints aids.

    Examples:

    \b
      etherflyer serve
      etherflyer serve club-games --port 1889 --no-browser
      etherflyer serve --lan
    """
    from etherflyer.web.server import serve_folder

    if address is not None and not lan:
        raise InputError(f"{option('address')} is for phones, so add {option('lan')}.")
    serve_folder(folder, port, not no_browser, say, (address or "") if lan else None)
