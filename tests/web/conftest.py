import pytest
from clocks import FakeClock
from servers import ROOMY, running


@pytest.fixture
def timed(tmp_path):
    """A server with the usual pauses and clocks, whose time passes only by `after`."""
    with running(tmp_path / "timed", ROOMY, clock=FakeClock()) as served:
        yield served
