"""Ruling on the turns of a battle file, and rolling its dice."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from etherflyer.battle.model import Battle
from etherflyer.battle.score import Standing
from etherflyer.errors import remark, within
from etherflyer.files.storage import check_writable
from etherflyer.referee.advice.reach import next_reach
from etherflyer.referee.advice.review import Review, review_battle
from etherflyer.referee.flyer import Flyer, make_flyer
from etherflyer.referee.game import play_battle, refuse_unplaced, roll_dice
from etherflyer.referee.rolls import ROLL_NOTICES, remark_on_rolls
from etherflyer.referee.validation import validated
from etherflyer.referee.wording import turn_lines
from etherflyer.rules.vessels import numeral
from etherflyer.service.opening import add_to_battle, open_battle
from etherflyer.service.picture_file import PictureFile
from etherflyer.service.results import Told, as_data
from etherflyer.words.figures import Listing, cm, count, speed_span

HEADERS = "Id, Side, Class, Status, East, North, Heading, Speed, Damage, Guns/max/Turn, May write"
WORTH_TELLING = ("game-over", "doubtful-entry", *ROLL_NOTICES)  # whichever turn they are in
ENDINGS = {
    "outright": "an objective is met",
    "fought-out": "it is fought out",
    "turn-limit": "time is up",
}


@dataclass(frozen=True)
class Refereed:
    file: Path
    review: Review
    every_turn: bool = False  # whether to tell the turns that need no attention

    @property
    def flyers(self) -> list[Flyer]:
        """Each vessel, as the next turn would start."""
        battle, state = self.review.ruling.battle, self.review.ruling.state
        return [make_flyer(battle, state, number, None) for number in range(len(battle.ships))]

    def data(self) -> Any:
        ruling = self.review.ruling
        unknown = dict.fromkeys(("at", "heading", "owed") if ruling.battle.on_table else ())
        ships = [_ship_data(flyer) | unknown for flyer in self.flyers]
        state = {"turn": ruling.state.turn, "ships": ships}
        found = {"file": self.file, **self.review.findings, **state, **vars(ruling.standing)}
        return as_data(found, places=6)

    def told(self) -> Told:
        ruling, last = self.review.ruling, self.review.ruling.state.turn
        verdict = f"legal, {count(last, 'turn')} played."
        title = f"After turn {last}" if last else "At the start"
        if not ruling.legal:
            faults, first = count(len(ruling.violations), "fault"), ruling.turn_at_issue
            later = "" if first == last else " Mend that turn first."
            verdict = f"not legal from turn {first}, with {faults}.{later}"
            title += ", as far as it could be played"
        turns = {last, *ruling.turns_to_roll, *(fault.turn for fault in ruling.violations)}
        turns.update(notice.turn for notice in ruling.notices if notice.code in WORTH_TELLING)
        told = [f"{self.file}: {verdict}"]
        for turn in range(1, last + 1) if self.every_turn else sorted(turns):
            if lines := turn_lines(self.review, turn):
                told.append("\n  ".join([f"\nTurn {turn}", *lines]))
        rows: list[Any] = [HEADERS.split(", "), "llllrrrrrrl", *map(_ship_row, self.flyers)]
        if ruling.battle.on_table:  # it has no places
            rows = [row[:4] + row[7:] for row in rows]
        state = Listing(rows[0], rows[2:], rows[1])
        return [*told, f"\n{title}", state, *_score_lines(ruling.standing)]


def referee_file(
    path: Path,
    turn: int | None = None,
    every_turn: bool = False,
    roll: bool = False,
    seed: int | None = None,
    rules_file: Path | None = None,
    picture: PictureFile | None = None,
    reach: str | None = None,
    force: bool = False,
) -> Refereed:
    """`roll` writes the missing dice into the file. `reach` is a ship, whose next turn is drawn."""
    if roll and picture:  # or the dice would be written in, and never shown
        check_writable([picture.path], force=picture.force)
    battle = _rolled(path, seed, turn, force) if roll else open_battle(path, rules_file, validated)
    with within(path):
        review = review_battle(battle, turn)
        if picture:
            refuse_unplaced(battle)
    if picture and reach is not None:
        picture.draw("reach_picture", next_reach(review.ruling, reach))
    elif picture:
        picture.draw("referee_picture", review.ruling)
    return Refereed(path, review, every_turn)


def remark_on_dice(path: Path, battle: Battle, upto: int | None = None) -> None:
    """Say so if a game is to be played on from turns whose dice are missing or in doubt."""
    with within(path):
        ruling = play_battle(battle, upto)
    remark_on_rolls(ruling)
    if ruling.legal and ruling.turns_to_roll:
        turn = ruling.turns_to_roll[0]
        remark(f"{path}: turn {turn} has dice still to roll, which are taken to fail.")


def _rolled(path: Path, seed: int | None, turn: int | None, force: bool) -> Battle:
    before, after = add_to_battle(path, lambda one: roll_dice(one, seed, turn), force, validated)
    if after == before:
        remark(f"{path}: no legal turn lacks dice, so the file is unchanged.")
    else:
        seeded = "" if after.dice_seed is None else f" from seed {after.dice_seed}"
        remark(f"{path}: dice rolled{seeded} and written in.")
    return after


def _ship_data(flyer: Flyer) -> dict[str, object]:
    ship, now = flyer.ship, flyer.before
    found: dict[str, object] = {"id": ship.id, "at": now.at, "heading": round(now.heading, 6) % 360}
    found |= {"speed": now.speed, "damage": now.damage, "status": now.status}
    found |= {"name": ship.name, "side": ship.side, **flyer.values._asdict(), "owed": now.owed}
    return found | {"next_speeds": flyer.legal_speeds if flyer.in_play else []}


def _ship_row(flyer: Flyer) -> list[object]:
    ship, now, (hull, *present) = flyer.ship, flyer.before, flyer.values
    row: list[object] = [ship.id, ship.side, numeral(ship.class_number), now.status]
    row += [*(f"{length:z.1f}" for length in now.at), f"{round(now.heading, 1) % 360:g}"]
    row += [now.speed, f"{now.damage}/{hull}"]
    speeds = speed_span(flyer.legal_speeds) + (f", owes {cm(now.owed)}" if now.owed else "")
    return row + (["/".join(map(str, present)), speeds] if flyer.in_play else ["", ""])


def _score_lines(standing: Standing) -> list[str]:
    if len(standing.score) < 2:
        return []
    lines = ["Score: " + ", ".join(f"{side} {score:.1f}" for side, score in standing.score.items())]
    if standing.ending:
        leaders = " and ".join(standing.leaders)
        result = f"{leaders} wins" if len(standing.leaders) == 1 else f"{leaders} draw"
        lines.append(f"The game is over, as {ENDINGS[standing.ending]}: {result}.")
    return lines
