"""A vessel as it is typed into a form."""

from dataclasses import dataclass
from typing import Any

from etherflyer.battle.model import Ship
from etherflyer.files import values
from etherflyer.rules import limits
from etherflyer.rules.house_rules import Values
from etherflyer.service.folder import beside

_LIMITS = Values(limits.HULL, limits.GUNS, limits.SPEED, limits.TURN)


@dataclass(frozen=True, kw_only=True)
class Variant:
    """A value that is left empty is its class's."""

    class_name: str = "III"
    civilian: bool = False
    hull: str = ""
    guns: str = ""
    max_speed: str = ""
    turn: str = ""

    def as_ship(self, label: str, side: str = "") -> Ship:
        given: dict[str, Any] = {}
        for key, most in _LIMITS._asdict().items():
            with beside(key):
                text = getattr(self, key).strip()
                given[key] = values.whole(text, int(key == "hull"), most) if text else None
        return Ship(values.parse_class(self.class_name), label, label, side, self.civilian, **given)
