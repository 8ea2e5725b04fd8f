import pytest

from etherflyer.service.folder import Folder


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path.resolve())
