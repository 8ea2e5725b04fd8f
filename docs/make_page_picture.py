"""Remakes docs/pictures/page.png. It needs Chromium.

python -m docs.make_page_picture
"""

import io
import tempfile
from pathlib import Path

from PIL import Image

from benchmarks.page import chromium, serving

GAP, HEIGHT = 24, 820


def screen(browser, address, width, act=lambda page: None):
    page = browser.new_page(viewport={"width": width, "height": HEIGHT})
    page.goto(address, wait_until="networkidle")
    act(page)
    page.wait_for_timeout(500)
    return Image.open(io.BytesIO(page.screenshot()))


def plot_a_shot(page):
    page.click("#add-other")
    page.fill("#plot", "2 R 2 | 2 L fire B1 2")
    page.evaluate("document.activeElement.blur(), scrollTo(0, 0)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, serving(folder) as address, chromium() as browser:
        home, check = (
            screen(browser, address, 1200),
            screen(browser, f"{address}check", 360, plot_a_shot),
        )
    picture = Image.new("RGB", (home.width + GAP + check.width, HEIGHT), "white")
    picture.paste(home)
    picture.paste(check, (home.width + GAP, 0))
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(
        Path(__file__).parent / "pictures/page.png", optimize=True
    )
