"""The quick reference's tables. A figure that is changed has the article's in brackets."""

import math
from collections.abc import Sequence
from fractions import Fraction

from etherflyer.battle.rule_wording import end_arc
from etherflyer.printing.art.ornament import heading
from etherflyer.printing.art.silhouettes import LENGTH, silhouette
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import rectangle
from etherflyer.printing.canvas.style import FINE, HAIR, Press, Type
from etherflyer.printing.canvas.typeset import stack
from etherflyer.printing.job import Job
from etherflyer.printing.sheets import together
from etherflyer.rules import boarding, firing
from etherflyer.rules.damage import HULK_BAND, damage_track, reduced_turn
from etherflyer.rules.house_rules import CLASS_TABLE, STANDARD_RULES, HouseRules
from etherflyer.rules.limits import TURN
from etherflyer.rules.speed import phase_distance
from etherflyer.rules.terrain import through_cloud
from etherflyer.rules.vessels import CLASS_NUMBERS, numeral
from etherflyer.words.figures import percent

_SPEEDS_ABREAST, _FEWEST_VOLLEYS, _MOST_VOLLEYS = 36, 16, 26


def _grid(
    press: Press, rows: Sequence[Sequence[object]], width: float, stub: float, size: float = 8
) -> Drawing:
    """A table that is read across: each row starts with its name, and the first row is bold."""
    pitch, inks = size * 0.47, press.inks
    grid = Drawing(press, width, pitch * len(rows) + 0.8)
    column = (width - stub) / (len(rows[0]) - 1)
    grid.fill(rectangle(0, 0, width, pitch), inks.cream)
    for number, (name, *cells) in enumerate(rows):
        y = pitch * number
        grid.rule(
            0, y, width, HAIR if number > 1 else FINE, inks.brass if number > 1 else inks.accent
        )
        grid.text(0.6, y + pitch * 0.7, str(name), Type("bold", 7.2, inks.accent), room=stub - 1)
        style = Type("text" if number else "bold", size)
        for n, cell in enumerate(cells):
            grid.centred((stub + column * (n + 0.5), y + pitch / 2), str(cell), style, column - 0.5)
    grid.rule(0, pitch * len(rows), width, FINE, inks.accent)
    return grid


def class_table(press: Press, rules: HouseRules, width: float) -> list[Drawing]:
    stub = 19
    column = (width - stub) / len(CLASS_NUMBERS)
    pictures = Drawing(press, width, 13.4)
    for n in CLASS_NUMBERS:
        pictures.place(silhouette(press, n, False), stub + column * (n - 0.5), 6.2, 31.5 / LENGTH)
    names = ("Hull", "Gun dice", "Max speed", "Turn")
    cells = (map(_beside, *pair) for pair in zip(rules.classes, CLASS_TABLE, strict=True))
    rows = [("Class", *map(numeral, CLASS_NUMBERS)), *zip(names, *cells, strict=True)]
    return [pictures, _grid(press, rows, width, stub, 8)]


def _beside(value: int, usual: int, unit: str = "") -> str:
    return f"{value}{unit}" + f" ({usual})" * (value != usual)


def damage_table(press: Press, width: float, rules: HouseRules) -> Drawing:
    """A band that begins where the next does is never reached."""
    starts, usual = (0, *rules.damage_bands, 100), (0, *STANDARD_RULES.damage_bands)
    bands = [band for band in range(1, HULK_BAND) if starts[band] < starts[band + 1]]
    left = (reduced_turn(TURN, band) for band in bands)
    rows = [
        (
            "Hull lost, at least",
            *(_beside(starts[band], usual[band], "%") for band in bands),
            "all",
        ),
        ("Guns and speed lose", *(f"{band / HULK_BAND:.0%}" for band in bands), "all"),
        ("Turn loses", *(TURN - turn if turn else "all" for turn in left), "all"),
    ]
    return _grid(press, rows, width, 32)


def boarding_table(press: Press, width: float, rules: HouseRules) -> Drawing:
    leads = range(1 - len(CLASS_NUMBERS), len(CLASS_NUMBERS))
    chances = (
        boarding.boarding_chance(max(1, 1 - lead), max(1, 1 + lead), rules) for lead in leads
    )
    rows = [
        (
            "Their class less yours",
            *(f"{lead:+}".replace("-", "−") if lead else 0 for lead in leads),
        ),
        ("You win, %", *map(_per_hundred, chances)),
    ]
    return _grid(press, rows, width, 30)


def phase_table(job: Job, width: float) -> Drawing:
    top, grids = max(2, job.top_class_speed), []
    banks = math.ceil(top / _SPEEDS_ABREAST)
    abreast = math.ceil(top / banks)
    for first in range(1, top + 1, abreast):
        speeds = range(first, first + abreast)
        rows = [("Speed", *speeds)] + [
            (f"{name} phase", *(phase_distance(speed, phase) for speed in speeds))
            for phase, name in enumerate(("First", "Second"), 1)
        ]
        grids.append(_grid(job.press, rows, width, 21, 8 if banks == 1 else 7))
    return _headed("Centimetres in each phase", together(job.press, grids))


def _volleys(job: Job) -> list[int]:
    """The numbers of dice that the battle's vessels can roll, and the smallest of the others."""
    battle, rules = job.battle, job.battle.rules
    rolled = {
        firing.gun_dice(band.values.guns, end_on, rules)
        for vessel in set(battle.vessels)
        for band in damage_track(vessel, rules)
        for end_on in (False, end_arc(rules) > 0)
    }
    if len(battle.rocks) < len(battle.terrain):
        rolled |= set(map(through_cloud, rolled))
    rolled -= {0}
    others = [dice for dice in range(1, _FEWEST_VOLLEYS + 1) if dice not in rolled]
    volleys = sorted([*rolled, *others[: max(0, _FEWEST_VOLLEYS - len(rolled))]])
    return volleys[:: -math.ceil(len(volleys) / _MOST_VOLLEYS)][::-1]


def odds_table(job: Job, width: float) -> Drawing:
    press, rules, volleys = job.press, job.battle.rules, _volleys(job)
    rows: list[Sequence[object]] = [("Dice rolled", *volleys)]
    for hits in (1, 2, 4):
        chances = (firing.chance_of_at_least(dice, hits, rules) for dice in volleys)
        rows.append((f"{hits} or more hits, %", *map(_per_hundred, chances)))
    means = (float(firing.mean_hits(dice, rules)) for dice in volleys)
    rows.append(("Mean hits", *(f"{mean:.{int(mean < 100)}f}" for mean in means)))
    return _headed("The odds of a volley", _grid(press, rows, width, 29))


def _headed(title: str, grid: Drawing) -> Drawing:
    whole = Drawing(grid.press, grid.width)
    whole.height = stack(whole, 0, heading(whole, 0, 0.6, grid.width, title, 10.5), [grid])
    return whole


def _per_hundred(chance: Fraction) -> str:
    return percent(chance, 0).removesuffix("%")
