"""An evening's seats, deals and ledger, without a server."""

import csv
import io
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from servers import NAMES

import prial
from prial._engine.game import referee_of
from prial._evening import ledger
from prial._evening.hosted import absence, controls, seating, takeover, top_ups
from prial._evening.refusals import Conflict


def started(game, people, **options):
    table, _ = seating.open_table("Ann", game, options, 100 if game else 10**6)
    for name in NAMES[: people - 1]:
        seating.join(table, name)
    controls.start(table)
    return table


def finish(table):
    while table.phase in ("playing", "choosing"):
        absence.play_safe(table, next(iter(table.decisions())))


def evening(table, games):
    """The start of each game that is dealt, from the one in play."""
    starts = []
    while len(starts) < games and table.phase != "closed":
        finish(table)
        starts.append(table.latest.start)
        table.move_on()
    return starts


def dealers(starts):
    return [start.seats[start.dealer] for start in starts]


def test_the_deal_passes_left_and_skips_those_sitting_out():
    table = started("indian-poker", 4)
    seating.sit_out(table, 1)
    assert dealers(evening(table, 5)) == [3, 0, 2, 3, 0]


@pytest.mark.parametrize("people", [5, 6, 7, 10])
def test_those_with_no_room_sit_out_in_rotation(people):
    starts = evening(started("crash", people, target=1), 3 * people)
    assert {len(start.seats) for start in starts} == {4}
    played = Counter(seat for start in starts for seat in start.seats)
    assert len(played) == people
    assert max(played.values()) - min(played.values()) <= 2
    assert set(Counter(dealers(starts)).values()) == {3}


def test_a_cut_pack_seats_fewer():
    assert len(started("indian-poker", 6, ranks=4, suits=1).latest.start.seats) == 3


@pytest.mark.parametrize("game", ["indian-poker", None])
@pytest.mark.parametrize("before", [1, 2, 3, 4, 5])
def test_after_the_last_round_all_have_dealt_equally(game, before):
    table = started(game, 4)
    starts = evening(table, before)
    controls.change(table, {"last_round": True})
    starts += evening(table, 99)
    assert table.phase == "closed"
    assert len(set(Counter(dealers(starts)).values())) == 1
    assert before < len(starts) <= before + 4


def test_the_last_round_waits_for_a_top_up_that_play_needs():
    table = started("guts", 3, ante=100)
    controls.change(table, {"last_round": True})
    for seat, action in enumerate(["out", "out", "in"]):
        table.answer(seat, action)
    table.move_on()
    assert (table.phase, table.games_left()) == ("between", 2)


def test_bots_give_up_their_places_to_people():
    table = started("crash", 4, target=1)
    for _ in range(3):
        seating.add_bot(table, "easy")
    for start in evening(table, 8):
        assert all(seat < 4 for at, seat in enumerate(start.seats) if at != start.dealer)


def test_a_late_joiner_waits_and_a_leaver_keeps_their_account():
    table = started("three-card-brag", 3)
    late, _ = seating.join(table, "Late")
    seating.leave(table, 1, removed=False)
    assert table.latest.start.seats == [0, 1, 2]
    assert late not in table.latest.players
    assert evening(table, 2)[1].seats == [0, 2, 3]
    assert [seat.name for seat in table.state.seats] == ["Ann", "Bob", "Cy", "Late"]
    assert sum(seat.net for seat in table.state.seats) == 0


def test_a_top_up_clears_a_debt_and_plays_from_the_next_game():
    table = started("indian-poker", 3)
    finish(table)
    ann, bob, _ = table.state.seats
    bob.stack, ann.stack = -130, ann.stack + bob.stack + 130
    assert ledger.ledger(table.state, ())["seats"][1]["debt"] == 130
    table.move_on()
    assert table.latest.start.seats == [0, 2]
    top_ups.top_up(table, 1)
    assert (bob.stack, bob.bought, bob.net) == (70, 300, -230)
    assert evening(table, 2)[1].stacks[1] == 70


def test_the_old_way_keeps_the_pack():
    for shuffle, kept in [("prial", True), ("always", False)]:
        table = started("three-card-brag", 3, shuffle=shuffle)
        finish(table)
        by_the_library = table.latest.game.next_game()
        table.move_on()
        assert (referee_of(table.latest.game).packs() == referee_of(by_the_library).packs()) is kept


def test_calling_off_returns_the_chips():
    table = started("guts", 3, max_deals=10**6, all_out="redeal")
    assert table.stacks() == [99] * 3
    table.call_off()
    assert (table.stacks(), table.decisions(), table.phase) == ([100] * 3, {}, "between")


