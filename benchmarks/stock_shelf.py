"""Remakes the ready scenarios in scenarios/. Run it after changing rules, captains or recipes.

python -m benchmarks.stock_shelf [NAME]...
"""

import sys
from dataclasses import replace
from itertools import count
from pathlib import Path

from etherflyer.api import Request, Table, battle_text, generate
from etherflyer.files.storage import write_file
from etherflyer.generate.recipes.reader import kinds

SHELF = Path(__file__).parents[1] / "scenarios"
REQUESTS = {kind: Request(kind) for kind in kinds()} | {
    "fleet-action": Request(ships=(6, 6)),
    "starter": Request(
        ships=(3, 3), classes=(1, 2, 3, 4), variants=False, mirror=True, table=Table(120, 90)
    ),
}
# The starter is a fleet action too, and could be given the same title.
TITLES = {"starter": "First Blood off Syrtis Major"}

if __name__ == "__main__":
    for number, (name, request) in enumerate(REQUESTS.items()):
        if name not in (sys.argv[1:] or REQUESTS):
            continue
        seeded = (replace(request, seed=seed) for seed in count(1889 + 10 * number))
        battles = (generate(replace(each, thorough=True)) for each in seeded)
        while (battle := next(battles)).balance.shortfalls:
            print(f"{battle.command}:", *battle.balance.shortfalls, flush=True)
        battle = replace(battle, title=TITLES.get(name, battle.title))
        write_file(SHELF / f"{name}.toml", battle_text(battle).encode(), force=True)
        print(f"{name}: {battle.title}", flush=True)
