"""A quick answer at the table: the range, the arc, the dice and the odds, with no plot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from etherflyer.referee.notation import Action, format_step
from etherflyer.referee.single.check import Situation, check_plot
from etherflyer.referee.single.sighting import Sighting, Volley, sight
from etherflyer.referee.wording import ARCS, arc_words, chance_words
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.vessels import numeral
from etherflyer.service.picture_file import PictureFile
from etherflyer.service.results import Told, as_data
from etherflyer.words.figures import cm, count_dice, listed


@dataclass(frozen=True)
class Sighted:
    sightings: Sequence[Sighting]
    rules: HouseRules
    legal: bool = True  # it judges no plot

    def data(self) -> Any:
        others = [each._asdict() | {"ship": each.ship.id} for each in self.sightings]
        found = {"legal": True, "violations": [], "notices": [], "others": others}
        return as_data(found, places=6)

    def told(self) -> Told:
        return [line for each in self.sightings for line in _lines(each, self.rules)]


def check_range(situation: Situation, picture: PictureFile | None) -> Sighted:
    """A picture shows the shot at the nearest."""
    sightings = sight(situation)
    if picture:
        nearest = min(sightings, key=lambda each: each.range)
        plot = format_step(Action("fire", nearest.ship.id)) if nearest.shot.dice else ""
        others = tuple(replace(ship, speed=0) for ship in situation.others)
        checked = check_plot(situation._replace(was=0, others=others), 0, f"{plot} |")
        picture.draw("referee_picture", checked.review.ruling)
    return Sighted(sightings, situation.rules)


def _lines(seen: Sighting, rules: HouseRules) -> Iterator[str]:
    shot, name = seen.shot, f"{seen.ship.id}, class {numeral(seen.ship.class_number)}"
    where = f"{name}: range {cm(seen.range)}, {arc_words(shot.arc, shot.cloud)}"
    if seen.in_range and shot.rock:
        yield f"{where}, but {shot.rock} blocks the line of fire."
    elif seen.in_range:
        yield f"{where}, {count_dice(shot.dice)}."
    else:
        yield f"{where}, {cm(seen.range - rules.range)} out of range."
    if shot.dice:
        yield f"  {_odds(shot, 'it')}"
    if seen.changes:
        sides, dice = listed(list(seen.changes), "or"), max(seen.changes.values())
        yield f"  One change to {sides} would give you {count_dice(dice)}."
    if seen.boarding == 1:
        yield "  It is near enough to be taken, without a roll."
    elif seen.boarding:
        yield f"  With both at speed 0 you could board it: {seen.boarding * 36} chances in 36."
    if (reply := seen.reply) and reply.dice:
        yield f"  Its reply: {ARCS[reply.arc]}, {count_dice(reply.dice)}. {_odds(reply, 'you')}"


def _odds(volley: Volley, target: str) -> str:
    odds = [
        f"{float(volley.mean_hits):.4g} hits on average",
        f"{chance_words(volley.hit_chance)} for one or more",
    ]
    if volley.band_chance > volley.hulk_chance:
        odds.append(f"{chance_words(volley.band_chance)} to weaken {target}")
    if volley.band_chance:
        odds.append(f"{chance_words(volley.hulk_chance)} to leave a hulk")
    return ", ".join(odds) + "."
