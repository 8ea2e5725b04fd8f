"""A ruling with all the advice that goes with it. `play_battle` gives the ruling alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import Battle
from etherflyer.battle.state import GameState
from etherflyer.referee.advice.aim import Aim, aims
from etherflyer.referee.advice.hindsight import Hindsight
from etherflyer.referee.advice.repairs import Repair, repairs
from etherflyer.referee.advice.ties import tie_notices
from etherflyer.referee.game import play_battle, play_turns, ruling_of
from etherflyer.referee.records import Ruling
from etherflyer.referee.turn import TurnInPlay


@dataclass(frozen=True)
class Review:
    ruling: Ruling
    repairs: tuple[Repair, ...] = ()
    aims: tuple[Aim, ...] = ()

    @property
    def findings(self) -> dict[str, object]:
        """All that it says of the turns, by the names that the JSON gives it."""
        names = ("legal", "violations", "notices", "shots", "boardings")
        return {name: getattr(self.ruling, name) for name in names} | {
            "repairs": self.repairs,
            "aims": self.aims,
        }


def review_battle(battle: Battle, upto: int | None = None) -> Review:
    """Rule on a battle's turns, and advise on the first that is illegal, or else the last."""
    if battle.on_table:
        return Review(play_battle(battle, upto))
    battle = deployed(battle)
    return review_turns(battle, *play_turns(battle, upto))


def review_turns(
    battle: Battle, states: Sequence[GameState], turns: Sequence[TurnInPlay]
) -> Review:
    ruling = ruling_of(battle, states, turns)
    if not turns:
        return Review(ruling)
    view = Hindsight(turns[ruling.turn_at_issue - 1])
    notices = sorted([*ruling.notices, *tie_notices(view.turn)], key=lambda notice: notice.turn)
    return Review(replace(ruling, notices=tuple(notices)), tuple(repairs(view)), tuple(aims(view)))
