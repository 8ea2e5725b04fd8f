"""`serve`: the page, for players who would rather not type commands."""

from pathlib import Path
from typing import Annotated

import typer

from etherflyer.cli.options import number, switch
from etherflyer.cli.output import say


def serve(
    folder: Annotated[
        Path, typer.Argument(help="Where your scenarios, games and sheets are. By default, output.")
    ] = Path("output"),
    port: Annotated[int, number(0, 65_535, "By default, any that is free.")] = 0,
    no_browser: Annotated[bool, switch("--no-browser", "Only print the address.")] = False,
) -> None:
    """Open a page on this computer that makes scenarios, checks moves and prints aids.

    Examples:

    \b
      etherflyer serve
      etherflyer serve club-games --port 1889 --no-browser
    """
    from etherflyer.web.server import serve_folder

    serve_folder(folder, port, not no_browser, say)
