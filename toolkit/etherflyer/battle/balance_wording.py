"""A measured balance in words and as a table. Each figure names the captain who gave it."""

from collections.abc import Iterator

from etherflyer.battle.fingerprint import current_balance
from etherflyer.battle.model import Balance, Battle
from etherflyer.battle.wording import side_name
from etherflyer.words.figures import capital, line, listed, percent

Row = tuple[str, ...]


def captains(name: str) -> str:
    return f"{line(name).replace('quick-', 'quick ')}s"


def headline(balance: Balance) -> tuple[str, int, list[tuple[float, float, float]]]:
    """The strongest captain who fought it, his games, and each side's score and its interval."""
    searched = [
        (side.searched, side.searched_low, side.searched_high)
        for side in balance.sides
        if side.searched is not None
        and side.searched_low is not None
        and side.searched_high is not None
    ]
    if balance.searcher and balance.searched_games and len(searched) == len(balance.sides):
        return balance.searcher, balance.searched_games, searched
    return "admiral", balance.games, [(s.score, s.score_low, s.score_high) for s in balance.sides]


def fairness_line(battle: Battle) -> str:
    """All that need be read aloud."""
    if (balance := current_balance(battle)) is None:
        if battle.balance:
            return "This scenario has been changed since it was playtested."
        return "This scenario has not been playtested."
    captain, games, scores = headline(balance)
    shares = [
        f"{side_name(side.name)} {percent(score, 0)}"
        for side, (score, _, _) in zip(balance.sides, scores, strict=True)
    ]
    doubt = max(1, round(50 * max(high - low for _, low, high in scores)))
    short = " It falls short of our aims for a fair game." if balance.shortfalls else ""
    return (
        f"In {games:,} computer games between {captains(captain)}, the wins were shared "
        f"{listed(shares)}, give or take {doubt}.{short}"
    )


def balance_table(balance: Balance) -> tuple[Row, ...]:
    table: list[Row] = [("Side", "Aim", "Admirals", "95% interval", "Brawlers", "Skirmishers")]
    for side in balance.sides:
        first, others = (side.target, side.score), (side.brawler, side.skirmisher)
        interval = _interval(side.score_low, side.score_high)
        table.append((line(side.name), *map(percent, first), interval, *map(percent, others)))
    return tuple(table)


def stronger_play(balance: Balance) -> Iterator[str]:
    """What was measured of sea-lords and of plans. The plans are left for players to find."""
    captain, games, scores = headline(balance)
    if captain != "admiral":
        shares = [
            f"{side_name(side.name)} {percent(score)} (95% interval {_interval(low, high)})"
            for side, (score, low, high) in zip(balance.sides, scores, strict=True)
        ]
        yield f"{capital(captains(captain))} fought it {games:,} times: {listed(shares)}."
        yield "Where they and the admirals disagree, the balance is set for them."
    planned = [
        f"{percent(side.plan_score, 0)} for {side_name(side.name)}"
        for side in balance.sides
        if side.plan_score is not None
    ]
    if planned:
        yield f"Against an admiral, the best plan that was tried scores {listed(planned)}."


def _interval(low: float, high: float) -> str:
    return f"{percent(low)} to {percent(high)}"
