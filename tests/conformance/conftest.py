import pytest
from trials import TRIALS, registered

pytest.register_assert_rewrite("adapter_checks", "felt_checks", "player_checks", "referee_checks")


@pytest.fixture(scope="module", autouse=True)
def trial_games():
    with registered(*TRIALS.values()):
        yield
