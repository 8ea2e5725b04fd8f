"""Games on the page, over loopback: a busy hall, a great battle, and a server that is killed.

python -m benchmarks.club_night [hall] [battle] [kills] [--steps N] [--kills N]
"""

import argparse
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from http.client import HTTPException
from pathlib import Path
from random import Random

from benchmarks.armadas import battle_of, standard_vessel
from benchmarks.timing import report
from etherflyer import api
from etherflyer.errors import InputError
from etherflyer.files.battle.writer import battle_text
from etherflyer.service.play.events import events_of
from tests.web.conftest import Server
from tests.web.games import begin

GAMES, SEATS = 10, 6
THINKING = (0.5, 1.5)  # seconds between one game's steps: a good deal quicker than people


@contextmanager
def serving():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), "--no-browser")
        try:
            yield server
        finally:
            server.stop()


def fleets(a_side, seed, turns=8):
    rng = Random(seed)
    sides = ([standard_vessel(rng) for _ in range(a_side)] for _ in "AB")
    return replace(battle_of(*sides), turn_limit=turns)


def any_step(seats):
    """The first seat that has a step to take, and that step."""
    steps = ((seat, seat.usual_step(seat.view())) for seat in seats)
    return next(((seat, step) for seat, step in steps if step), (None, None))


def hall(steps):
    """Six a side, with three players to a side. In an eleventh game, two captains never pause."""
    done, delays = threading.Event(), []

    def listen(seat):
        while not done.is_set():
            if view := seat.send("game/view", seen=seat.seen["tag"]).json:
                seat.seen, seat.heard = view, [*seat.heard, time.perf_counter()]

    def play(number, seats):
        rng = Random(number)
        for _ in range(steps):
            time.sleep(rng.uniform(*THINKING))
            if mover := next((one for one in seats if one.usual_step(one.seen)), None):
                sent = time.perf_counter()
                if mover.send("game/step", mover.usual_step(mover.seen)).status == 200:
                    for seat in (one for one in seats if one is not mover):
                        while seat.heard[-1] < sent and time.perf_counter() < sent + 10:
                            time.sleep(0.02)
                        heard = next((when for when in seat.heard if when > sent), sent + 10)
                        delays.append(1000 * (heard - sent))

    with serving() as server, ThreadPoolExecutor(GAMES * (SEATS + 1)) as pool:
        games = []
        for number in range(GAMES):
            battle = fleets(6, number)
            ships = (replace(ship, player=f"P{n % 3}") for n, ship in enumerate(battle.ships))
            text = battle_text(replace(battle, ships=tuple(ships)))
            games.append(begin(server, *["phone"] * SEATS, text=text, file=f"{number}.toml")[1:-1])
        for seat in (seat for seats in games for seat in seats):
            seat.seen, seat.heard = seat.view(), [0]
            pool.submit(listen, seat)
        captains, _ = begin(server, "admiral", "admiral", text=battle_text(fleets(30, 0, 40)))
        captains.view(lambda view: view["mover"])  # once their process has started
        try:
            list(pool.map(play, range(GAMES), games))
        finally:
            done.set()
        print(f"The captains, at 30 a side, had reached turn {captains.view()['turn']}.")
    print(f"{len(delays):,} arrivals, median {statistics.median(delays):.0f} ms")
    slow = statistics.quantiles(delays, n=20)[-1]
    return report("A step reaches another seat, 95th percentile, ms", slow, at_most=150)


def great_battle():
    """From sending each step of the last turn until its own seat has the next view."""
    game, times = api.start_game(fleets(30, 1), seed=1), []
    while game.turn < 8 and not game.over:
        game = game.advised()
    with serving() as server:
        host, _ = begin(server, "here", "here", text=battle_text(game.battle))
        while not (view := host.view(lambda v: v["result"] or host.usual_step(v)))["result"]:
            start = time.perf_counter()
            host.send("game/step", host.usual_step(view))
            host.view()
            times.append(1000 * (time.perf_counter() - start))
    print(f"{len(times)} steps of turn {view['turn']}, median {statistics.median(times):.0f} ms")
    return report("Slowest step at 30 a side, ms", max(times), at_most=200)


def progress(battle):
    """Grows with each step, as every move here is flown whole."""
    saved = battle.unfinished
    moves = -1 if not saved or saved.moves is None else saved.moves
    return len(battle.turns), moves, len(saved.orders) if saved else 0


def kills(times):
    lost = unreadable = taken = 0
    rng, seats = Random(0), None
    with tempfile.TemporaryDirectory() as folder:
        for number in range(times):
            server = Server(Path(folder), "--no-browser")
            for seat in seats or ():
                seat.server = server
            if not seats or seats[0].view()["result"]:
                seats = begin(server, "phone", "phone", text=battle_text(fleets(3, number)))[1:3]
            path, chosen = server.folder / seats[0].file, None
            shown = seats[0].view()["events"]
            (killer := threading.Timer(rng.uniform(0, 0.25), server.process.kill)).start()
            with suppress(OSError, HTTPException):
                while True:
                    seat, step = any_step(seats)
                    before = progress(api.load_battle(path))
                    if seat and seat.send("game/step", step).status == 200:
                        chosen, taken = before, taken + 1
                    shown = seats[0].view()["events"]
            killer.join()
            server.stop()
            try:
                battle = api.load_battle(path)
            except InputError:
                unreadable, seats = unreadable + 1, None
                continue
            kept = {event.text for event in every_event(api.start_game(battle))}
            behind = chosen is not None and progress(battle) <= chosen
            lost += behind or any(event["text"] not in kept for event in shown)
    print(f"{taken:,} steps were acknowledged between {times} kills.")
    met = report("Kills that lost a step or changed a roll", lost, at_most=0)
    return report("Files left unreadable", unreadable, at_most=0) and met


def every_event(game):
    for turn, after in zip(game.turns, [*game.states[1:], None], strict=False):
        yield from events_of(turn, after)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="hall, battle or kills; by default, all three")
    parser.add_argument("--steps", type=int, default=40, help="in each game of the hall")
    parser.add_argument("--kills", type=int, default=200)
    asked = parser.parse_args()
    parts = {
        "hall": partial(hall, asked.steps),
        "battle": great_battle,
        "kills": partial(kills, asked.kills),
    }
    if unknown := set(asked.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)}")
    met = [parts[name]() for name in asked.parts or parts]
    raise SystemExit(not all(met))
