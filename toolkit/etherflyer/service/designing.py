"""A player's own variants, in a file of designs."""

from dataclasses import dataclass, replace
from typing import Any

from etherflyer.battle.model import Ship
from etherflyer.errors import InputError
from etherflyer.files import values
from etherflyer.files.battle.writer import keys_text
from etherflyer.files.toml.revising import revised
from etherflyer.generate.fleets.navies import Design, built_in_designs, parse_designs
from etherflyer.rules.house_rules import Values
from etherflyer.rules.vessels import CLASS_NUMBERS, class_values, numeral
from etherflyer.service.folder import Folder, Missing, beside, version_of
from etherflyer.service.listing import names_of
from etherflyer.service.rules_form import rules_in
from etherflyer.service.variant import Variant
from etherflyer.words.figures import figure
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import folded


@dataclass(frozen=True)
class Sketch(Variant):
    name: str = ""
    rules: str = ""  # a file of house rules, to see it under

    def ship(self) -> Ship:
        with beside("name"):
            design = values.name(self.name) or None
        return replace(self.as_ship(numeral(values.parse_class(self.class_name))), design=design)


def appraise(folder: Folder, sketch: Sketch) -> dict[str, Any]:
    with beside("rules"):
        rules = rules_in(folder, sketch.rules)
    ship = sketch.ship()
    standard = Ship(ship.class_number, "", "", "", ship.civilian)
    return {
        "points": figure(ship.cost(rules)),
        "standard": figure(standard.cost(rules)),
        "usual": class_values(ship.class_number, ship.civilian, rules)._asdict(),
    }


def card_for(folder: Folder, sketch: Sketch) -> bytes:
    from etherflyer.service.artwork import card

    ship = sketch.ship()
    return card(
        replace(ship, name=ship.design or "A new design", design=None),
        rules_in(folder, sketch.rules),
    )


def design_files(folder: Folder) -> list[dict[str, Any]]:
    """Each file of designs, with what it holds or what is wrong with it."""
    files: list[dict[str, Any]] = []
    for name in names_of(folder, "designs"):
        try:
            designs = parse_designs(text := folder.text(name), name)
        except InputError as error:
            files.append({"name": name, "faults": error.problems, "designs": []})
        else:
            listed = [_keys(one.ship()) | {"points": figure(one.ship().cost())} for one in designs]
            files.append({"name": name, "version": version_of(text), "designs": listed})
    return files


def open_design(folder: Folder, file: str, name: str) -> dict[str, Any]:
    """A design's keys and its place. A new one goes in the file named, or else in the latest."""
    sound = (one for one in design_files(folder) if "version" in one and file in ("", one["name"]))
    found: Any = next(sound, {"name": "", "version": "", "designs": []})
    keys: Any = next((one for one in found["designs"] if one["name"] == name), {})
    if name and not keys:
        raise Missing(f"There is no design {quoted(name)} in {quoted(file)}.")
    place = {"file": found["name"], "version": found["version"], "was": name}
    return {"keys": keys, "place": place, "alone": len(found["designs"]) < 2}


def vessels_to_add(folder: Folder) -> dict[str, list[dict[str, Any]]]:
    """The keys of each vessel that a fleet could be given, under headings."""
    own = [design for file in design_files(folder) for design in file["designs"]]
    groups: dict[str, list[dict[str, Any]]] = {
        "Warships": [{"class": numeral(number)} for number in CLASS_NUMBERS],
        "Civilians": [{"class": numeral(number), "civilian": True} for number in CLASS_NUMBERS],
        "Your designs": own,
        "Variants": [_keys(design.ship()) for design in built_in_designs()],
    }
    renamed = {"name": "design"}
    return {
        heading: [{renamed.get(k, k): v for k, v in one.items() if k != "points"} for one in group]
        for heading, group in groups.items()
        if group
    }


def save_design(folder: Folder, file: str, seen: str, sketch: Sketch, was: str = "") -> str:
    """Put a design in a file, in place of the one that it `was`. With no file, one is started."""
    keys = _keys(sketch.ship())
    with beside("name"):
        if "name" not in keys:
            raise InputError("Give the design a name, such as “fast cruiser”.")
    if not file:
        return folder.add("My designs", ".toml", _with_design("", "", keys, "").encode())
    folder.edit(file, lambda text: _with_design(text, file, keys, was), seen)
    return file


def remove_design(folder: Folder, file: str, seen: str, name: str) -> None:
    def without(text: str) -> str:
        old = _tables(parse_designs(text, file))
        if not (new := [one for one in old if one["name"] != name]):
            raise InputError("This is the only design in its file. Delete the file instead.")
        return revised(text, {"design": old}, {"design": new}, keys_text)

    folder.edit(file, without, seen)


def _with_design(text: str, file: str, keys: dict[str, Any], was: str) -> str:
    old = _tables(parse_designs(text, file)) if text else []
    names = [one["name"] for one in old]
    place = names.index(was) if was in names else len(old)
    new = [*old[:place], keys, *old[place + 1 :]]
    with beside("name"):
        if sum(folded(one["name"]) == folded(keys["name"]) for one in new) > 1:
            raise InputError(f"There is already a design called {quoted(keys['name'])}.")
        parse_designs(text := revised(text, {"design": old}, {"design": new}, keys_text), "Design")
    return text if file else text.lstrip()


def _tables(designs: tuple[Design, ...]) -> list[dict[str, Any]]:
    return [_keys(design.ship()) for design in designs]


def _keys(ship: Ship) -> dict[str, Any]:
    keys = {
        "name": ship.design,
        "class": numeral(ship.class_number),
        "civilian": ship.civilian or None,
    }
    keys |= {key: getattr(ship, key) for key in Values._fields}
    return {key: value for key, value in keys.items() if value is not None}
