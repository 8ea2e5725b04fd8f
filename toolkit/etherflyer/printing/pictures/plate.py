"""A picture that stands alone: its parts in a frame, in any format."""

import math
from collections.abc import Sequence

from etherflyer.printing.art.ornament import border
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.pdf import Page, pdf_bytes, png_bytes
from etherflyer.printing.canvas.style import INCH
from etherflyer.printing.canvas.typeset import stack

_MARGIN, _MOST_PIXELS = 10, 8_000_000


def plate(parts: Sequence[Drawing], title: str, format: str, dots_per_inch: float = 160) -> bytes:
    press = parts[0].press
    picture = Drawing(press, parts[0].width + 2 * _MARGIN)
    picture.height = stack(picture, _MARGIN, _MARGIN - 1, parts) + _MARGIN
    picture.place(border(press, picture.width - 6, picture.height - 6), 3, 3)
    if format == "svg":
        from etherflyer.printing.canvas.svg import svg_bytes

        return svg_bytes(picture, title)
    pdf = pdf_bytes([Page(picture)], title)
    sharpest = INCH * math.sqrt(_MOST_PIXELS / (picture.width * picture.height))
    return pdf if format == "pdf" else png_bytes(pdf, min(dots_per_inch, sharpest))
