"""Drawings as PDF pages, and a page as PNG."""

from collections.abc import Iterator, Sequence
from functools import cache
from io import BytesIO
from typing import NamedTuple

from PIL.Image import Image
from reportlab import rl_config
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from etherflyer.printing.canvas.drawing import THICKENING, Drawing, Shape, Text, reused
from etherflyer.printing.canvas.fonts import first_font, tidy
from etherflyer.printing.canvas.paths import Outline
from etherflyer.printing.canvas.style import INCH, POINT

# ASCII85 only makes a file larger, and ReportLab encodes it slowly.
rl_config.useA85 = 0

_STEPS = {"M": "%.3f %.3f m", "L": "%.3f %.3f l", "C": "%.3f " * 6 + "c", "Z": "h"}
_FORM_REACH = 1000
# The first that has both PrintScaling (1.6) and Duplex (1.7).
_VERSION = (1, 7)


class Page(NamedTuple):
    drawing: Drawing
    bookmarks: tuple[str, ...] = ()


def pdf_bytes(pages: Sequence[Page], title: str) -> bytes:
    file = BytesIO()
    # Otherwise ReportLab opens with Helvetica, which it does not embed.
    registerFont(first_font())
    canvas = Canvas(
        file,
        invariant=1,
        pageCompression=1,
        initialFontName=first_font().fontName,
        pdfVersion=_VERSION,
    )
    canvas.setTitle(tidy(title))
    canvas.setAuthor("etherflyer")
    canvas.setCreator("etherflyer")
    canvas.setSubject("An unofficial aid to Matthew Hartley's ether flyer rules")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "Simplex")
    writer = _Writer(canvas)
    for drawing in reused(page.drawing for page in pages):
        writer.define(drawing)
    for number, (drawing, bookmarks) in enumerate(pages):
        canvas.setPageSize((drawing.width / POINT, drawing.height / POINT))
        scale = 1 / POINT
        canvas.addLiteral(f"{scale:.7f} 0 0 {-scale:.7f} 0 {drawing.height * scale:.4f} cm 1 j")
        writer.write(drawing)
        for count, bookmark in enumerate(bookmarks):
            canvas.bookmarkPage(f"{number}.{count}")
            canvas.addOutlineEntry(tidy(bookmark), f"{number}.{count}")
        canvas.showPage()
    if sum(len(page.bookmarks) for page in pages) > 2:
        canvas.showOutline()
    canvas.save()
    return file.getvalue()


def page_images(pdf: bytes, dots_per_inch: float) -> Iterator[Image]:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            # PDFium draws no line finer than a pixel, which would blacken the engravings.
            yield page.render(scale=2 * dots_per_inch * POINT / INCH).to_pil().reduce(2)


def png_bytes(pdf: bytes, dots_per_inch: float) -> bytes:
    """A PDF of one page, as PNG."""
    (image,) = page_images(pdf, dots_per_inch)
    file = BytesIO()
    image.save(file, "PNG", dpi=(dots_per_inch, dots_per_inch))
    return file.getvalue()


class _Writer:
    """Writes operators directly: the canvas's own calls take several times as long."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.forms: dict[Drawing, str] = {}

    def define(self, drawing: Drawing) -> None:
        name = f"d{len(self.forms)}"
        self.canvas.beginForm(name, -_FORM_REACH, -_FORM_REACH, _FORM_REACH, _FORM_REACH)
        self.write(drawing)
        self.canvas.endForm()
        self.forms[drawing] = name

    def write(self, drawing: Drawing) -> None:
        emit = self.canvas.addLiteral
        if drawing.clipped:
            emit(f"0 0 {drawing.width:.3f} {drawing.height:.3f} re W n")
        for item in drawing.items:
            if isinstance(item, Shape):
                emit(_shape(item))
            elif isinstance(item, Text):
                emit(self._text(item))
            else:
                emit("q {:.6f} {:.6f} {:.6f} {:.6f} {:.4f} {:.4f} cm".format(*item.pose.matrix()))
                if item.drawing in self.forms:
                    self.canvas.doForm(self.forms[item.drawing])
                else:
                    self.write(item.drawing)
                emit("Q")

    def _text(self, text: Text) -> str:
        run, style, document = text.run, text.style, self.canvas._doc
        font, colour = run.font.embedded, _colour(style.colour)
        shown = " ".join(
            f"{font.getSubsetInternalName(subset, document)} {style.em:.4f} Tf <{codes.hex()}> Tj"
            for subset, codes in font.splitString(run.text, document)
        )
        mode = f"{colour} RG {THICKENING * style.em:.3f} w [] 0 d 2" if run.thickened else "0"
        return (
            f"BT {colour} rg {mode} Tr {style.tracking * style.em:.4f} Tc "
            f"1 0 0 -1 {text.x:.3f} {text.y:.3f} Tm {shown} ET"
        )


def _shape(shape: Shape) -> str:
    parts = []
    if shape.fill:
        parts.append(f"{_colour(shape.fill)} rg")
    if shape.stroke:
        dash = " ".join(f"{length:.3f}" for length in shape.dash)
        parts.append(f"{_colour(shape.stroke)} RG {shape.width:.3f} w [{dash}] 0 d")
    parts.append(_path(shape.outline))
    parts.append("S" if shape.fill is None else "B" if shape.stroke else "f")
    return " ".join(parts)


def _path(outline: Outline) -> str:
    return " ".join([_STEPS[letter] % numbers for letter, numbers in outline])


@cache
def _colour(colour: str) -> str:
    return " ".join(f"{part / 255:.3g}" for part in bytes.fromhex(colour[1:]))
