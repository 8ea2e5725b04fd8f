"""`schema`: the battle file's JSON Schema."""

import json
from pathlib import Path
from typing import Annotated

import typer

from etherflyer.cli.common import Force, say

app = typer.Typer()


@app.command()
def schema(
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write it here, instead of printing it.")
    ] = None,
    force: Force = False,
) -> None:
    """Print the battle file's JSON Schema, with which editors complete and check it.

    Examples:

    \b
      etherflyer schema --out battle.schema.json
    """
    from etherflyer.files.battle.schema import json_schema
    from etherflyer.files.storage import write_file

    text = json.dumps(json_schema(), indent=2)
    if out is None:
        say(text)
    else:
        write_file(out, f"{text}\n".encode(), force=force)
        say(f"Wrote {out}")
