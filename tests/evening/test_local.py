"""An evening at one keyboard, which follows the same rules as a hosted one."""

import pytest
from commands import posix_only, read_until, started
from servers import NAMES

from prial._bots.safe import safe_action
from prial._engine.rules import rules_for
from prial._evening.hosted import controls, seating
from prial._evening.local import LocalEvening
from prial._evening.saving import read_evening, write_evening
from prial._evening.seats import Seat


def evening_of(people):
    seats = [Seat(name, None, 100, 100) for name in ["Ann", *NAMES][:people]]
    return LocalEvening(seats=seats, chips=100, seed=1)


def finish(evening):
    while not (game := evening.game).is_over:
        evening.apply(player := game.to_act[0], safe_action(game.view(player)))


@pytest.mark.parametrize(("game", "options"), [("indian-poker", {}), ("guts", {"max_deals": 2})])
def test_the_deal_passes_as_at_a_hosted_table_across_a_save_too(game, options):
    evening, (table, _) = evening_of(3), seating.open_table("Ann", game, options, 100)
    for name in NAMES[:2]:
        seating.join(table, name)
    controls.start(table)
    for number, dealer in enumerate([2, 0, 1, 2], 1):
        evening.deal(rules_for(game, options))
        evening, _ = read_evening(write_evening(evening).encode())
        assert evening.dealer == table.state.dealer == dealer
        finish(evening)
        assert (evening.finished, evening.adds_up) == (number, True)
        table.call_off()
        table.move_on()


def test_a_top_up_clears_a_debt_and_a_player_without_the_ante_is_dealt_out():
    evening = evening_of(3)
    evening.seats[0].stack, evening.seats[1].stack = -130, 330
    assert evening.deal(rules_for("guts", {})).stacks == (329, 99)
    assert (evening.top_up(0), evening.seats[0].stack, evening.adds_up) == (200, 70, True)


@posix_only
def test_the_evening_is_saved_as_it_goes(tmp_path):
    with started("play three-card-brag --name Ann,Bob --pace 0") as process:
        process.stdin.write("\nbet 3\n")
        process.stdin.flush()
        read_until(process.stdout, "bets 3")
    evening, _ = read_evening(next(tmp_path.rglob("last-evening.toml")).read_bytes())
    assert evening.game.stacks == (96, 99)


def test_a_failure_to_save_is_told_once_while_there_is_time_to_mend_it(prial_command, tmp_path):
    (tmp_path / "data").write_text("a file, where the folder should be")
    result = prial_command("play", "guts", "--pace", 0, typing=["table", "save kept.toml", "q"])
    assert result.words.count("The evening is not being saved.") == 1
    assert "prial resume kept.toml" in result.words
