import warnings

import pytest

from etherflyer.generate.fleets.sources import read_collection


@pytest.fixture
def read(tmp_path):
    """Saves a collection and reads it. `read.remarks` is what was said, without the file's name."""

    def read_saved(contents, name="box.csv"):
        path = tmp_path / name
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        with warnings.catch_warnings(record=True, action="always") as caught:
            ships = read_collection(path)
        read_saved.remarks = [str(each.message).removeprefix(str(path))[2:] for each in caught]
        return ships

    return read_saved
