"""Random `fleet` and `generate` commands, each checked against its result by independent code.

    python -m benchmarks.requests [FIRST_SEED [COUNT]]

One in 25 is playtested. A miss is an option that fails with nothing said, an objective that cannot
be reached, or a refusal that offers nothing or offers what does not work.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.generate.audit import audit
from tests.generate.random_requests import random_case

PLAYTEST_EVERY = 25


def main(first: int = 10_000, count: int = 1_000) -> bool:
    tally = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            playtest = seed % PLAYTEST_EVERY == 0
            case = random_case(seed, Path(folder), playtest)
            outcome, misses = audit(case)
            tally.update({outcome: 1, "playtested": playtest and outcome != "refused"})
            tally["missed"] += bool(misses)
            for miss in misses:
                print(f"{seed}: {case}: {miss}", flush=True)
    for name in ("honoured", "remarked", "refused", "playtested", "missed"):
        print(f"{name}: {tally[name]:,} of {count:,}")
    return not tally["missed"]


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
