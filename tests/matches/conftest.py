import shutil
import sys
from pathlib import Path

import pytest

import prial


@pytest.fixture(autouse=True)
def own_bots(tmp_path, monkeypatch):
    shutil.copy(Path(__file__).with_name("own.py"), tmp_path)
    monkeypatch.setattr("sys.path", [it for it in sys.path if Path(it) != Path(__file__).parent])
    yield
    sys.modules.pop("own", None)


@pytest.fixture
def match(prial_command):
    return lambda line: prial_command("match", *line.split())


@pytest.fixture
def fault():
    """The message and history of a match whose bot raises."""

    def fault(**where):
        with pytest.raises(prial.MatchError) as caught:
            prial.match("guts", ["own:Raises", "caller"], deals=200, seed=2, **where)
        return str(caught.value), caught.value.history

    return fault
