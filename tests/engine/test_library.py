import subprocess
import sys
import tomllib
import tracemalloc
from collections import Counter
from random import Random

import pytest
from helpers import dealt, play

import prial
from prial._engine.game import referee_of
from prial._engine.layout import Layout


def first_pack(game):
    return tomllib.loads(prial.dumps(game))["packs"][0].split()


@pytest.mark.parametrize(
    "cards",
    [
        "AsTh2c",
        "as 10h 2C",
        "A♠ 10♥ 2♣",
        "A♠️,T♥️,2♣️",
        "A-S, 10-H, 2-C",
        " AS\tTH\xa02C ",
        [51, 34, 0],
        ["As", "10h", 0],
    ],
)
def test_cards_are_read_generously(cards):
    assert str(prial.rank(cards, "brag")) == "high card (A-10-2)"


def test_a_card_is_its_integer():
    assert [prial.Card(text) for text in ("2c", "2d", "As", "joker")] == [0, 1, 51, 52]
    assert f"{prial.Card(34):>3} {prial.Card(34):d} {[prial.Card(52)]}" == " Th 34 [Jk]"
    assert prial.Card("2c")


def test_an_action_built_from_integers_holds_cards():
    assert str(prial.Action("swap", groups=[[47], ["2h"]]).groups) == "((Ks,), (2h,))"
    for arguments in [None], ["bet 2"], ["bet", 1.5], ["discard", None, [[99]]]:
        with pytest.raises(prial.PrialError):
            prial.Action(*arguments)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("STACK", "fold"),
        (" pack ", "fold"),
        ("Raise to 1,000", "raise 1000"),
        ("bet4", "bet 4"),
        ("side show", "sideshow"),
        ("discard 2♣, 10♥", "discard Th2c"),
        ("swap kd as 2h 7c", "swap AsKd 7c2h"),
        ("swap as kd for 7c 2h", "swap AsKd 7c2h"),
        ("swap as for 7c", "swap As 7c"),
        ("swap as kd 7c for 2h", "swap AsKd7c 2h"),
        ("swap AsKd", "swap AsKd"),
        ("swap Ks Ad 7s6c", "swap AdKs 7s6c"),
        ("set AsKsQs 7c 7d 2h", "set AsKsQs 7d7c2h"),
        ("set as ks qs 7c 7d 2h", "set AsKsQs 7d7c2h"),
        ("set A-S, K-S, Q-S / 7-C, 7-D, 2-H", "set AsKsQs 7d7c2h"),
        ("set as ks, qs 7c 7d 2h", "set AsKs Qs7d7c2h"),
    ],
)
def test_actions_are_read_generously_and_written_plainly(typed, plain):
    assert str(prial.Action.parse(typed)) == plain


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("Three Card Brag", "three-card-brag"),
        ("3_card_brag", "three-card-brag"),
        ("3-5-7", "three-five-seven"),
        ("Stop the Bus", "bastard"),
        ("rollover-stud", "beat-your-neighbour"),
        ("beat your neighbor", "beat-your-neighbour"),
        ("Buddha\u2019s Folly", "buddhas-folly"),
        ("Red & Black", "red-and-black"),
        ("brag", "three-card-brag"),
        ("BRAGG", "bragg"),
    ],
)
def test_games_are_named_generously(name, game):
    assert prial.GAMES[name].id == prial.new_game(name, players=3).view(0).game == game


def test_no_option_shadows_a_keyword():
    assert "whist" not in prial.GAMES
    keywords = {"players", "chips", "names", "dealer", "seed", "packs", "known", "dead", "samples"}
    assert not any(keywords & set(info.options) for info in prial.GAMES.values())


@pytest.mark.parametrize("info", prial.GAMES.values(), ids=repr)
def test_the_rules_text_follows_every_option(info):
    for name, option in info.options.items():
        others = [it for it in option.choices or (option.default + 1,) if it != option.default]
        value = not option.default if option.type is bool else others[0]
        if name in ("ranks", "suits"):
            value = 3
        # Some options mean nothing without another.
        needs = {"wild_rule": {"wild": "deuces"}, "blind_sees_blind": {"blind": True}}.get(name, {})
        needs |= {"lives": 2} if name == "max_deals" and "lives" in info.options else {}
        needs |= {"all_out": "hold"} if name == "max_rounds" and "all_out" in info.options else {}
        needs = {it: needed for it, needed in needs.items() if it in info.options}
        if (info.id, name) in [("muflis", "wild_rule"), ("three-lives", "forfeit")]:
            continue  # low hands ignore the one, and lives refuse the other
        if info.id == "no-limit-holdem":
            value = {"min_bet": 1, "limit": 9}.get(name, value)
        assert str(info.describe(**needs, **{name: value})) != str(info.describe(**needs)), name


def test_legal_actions_describe_themselves():
    game = play(prial.new_game("draw-poker", players=3, seed=1), "bet 4")
    legal = game.legal_actions(1)
    assert repr(legal) == "<LegalActions fold, call (costs 4) or raise 5-14>"
    assert (legal.step, legal.verbs, legal.amounts("raise")) == (
        "bet",
        ("fold", "call", "raise"),
        range(5, 15),
    )
    assert [legal.cost(action) for action in legal] == [0, 4, *range(5, 15)]
    assert not game.legal_actions(0)
    assert None not in legal


