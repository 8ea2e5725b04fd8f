"""A slice of benchmarks/requests.py, and proof that its checks can fail."""

import tomllib

import pytest

from etherflyer.api import HouseRules, Request, battle_text
from etherflyer.generate.drafter import Drafter
from etherflyer.rules.house_rules import CLASS_TABLE
from tests.generate.audit import Check, audit, run
from tests.generate.random_requests import KINDS, Case, random_case


@pytest.mark.parametrize("seed", range(60, 120))
def test_a_random_request_is_honoured_or_says_what_would_work(seed, tmp_path):
    case = random_case(seed, tmp_path)
    assert audit(case)[1] == [], case


@pytest.mark.parametrize(
    ("flag", "text"),
    [
        *(("--points", "80"), ("--ships", "2"), ("--classes", "I"), ("--players", "2")),
        *(("--no-civilians", True), ("--mirror", True), ("--sides", "3"), ("--powers", "Spain")),
        *(("--table", "90x90"), ("--turns", "5"), ("--length", "30min"), ("--tilt", "6:4")),
        *(("--people", "3"), ("--people", "Ann,Bob"), ("--powers", "Japan+Spain,France")),
    ],
)
def test_the_audit_sees_an_option_that_was_ignored(flag, text):
    case = Case("convoy", {"--seed": "1", "--powers": "Japan,France", "--no-playtest": True})
    file, said = run(case)
    case.options[flag] = text
    assert any(miss.startswith(flag) for miss in Check(case, file, said).misses())


def test_the_audit_sees_a_model_left_at_home_and_a_stand_in_that_is_not_named(tmp_path):
    models = [{"name": f"Ship {n}", "class": "II" if n % 2 else "III"} for n in range(8)]
    rows = "".join(f"{model['name']},{model['class']}\n" for model in models)
    (box := tmp_path / "box.csv").write_text(f"name,class\n{rows}")
    options = {"--seed": "1", "--from": str(box), "--all-models": True, "--no-playtest": True}
    file, said = run(case := Case("convoy", options, models))
    assert list(Check(case, file, said).misses()) == []
    case.models.append({"name": "Spare", "class": "I"})
    for ship in file["ship"]:
        ship.pop("model", None)
    misses = " ".join(Check(case, file, said).misses())
    assert "--all-models" in misses and "is not a model that is left" in misses


@pytest.mark.parametrize(
    ("kind", "aim"), [("convoy", "leave"), ("salvage", "capture"), ("melee", "hold")]
)
def test_the_audit_sees_an_objective_out_of_reach(kind, aim):
    case = Case(kind, {"--seed": "1", "--no-playtest": True})
    file, said = run(case)
    for ship in file["ship"]:
        ship |= {"speed": 0, "max_speed": 1}
    assert any(f"`{aim}`" in miss for miss in Check(case, file, said).misses())


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("end", ["low", "high"])
def test_slow_vessels_reach_every_objective_whatever_the_dials(kind, end):
    rules = HouseRules(classes=tuple(row._replace(max_speed=6) for row in CLASS_TABLE))
    drafter = Drafter(Request(kind, rules=rules, variants=False, turns=7))
    dials = {dial.name: getattr(dial, end) for dial in drafter.dials}
    battle = drafter.finish(drafter.lay_out_near(drafter.proof, dials, everyone=True))
    check = Check(Case(kind, {}), tomllib.loads(battle_text(battle)), [])
    assert list(check.reach_misses()) == []
