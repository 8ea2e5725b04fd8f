"""`scenarios` and `schema`: what comes with the toolkit."""

from pathlib import Path
from typing import Annotated

import typer

from etherflyer.cli import options
from etherflyer.cli.options import flag, switch
from etherflyer.cli.output import say, show
from etherflyer.errors import InputError


def scenarios(
    name: Annotated[
        str | None,
        typer.Argument(help="What to copy out: a ready scenario, `designs` or `templates`."),
    ] = None,
    recipe: Annotated[bool, switch("--recipe", "Copy out the recipe of that kind.")] = False,
    out: Annotated[Path | None, flag("Where to put the copy.", "PATH", None, "--out", "-o")] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """List the kinds and the ready scenarios, or copy one out to edit.

    Examples:

    \b
      etherflyer scenarios
      etherflyer scenarios starter
      etherflyer scenarios convoy --recipe --out my-kind.toml
      etherflyer scenarios templates
    """
    from etherflyer.service.originals import copy_out, list_shelf

    if name is None and (recipe or out):
        raise InputError("Name what to copy out, as in: etherflyer scenarios convoy --recipe")
    show(list_shelf() if name is None else copy_out(name, recipe, out, force), as_json)


def schema(
    out: Annotated[Path | None, flag("Write it here, and do not print it.", "FILE")] = None,
    force: options.Force = False,
) -> None:
    """Print the battle file's JSON Schema, with which editors complete and check it.

    Examples:

    \b
      etherflyer schema --out battle.schema.json
    """
    from etherflyer.service.originals import copy_schema

    text = copy_schema(out, force)
    say(f"Wrote {out}" if out else text)
