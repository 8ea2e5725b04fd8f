"""What every test shares: seeded property tests, and the command line run in this process."""

import json
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from etherflyer import cli

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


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
