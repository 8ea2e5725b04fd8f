"""What every test shares: seeded property tests, and the command line run in this process."""

import json
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from etherflyer import cli
from etherflyer.generate.search import candidates

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def brief_searches():
    """The sea-lord's games at full strength are half of a search. Here he plays a fifth of them."""
    *heats, (places, captain, games) = candidates.USUAL.searched
    brief = candidates.USUAL._replace(searched=(*heats, (places, captain, games // 5)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(candidates, "USUAL", brief)
        yield


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def etherflyer(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder: `etherflyer("ship", "III").out`."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = cli.run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run
