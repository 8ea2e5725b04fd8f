"""The page in Chromium: how soon it opens and answers a tap, and what each screen weighs.

python -m benchmarks.page
"""

import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from benchmarks.armadas import battle_of
from benchmarks.timing import ETHERFLYER, compare, report
from etherflyer import api

CHECK = [*ETHERFLYER, "check", "R1R1|R4", "--class", "III", "--speed", "12"]
QUIET = "gpu quic background-networking component-update sync"
STARTS, TAPS_A_VESSEL = 5, 20
# Each with a sign that it has all arrived.
SCREENS = {
    "./": ".entry",
    "scenario?file=fleet-action": ".vessel",
    "new": "#request",
    "models": "#files",
    "sheet": "#grid input",
    "design": "#card[src]",
    "edit?file=fleet-action": "#sides li",
    "check?file=game.toml": "#verdict b",
    "print?file=fleet-action": "#sheets img",
    "rules": ".manual",
}
PAINTED = """() => new Promise((done) => new PerformanceObserver((seen) => {
  const [paint] = seen.getEntriesByName("first-contentful-paint");
  if (paint) done(performance.timeOrigin + paint.startTime);
}).observe({ type: "paint", buffered: true }))"""
PICTURES = "Promise.all([...document.images].map((one) => one.checkVisibility() && one.decode()))"
# From the finger's lifting until the frame with the verdict in it has been drawn.
STOPWATCH = """() => {
  const verdict = document.querySelector("#verdict");
  window.answered = new Promise((done) => {
    addEventListener("pointerup", ({ timeStamp }) => {
      new MutationObserver((_, watcher) => {
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
      }).observe(verdict, { childList: true });
    }, { once: true, capture: true });
  });
}"""
CLEAR = """([x, y]) => document.elementFromPoint(x, y)?.closest("#table") &&
  [...document.querySelectorAll("#table .side-0.vessel .base")].every((base) => {
    const box = base.getBoundingClientRect();
    const away = Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y);
    return away > Math.max(20, box.width * 0.7);
  })"""


@contextmanager
def serving(folder):
    command = [*ETHERFLYER, "serve", folder, "--no-browser"]
    # An installed program has its bytecode cached, so the timed one must too.
    cached = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=cached) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


@contextmanager
def chromium():
    flags = ["--no-first-run", *(f"--disable-{what}" for what in QUIET.split())]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


def close_action():
    """Twelve a side, of every class, two turns into a game and so within range."""
    fleet = [api.build_vessel(number % 5 + 1) for number in range(12)]
    battle = battle_of(fleet, fleet)
    ships = (replace(ship, speed=ship.vessel().max_speed // 2) for ship in battle.ships)
    game = api.start_game(replace(battle, ships=tuple(ships)), seed=1)
    while len(game.battle.turns) < 2:
        game = game.advised("brawler")
    return game.battle


def opening(browser, folder):
    """From the command until Home's first step is painted, in a browser that is already open."""
    firsts, wholes, checks = [], [], []
    for _ in range(STARTS):
        page = browser.new_page()
        page.wait_for_timeout(300)
        checks.append(compare({"": CHECK}, 1)[""].seconds)
        start = time.time()
        with serving(folder) as address:
            page.goto(address, wait_until="domcontentloaded")
            wholes.append(time.time() - start)
            firsts.append(page.evaluate(PAINTED) / 1000 - start)
            page.close()
    first, whole, check = map(statistics.median, (firsts, wholes, checks))
    print(f"First screen {first:.2f} s, its list of files {whole:.2f} s, a check {check:.2f} s")
    timed = [CHECK[0], "-X", "importtime", *CHECK[1:]]
    loaded = subprocess.run(timed, capture_output=True, text=True, check=True).stderr
    ours = re.findall(r"etherflyer\.web|fastapi|starlette|uvicorn", loaded)
    return [
        report("First screen, in checks", first / check, at_most=5),
        report("Modules of the page that a check loads", len(ours), at_most=0),
    ]


def taps(browser, address):
    """Each vessel of one side in turn, at her highest speed, with taps all round her reach."""
    page, rng, times = browser.new_page(viewport={"width": 1280, "height": 800}), Random(1), []
    page.goto(f"{address}check?file=game.toml")
    page.wait_for_selector("#verdict b")
    for option in page.locator("#ship optgroup:first-child option").all():
        page.select_option("#ship", option.get_attribute("value"))
        page.wait_for_timeout(100)
        page.press("#speed", "End")
        page.wait_for_timeout(200)
        box = page.locator("#table .reach").bounding_box()
        for _ in range(TAPS_A_VESSEL):
            x, y = (
                box[at] + rng.random() * box[size] for at, size in (("x", "width"), ("y", "height"))
            )
            # A tap on a friend would pick her, and one on a button is no move.
            if not page.evaluate(CLEAR, [x, y]):
                continue
            page.evaluate(STOPWATCH)
            page.mouse.click(x, y)
            times.append(page.evaluate("answered"))
    page.close()
    print(f"{len(times)} taps: median {statistics.median(times):.1f} ms, most {max(times):.1f}")
    high = statistics.quantiles(times, n=20)[-1]
    return report("Tap to drawn verdict, 95th percentile, ms", high, at_most=50)


def weights(browser, address):
    """With an empty cache, in a window tall enough to fetch every picture."""
    heaviest, strangers = 0, 0
    for screen, sign in SCREENS.items():
        page, requests = browser.new_page(viewport={"width": 1280, "height": 3000}), []
        page.on("request", lambda request, requests=requests: requests.append(request))
        page.goto(address + screen)
        page.wait_for_selector(sign)
        page.evaluate(PICTURES)
        counted = [one for one in requests if one.resource_type != "font"]
        sent = sum(
            one.sizes()["responseBodySize"] + one.sizes()["responseHeadersSize"] for one in counted
        )
        unpacked = sum(len(one.response().body()) for one in counted)
        print(f"{screen:<28}{sent / 1000:5.0f} kB sent, {unpacked / 1000:4.0f} kB unpacked")
        heaviest = max(heaviest, sent)
        strangers += sum(urlsplit(one.url).netloc != urlsplit(address).netloc for one in requests)
        page.close()
    return [
        report("Heaviest screen, fonts aside, kB", heaviest / 1000, at_most=250),
        report("Requests to other hosts", strangers, at_most=0),
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        Path(folder, "game.toml").write_text(api.battle_text(close_action()), "utf-8")
        met = opening(browser, folder)
        with serving(folder) as address:
            met += [taps(browser, address), *weights(browser, address)]
    raise SystemExit(not all(met))