@pytest.mark.parametrize(
    ("game", "splits"), [("seven-card-brag", 70), ("nine-card-brag", 280), ("crash", 200_200)]
)
def test_every_way_to_set_comes_once(game, splits):
    cards = ["2c", "3d", "4h", "5s", "6c", "7d", "8h", "9s", "Tc", "Jd", "Qh", "Ks", "Ac"]
    pack = dealt("".join(cards), "".join(card[0] + "dhsc"["cdhs".index(card[1])] for card in cards))
    legal = prial.new_game(game, players=2, packs=[pack]).legal_actions(0)
    ways = Counter(frozenset(action.groups) for action in legal)
    assert (len(ways), set(ways.values())) == (splits, {1})


def test_tied_hands_may_be_set_in_either_order():
    game = prial.new_game(
        "seven-card-brag", players=2, packs=[dealt("AsKd9cAhKc9d2s", "3c4c5c6d7d8dTs")]
    )
    listed = set(map(str, game.legal_actions(0)))
    assert {"set AsKd9c AhKc9d", "set AhKc9d AsKd9c"} <= listed


def test_random_actions_pick_a_verb_first():
    rng = Random(1)
    for limit in 10, 0:
        game = prial.new_game("three-card-brag", players=3, seed=1, limit=limit)
        verbs = Counter(game.random_action(0, rng).verb for _ in range(3000))
        assert all(900 < verbs[verb] < 1100 for verb in ("look", "fold", "bet"))


def test_the_order_of_sealed_answers_leaves_no_trace():
    one, other = (prial.new_game("guts", players=3, seed=2) for _ in range(2))
    for game, order in (one, [0, 1, 2]), (other, [2, 0, 1]):
        for seat in order:
            game.apply(seat, "in" if seat else "out")
    assert all(one.view(seat).to_dict() == other.view(seat).to_dict() for seat in (0, 1, 2, None))


def test_a_seat_recalls_its_own_sealed_choice_and_cannot_change_it():
    game = play(prial.new_game("guts", players=3, seed=2), "in")
    assert (str(game.view(0).sealed), game.view(1).sealed) == ("in", None)
    with pytest.raises(prial.IllegalAction, match="p1 has already chosen"):
        game.apply(0, "out")


def test_a_view_is_a_snapshot():
    game = prial.new_game("knock-poker", players=2, seed=1)
    view, before = game.view(0), game.view(0).to_dict()
    game.view(0).options["ante"] = 99
    assert game.view(0).to_dict() == before
    play(game, "draw")
    assert view.to_dict() == before


def test_unseeded_games_differ_and_a_copy_keeps_the_cards_dealt():
    game = prial.new_game("guts", players=2)
    assert (
        first_pack(game) == first_pack(game.copy()) != first_pack(prial.new_game("guts", players=2))
    )


def test_shuffles_favour_no_card_or_place():
    games, counts = 5200, Counter()
    for seed in range(games):
        counts.update(
            enumerate(referee_of(prial.new_game("guts", players=2, seed=seed)).packs()[0])
        )
    chi_squared = sum((counts[at, card] - 100) ** 2 / 100 for at in range(52) for card in range(52))
    assert 2400 < chi_squared < 2900  # 2,652 is expected, give or take 73


@pytest.mark.parametrize("game_id", ["three-card-brag", "draw-poker"])
def test_a_billion_chips_cost_no_memory(game_id):
    tracemalloc.start()
    game = prial.new_game(game_id, players=4, chips=10**9, limit=0, seed=1)
    legal = game.legal_actions(0)
    assert "bet 999999999" in legal
    assert len(str(game.view(0).to_dict())) < 2000
    assert game.random_action(0, Random(1)) in legal
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000


def test_put_and_take_is_even_when_put_and_take_change_places():
    hands, put, take = dealt("AsAhKd7c2s", "KsQh7d7h3c"), "AdKc7s4c5c", "2c3dQs9c8c"
    one, other = (
        prial.new_game("put-and-take", players=3, packs=[hands + turned]).stacks
        for turned in (put + take, take + put)
    )
    assert one == (94, 97, 109)
    assert [a + b for a, b in zip(one, other, strict=True)] == [200] * 3


def test_importing_loads_nothing_heavy():
    code = "import prial, sys; print(*{'rich', 'typer', 'numpy', 'tomllib'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


def test_an_interrupted_view_spoils_no_later_one(monkeypatch):
    game = prial.new_game("draw-poker", players=2, seed=1)
    game.view(0)
    play(game, "check", "check", f"discard {game.view(0).hand[0]}")
    follow = Layout.follow

    def interrupted(layout, event):
        follow(layout, event)
        if event.kind == "draw":
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Layout, "follow", interrupted)
        with pytest.raises(KeyboardInterrupt):
            game.view(0)
    assert game.view(0) == game.copy().view(0)


def test_a_game_gives_its_actions_and_reveals_its_cards():
    game = prial.new_game("guts", players=3, packs=["As 7c 2d Ks 7d 3c"])
    game.apply(2, "out")
    game.apply(0, "in")
    assert game.actions == ((2, prial.Action("out")), (0, prial.Action("in")))
    view = game.reveal()
    assert [str(it.cards) for it in view.players] == ["(As, Ks)", "(7c, 7d)", "(2d, 3c)"]
    assert (view.seat, prial.View.from_dict(view.to_dict())) == (None, view)
    assert "[[As, Ks], [7c, 7d], [2d, 3c]]" in repr(view)
    assert game.view(None).players[0].cards == (None, None)
