"""What counts as a fair scenario, and the one measurement of it that is reported."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from etherflyer.battle.fingerprint import fingerprint
from etherflyer.battle.model import Balance, Battle, SideBalance
from etherflyer.battle.wording import side_name
from etherflyer.generate.search.samples import Sample, Sampler, Vector
from etherflyer.playtest.report import Report, playtest
from etherflyer.words.figures import percent

SIMPLE_CAPTAINS = ("brawler", "skirmisher")
ADMIRAL_MISS = 0.03
# How far the simple captains may miss where two sides have the same task, and anywhere else.
EVEN_MISS, UNEVEN_MISS = 0.07, 0.12
MOST_DRAWS = 0.12
LATEST_FIRST_SHOT = 3
MEASURED_GAMES, MEASURED_SIMPLE_GAMES = 4_000, 1_500


@dataclass(frozen=True)
class Fairness:
    targets: tuple[float, ...]  # each side's share of the wins
    simple_miss: float

    @property
    def limits(self) -> tuple[tuple[str, str, float], ...]:
        """Each style of captain, its score in a SideBalance, and how far that may miss."""
        return (
            ("admirals", "score", ADMIRAL_MISS),
            ("brawlers", "brawler", self.simple_miss),
            ("skirmishers", "skirmisher", self.simple_miss),
        )

    def fault(self, sample: Sample, offsets: Vector = 0.0) -> float:
        """All but the admirals' own miss, as a share of what is allowed: over 1 falls short."""
        misses = (
            sample.miss(captain, self.targets, offsets) / self.simple_miss
            for captain in SIMPLE_CAPTAINS
            if captain in sample.outcomes
        )
        drawn = max(0, sample.draws() / MOST_DRAWS - 0.7)
        late = max(0, sample.first_shot() - LATEST_FIRST_SHOT + 0.3)
        return max(misses, default=0) + 2 * drawn + 2 * late * _has_set_up(sample.battle)


def _has_set_up(battle: Battle) -> bool:
    """Fleets alone start at rest, so nothing is asked of their first shot."""
    return battle.ships[0].at is not None


def simple_miss(battle: Battle) -> float:
    tasks = [
        [each.kind for each in battle.objectives if each.side == side.name] for side in battle.sides
    ]
    even = len(tasks) == 2 and tasks[0] == tasks[1] in ([], ["damage"])
    return EVEN_MISS if even else UNEVEN_MISS


def measured(battle: Battle, aim: Fairness, seed: int, sampler: Sampler) -> Battle:
    """The battle with its balance, from a playtest on dice that no search has used."""
    reports: list[Report] = []
    for captain in ("admiral", *SIMPLE_CAPTAINS):
        games = MEASURED_SIMPLE_GAMES if reports else MEASURED_GAMES
        reports.append(
            playtest(battle, sampler.scaled(games), seed=seed, captains=[captain], spread=False)
        )
        sampler.note(games)
    admirals = reports[0]
    sides = tuple(
        SideBalance(
            side.name,
            *_rounded(target, side.score, side.score_low, side.score_high),  # type: ignore[arg-type]
            *_rounded(brawler.score, skirmisher.score),
        )
        for target, side, brawler, skirmisher in zip(
            aim.targets, *(report.sides for report in reports), strict=True
        )
    )
    draw, turns, first_shot = _rounded(admirals.draw, admirals.mean_turns, admirals.first_shot or 0)
    balance = Balance(admirals.games, seed, draw, turns, first_shot, sides)
    shortfalls = tuple(_shortfalls(battle, balance, aim))
    return replace(battle, balance=replace(balance, shortfalls=shortfalls, of=fingerprint(battle)))


def _rounded(*values: float) -> list[float]:
    return [round(value, 4) for value in values]


def misses(battle: Battle, aim: Fairness) -> list[float]:
    """How far a measured battle is from each aim, as a share of what is allowed."""
    balance = battle.balance
    assert balance is not None
    scores = [
        max(abs(getattr(side, field) - side.target) for side in balance.sides) / allowed
        for _, field, allowed in aim.limits
    ]
    first_shot = (balance.first_shot or 2 * LATEST_FIRST_SHOT) * _has_set_up(battle)
    return [*scores, balance.draw / MOST_DRAWS, first_shot / LATEST_FIRST_SHOT]


def _shortfalls(battle: Battle, balance: Balance, aim: Fairness) -> Iterator[str]:
    for captains, field, allowed in aim.limits:
        misses = {side: getattr(side, field) - side.target for side in balance.sides}
        worst = max(misses, key=lambda side: (round(abs(misses[side]), 3), misses[side]))
        if abs(misses[worst]) > allowed:
            score = percent(getattr(worst, field))
            yield (
                f"Under {captains}, {side_name(worst.name)} scores {score}; "
                f"the aim was within {100 * allowed:.0f} points of {percent(worst.target)}."
            )
    if balance.draw > MOST_DRAWS:
        yield f"{percent(balance.draw)} of games are drawn; the aim was {MOST_DRAWS:.0%} at most."
    if _has_set_up(battle) and not 0 < balance.first_shot <= LATEST_FIRST_SHOT:
        yield f"The first shot does not, on average, come by turn {LATEST_FIRST_SHOT}."
