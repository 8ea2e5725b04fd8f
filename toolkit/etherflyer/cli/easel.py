"""Where a command's picture goes, if one was asked for. Printing is loaded only then."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from etherflyer.cli.common import warn
from etherflyer.files.storage import write_file

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from etherflyer.printing.pictures.render import Format

Picture = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Draw it in an SVG, PNG or PDF file.")
]


@dataclass(frozen=True)
class Easel:
    path: Path
    format: "Format"
    fonts: "Sequence[Path]"
    force: bool

    def draw(self, picture: "Callable[..., bytes]", subject: object) -> None:
        """Save what one of the functions in `printing.pictures` makes of its subject."""
        write_file(self.path, picture(subject, self.format, fonts=self.fonts), force=self.force)
        warn(f"Drew {self.path}")


def easel(path: Path | None, fonts: list[Path] | None, force: bool) -> Easel | None:
    """Refuses a name that asks for no known format, before any work is done."""
    if path is None:
        return None
    from etherflyer.printing.pictures.render import picture_format

    return Easel(path, picture_format(path), fonts or (), force)
