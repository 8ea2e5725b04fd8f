"""A scenario or a game to be read on a screen: its table, its briefing and its balance."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from etherflyer.battle.balance_wording import captains, headline
from etherflyer.battle.briefing import Briefing, briefing
from etherflyer.battle.deployment import deployed
from etherflyer.battle.fingerprint import current_balance
from etherflyer.battle.model import Battle
from etherflyer.battle.state import GameState, opening_state
from etherflyer.battle.wording import side_name
from etherflyer.printing.moment import game_after
from etherflyer.service.folder import Folder
from etherflyer.service.listing import progress_of, title_of
from etherflyer.service.request_form import typed_for
from etherflyer.service.scene import scene_of
from etherflyer.words.figures import percent


@dataclass(frozen=True)
class Viewed:
    title: str
    briefing: Briefing
    progress: str
    scene: Any
    meter: dict[str, Any] | None
    again: dict[str, str] | None  # the request for another like it


def view(folder: Folder, name: str) -> Viewed:
    battle = folder.battle(name)
    placed, state = as_it_stands(battle)
    return Viewed(
        title_of(battle, name),
        briefing(battle, None, game_after(battle)[1]),
        progress_of(battle),
        scene_of(placed, state),
        stored_meter(battle),
        typed_for(folder, battle),
    )


def as_it_stands(battle: Battle) -> tuple[Battle, GameState]:
    """The deployed battle after its last whole turn, which tells nothing of a turn in play."""
    battle, state = game_after(deployed(battle), 0 if battle.on_table else None)
    return battle, state or opening_state(battle)


def opening_of(battle: Battle) -> Battle:
    return replace(battle, turns=(), unfinished=None, on_table=False, log=())


def stored_meter(battle: Battle) -> dict[str, Any] | None:
    if (balance := current_balance(battle)) is None:
        return None
    captain, games, scores = headline(balance)
    by_side = dict(zip((side.name for side in balance.sides), scores, strict=True))
    return meter_of(battle, captain, games, by_side)


def meter_of(
    battle: Battle, captain: str, games: int, scores: Mapping[str, tuple[float, float, float]]
) -> dict[str, Any]:
    """Each side's score and its interval, beside the score that is wanted."""
    aims = {side.name: side.target for side in battle.balance.sides} if battle.balance else {}
    rows = [
        {"name": side_name(name), "side": battle.side_numbers[name]}
        | {"aim": aims.get(name, 1 / len(scores)), "score": score, "low": low, "high": high}
        | {"words": f"{percent(score)} ({100 * low:.1f} to {100 * high:.1f})"}
        for name, (score, low, high) in scores.items()
    ]
    caption = (
        f"Each side’s share of the wins in {games:,} computer games between {captains(captain)}, "
        "with its 95% interval. The broken line is the aim."
    )
    return {"sides": rows, "caption": caption}
