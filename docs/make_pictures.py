"""Remake output/sample-pack.pdf and the pictures in docs/pictures/.

python -m docs.make_pictures [SCENARIO]
"""

import sys
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter, ImageOps

from etherflyer.battle.model import Battle, Order, Ship, Turn
from etherflyer.files.storage import write_files
from etherflyer.playtest.report import playtest
from etherflyer.printing.canvas.pdf import page_images
from etherflyer.printing.options import PrintOptions
from etherflyer.referee.game import play_battle
from etherflyer.service.opening import load_battle
from etherflyer.service.pictures import referee_picture
from etherflyer.service.printing import render_aid

ROOT = Path(__file__).parents[1]
TABLE_TOP = "#3b2a22"

# One shot that is good, and one plot that runs into a friend.
DISPUTE = Battle(
    (
        Ship(3, "A1", "Swiftsure", "Britain", at=(0, 0), heading=30, speed=14),
        Ship(1, "B1", "Brennus", "France", at=(33, 13), heading=210, speed=6),
        Ship(4, "B2", "Condor", "France", at=(40, 1), heading=330, speed=14),
    ),
    "A Disputed Turn",
    turns=(
        Turn(
            (
                Order("A1", 14, "7 | L 2 fire B1 3", hits=2),
                Order("B1", 6, "3 | 3"),
                Order("B2", 14, "7 | L 5"),
            )
        ),
    ),
)


def laid_out(sheets: list[Image.Image], abreast: int, gap: int) -> Image.Image:
    """Sheets on a table top, each with a shadow."""
    width, height = (side + gap for side in sheets[0].size)
    rows = [sheets[start : start + abreast] for start in range(0, len(sheets), abreast)]
    places = [
        (gap + width * (2 * column + abreast - len(row)) // 2, gap + height * number)
        for number, row in enumerate(rows)
        for column in range(len(row))
    ]
    table = Image.new("RGB", (width * abreast + gap, height * len(rows) + gap), TABLE_TOP)
    for sheet, (x, y) in zip(sheets, places, strict=True):
        table.paste("#120b08", (x + 2, y + 4, x + sheet.width + 2, y + sheet.height + 4))
    table = table.filter(ImageFilter.GaussianBlur(3))
    for sheet, place in zip(sheets, places, strict=True):
        table.paste(sheet, place)
    return table


def top_row_of_cards(sheet: Image.Image) -> Image.Image:
    left, top, right, _ = ImageChops.invert(sheet).getbbox()
    row = sheet.crop((left, top, right, top + round((right - left) / 3 * 3.5 / 2.5) + 1))
    return ImageOps.expand(row, 12, "white")


def small_png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        file, "PNG", optimize=True
    )
    return file.getvalue()


def main(scenario: str = "fleet-action") -> None:
    battle = load_battle(scenario)
    pack = render_aid("pack", battle)
    sheets = list(page_images(pack, 46))
    fleets = [battle.fleet(side.name) for side in battle.sides]
    three = PrintOptions(ships=(fleets[0][0].id, fleets[0][-1].id, fleets[-1][1].id))

    def first_sheet(
        aid: str, dots_per_inch: int, options: PrintOptions | None = None
    ) -> Image.Image:
        return next(page_images(render_aid(aid, battle, options or PrintOptions()), dots_per_inch))

    pictures = {
        "pack": laid_out(sheets, 4 if len(sheets) <= 12 else 5, 18),
        "briefing": next(page_images(pack, 110)),
        "cards": top_row_of_cards(first_sheet("cards", 190, three)),
        "record-sheet": first_sheet("tracks", 110),
        "reference": first_sheet("reference", 110),
        "report": next(page_images(render_aid("report", playtest(battle, games=1).game(0)), 110)),
        "referee": next(page_images(referee_picture(play_battle(DISPUTE), "pdf"), 130)),
    }
    files = {
        ROOT / "docs" / "pictures" / f"{name}.png": small_png(image)
        for name, image in pictures.items()
    }
    files[ROOT / "output" / "sample-pack.pdf"] = pack
    write_files(files, force=True)
    for path, data in files.items():
        print(f"{path.relative_to(ROOT)}: {len(data) // 1000} kB")


if __name__ == "__main__":
    main(*sys.argv[1:])
