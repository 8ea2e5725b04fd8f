"""Where a picture goes, if one was asked for. Printing is loaded only then."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from etherflyer.errors import InputError, remark
from etherflyer.files.storage import write_file


@dataclass(frozen=True)
class PictureFile:
    """Its name's ending picks SVG, PNG or PDF."""

    path: Path
    fonts: Sequence[Path] = ()
    force: bool = False

    def __post_init__(self) -> None:
        if self.path.suffix.lower() not in (".svg", ".png", ".pdf"):
            raise InputError(f"{self.path}: a picture's name must end in .svg, .png or .pdf.")

    def drawn(self, picture: str, subject: object) -> bytes:
        """What the function of that name in `pictures` makes of a subject."""
        from etherflyer.service import pictures

        draw: Callable[..., bytes] = getattr(pictures, picture)
        return draw(subject, self.path.suffix.lower()[1:], fonts=self.fonts)

    def draw(self, picture: str, subject: object) -> None:
        write_file(self.path, self.drawn(picture, subject), force=self.force)
        remark(f"Drew {self.path}")