def test_an_endless_game_is_called_off(monkeypatch):
    monkeypatch.setattr("prial._evening.hosted.table.MOST_ANSWERS", 30)
    table = started("guts", 3, max_deals=10**6, all_out="redeal")
    finish(table)
    assert (len(table.take_changes().answers), table.stacks()) == (30, [100] * 3)


def test_settings_change_together_or_not_at_all():
    table = started("guts", 2)
    table.take_changes()
    for wrong in {"clock": 3}, {"host": 7}, {"game": "gtus"}, {"proof": True}, {"chips": 5}:
        with pytest.raises(prial.PrialError):
            controls.change(table, {"locked": True, **wrong})
    assert not table.state.locked
    assert not table.take_changes()


def test_a_change_is_stored_with_no_notice_and_a_notice_stores_no_state():
    table = started("guts", 2)
    table.take_changes()
    table.state.seats[1].missed = 1
    assert table.take_changes().state is table.state
    table.notice("Nothing has happened.")
    changes = table.take_changes()
    assert (changes.state, len(changes.remarks)) == (None, 1)


def test_a_pause_holds_every_answer():
    table = started("guts", 2)
    controls.change(table, {"paused": True})
    with pytest.raises(Conflict, match="paused"):
        table.answer(0, "in")


def test_the_choice_passes_on_if_the_dealer_goes():
    table = started(None, 3)
    seating.leave(table, 0, removed=False)
    assert (table.state.host, [*table.decisions()]) == (1, [1])
    controls.change(table, {"game": "guts"})
    assert table.phase == "playing"


@pytest.mark.parametrize("game", prial.GAMES)
def test_the_safe_action_never_pays(game):
    rng = Random(1)
    for seed in range(6):
        played = prial.new_game(game, players=3, chips=[4, 9, 30], seed=seed)
        for _ in range(40):
            if not played.is_over:
                view = played.view(seat := played.to_act[0])
                assert view.legal_actions.cost(absence.safe_action(view)) == 0
                played.apply(seat, played.random_action(seat, rng))


@given(st.lists(st.integers(-50, 50), max_size=9))
def test_the_payments_settle_everyone(nets):
    nets = [*nets, -sum(nets)]
    payments, left = ledger.who_owes_whom(nets), [*nets]
    for payer, payee, chips in payments:
        assert nets[payer] < 0 < min(chips, nets[payee])
        left[payer] += chips
        left[payee] -= chips
    assert not any(left)
    assert len(payments) < len(nets)


def test_names_stay_text_in_the_spreadsheet():
    table, _ = seating.open_table('=HYPERLINK("x")', None, {}, 100)
    for name in "+1", "@a", 'Zoë, "Z"':
        seating.join(table, name)
    rows = csv.DictReader(io.StringIO(ledger.as_csv(table.state).removeprefix("\ufeff")))
    assert [row["name"] for row in rows] == ['\'=HYPERLINK("x")', "'+1", "'@a", 'Zoë, "Z"']


@pytest.mark.slow
@given(st.randoms(use_true_random=True))
def test_whatever_people_do_the_ledger_totals_zero_and_a_refusal_changes_nothing(rng):
    table = started(None, 3)
    doings = [
        lambda seat: seating.join(table, f"P{rng.randrange(20)}"),
        lambda seat: seating.add_bot(table, "easy"),
        lambda seat: seating.leave(table, seat, removed=True),
        lambda seat: seating.sit_out(table, seat),
        lambda seat: seating.mark_away(table, seat),
        lambda seat: seating.come_back(table, seat, sit_in=True),
        lambda seat: top_ups.top_up(table, seat),
        lambda seat: controls.change(table, {"game": rng.choice([None, "bragg", "indian-poker"])}),
        lambda seat: controls.change(table, {"host": seat, "last_round": rng.random() < 0.2}),
        lambda seat: top_ups.top_up(table, seat, 37),
        lambda seat: table.state.seats[seat].bot or takeover.ask(table, seat),
        lambda seat: table.state.takeover_by is not None and takeover.grant(table),
        lambda seat: table.call_off(),
        *[lambda seat: table.move_on()] * 4,
        *[lambda seat: seat in table.decisions() and absence.play_safe(table, seat)] * 20,
    ]
    for _ in range(120):
        table.take_changes()
        before = repr(table.state)
        try:
            rng.choice(doings)(rng.randrange(len(table.state.seats)))
        except prial.PrialError:
            assert not table.take_changes()
        assert bool(table.take_changes().state) == (repr(table.state) != before)
        table.check_whole()
        assert table.state.closed or table.state.seats[table.state.host].is_person
        assert table.state.chooser is None or table.state.chooser in table.ready_to_play()
