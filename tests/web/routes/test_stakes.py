"""The host's menu, stakes and house rules, and top-ups."""

import tomllib

import pytest
from helpers import STORED
from servers import next_game, opened, play_out

import prial
from prial._evening.hosted.proof import verify
from prial._steps.options import AT_RISK
from prial._web.calling.nights import NIGHTS

STAKES = {"stakes": {"ante": 2, "limit": 6}}
OWN = {"format": 1, "name": "Own", "steps": ["down 5", "bet"]}


def dealt(dealer, choice):
    reply = dealer.answer(f"choose {choice}")
    assert reply.status_code == 200, reply.text
    return dealer.look()["view"]["options"]


@pytest.mark.parametrize(
    ("choice", "options"),
    [
        ("three-card-brag wild=deuces", {"ante": 2, "limit": 6, "wild": "deuces"}),
        ("teen-patti ante=2", {"ante": 2}),
        ("no-limit-holdem", {"ante": 0, "limit": 0}),
        ("guts", {"ante": 5, "ghost": True}),
        ("guts ghost=no", {"ante": 5, "ghost": False}),
    ],
)
def test_stakes_give_way_only_to_a_recipe_or_the_hosts_house_rules(server, choice, options):
    house = {"house_rules": {"Guts": {"ante": 5, "ghost": True}}}
    ann, _ = server.playing(settings=STAKES | house)
    assert dealt(ann, choice).items() >= options.items()


def test_no_dealer_changes_what_is_at_risk(server):
    ann, _ = server.playing(settings={"stakes": {"limit": 6}})
    tried = set()
    for game in prial.GAMES.values():
        for name in game.options.keys() & AT_RISK - tried:
            option = game.options[name]
            value = not option.default if option.type is bool else [*option.choices, 3, 4][1]
            refused = ann.answer(f"choose {game.id} {name}={value}")
            assert (refused.status_code, "fixed the stakes" in refused.text) == (422, True), name
            tried.add(name)
    assert tried == AT_RISK


def test_every_option_has_been_asked_whether_it_risks_chips():
    options = {name for game in prial.GAMES.values() for name in game.options}
    assert options - AT_RISK == {
        *("wild", "wild_rule", "top_prial", "ace_low_run", "two_wilds", "ace", "muflis", "ranks"),
        *("blind", "blind_sees_blind", "max_blind", "shuffle", "fours", "two_of_three", "suits"),
        *("ordered", "target", "pair_or_better", "bonus", "finish_deal", "swap_two", "lives"),
        *("hand_size", "ghost", "declare", "all_out", "max_draw", "high_low"),
        *("max_deals", "max_rounds"),
    }


def test_a_dealers_recipe_is_no_way_round_the_stakes(server):
    ann, bob = server.playing()
    ann.ok("PATCH", "", {"host": 1})
    dear = OWN | {"options": {"ante": 90}}
    ann.ok("POST", "/recipes", {"recipe": dear})
    bob.ok("PATCH", "", STAKES)
    assert ann.answer("choose house-own").status_code == 422
    assert "its own ante" in ann.send("POST", "/recipes", {"recipe": dear | {"name": "B"}}).text
    ann.ok("POST", "/recipes", {"recipe": OWN | {"name": "C", "options": {"ante": 2}}})
    bob.ok("POST", "/recipes", {"recipe": dear})
    assert dealt(ann, "house-own")["ante"] == 90


def test_a_dealer_chooses_from_the_menu(server):
    ann, bob = server.playing(settings={"menu": ["Guts", "3 card brag", "guts", OWN]})
    assert ann.look()["menu"] == ["guts", "three-card-brag", "house-own"]
    assert "not on the host's menu" in ann.answer("choose crash").json()["detail"]
    ann.ok("PATCH", "", {"host": 1})
    assert ann.send("POST", "/recipes", {"recipe": OWN | {"name": "B"}}).status_code == 422
    bob.ok("PATCH", "", {"menu": None})
    assert dealt(ann, "crash ante=9")["ante"] == 9


def test_the_clock_chooses_from_the_menu_and_the_poor_are_not_asked(timed):
    settings = {"menu": ["three-card-brag"], "stakes": {"ante": 60, "limit": 0}}
    ann, bob = timed.playing(settings=settings)
    with opened(ann), opened(bob):
        timed.after(121)
        assert ann.look()["view"]["options"]["ante"] == 60
        bob.answer("fold")
        timed.after(60)
        assert bob.look()["phase"] == "between"
        bob.ok("POST", "/top-ups")
        timed.after(1)
        assert bob.look()["phase"] == "choosing"


def test_a_fixed_game_follows_the_stakes_and_keeps_its_house_rules(server):
    ann = server.open(game="three-card-brag", options={"limit": 4})
    ann.ok("PATCH", "", STAKES)
    assert ann.look()["options"].items() >= {"ante": 2, "limit": 4}.items()
    ann.ok("PATCH", "", {"game": None})
    assert ann.look()["house_rules"] == {"three-card-brag": {"limit": 4}}
    ann.ok("PATCH", "", {"game": "three-card-brag", "stakes": None})
    assert ann.look()["options"].items() >= {"ante": 1, "limit": 10}.items()


@pytest.mark.parametrize(
    ("wanted", "why"),
    [
        ({"menu": ["gutz"]}, "guts"),
        ({"stakes": {"ante": 0}}, "The ante"),
        ({"stakes": {"ante": 101}}, "buy-in"),
        ({"stakes": {"boot": 1}}, "boot"),
        ({"stakes": {"ante": 40}, "menu": ["bragg"]}, "Bragg is on the menu"),
        ({"house_rules": {"guts": {"antee": 2}}}, "ante"),
        ({"top_up_cap": 0}, "top-up"),
    ],
    ids=str,
)
def test_bad_settings_change_nothing(server, wanted, why):
    ann = server.open()
    before, refused = ann.look(), ann.send("PATCH", "", {"locked": True, "menu": [OWN], **wanted})
    assert (refused.status_code, why in refused.text) == (422, True), refused.text
    assert (ann.look(), ann.ok("GET", "/recipes")) == (before, {"recipes": {}})


@pytest.mark.parametrize("night", NIGHTS, ids=[night["name"] for night in NIGHTS])
def test_a_ready_made_night(server, night):
    ann, _ = server.playing(settings=night["settings"] | {"chips": night["chips"]})
    game, house = next(iter(night["settings"]["house_rules"].items()))
    assert ann.look()["menu"] == night["settings"]["menu"]
    assert dealt(ann, game).items() >= house.items()


def test_a_games_last_house_rules_are_offered_again(server):
    ann, bob = server.playing()
    dealt(ann, "guts ante=3 ghost=yes")
    ann.ok("POST", "/call-off")
    next_game(ann)

    def remembered():
        return bob.page("GET", "/shelf?dealing=true").json()["remembered"]

    assert remembered() == {"guts": {"ante": 3, "ghost": True}}
    ann.ok("PATCH", "", STAKES)
    assert remembered() == {"guts": {"ghost": True}}


def test_a_top_up_keeps_within_the_cap(server):
    _, bob = server.playing("guts", settings={"top_up_cap": 50})
    assert "at most 50" in bob.send("POST", "/top-ups", {"chips": 51}).text
    for body in {"chips": 7}, None:
        bob.ok("POST", "/top-ups", body)
    assert bob.look()["players"][1]["bought"] == 157


def test_a_corrected_top_up_changes_no_net_and_the_proof_holds(server):
    ann, bob = seats = server.playing("three-card-brag", settings={"proof": True})
    bob.ok("POST", "/top-ups", {"chips": 1000})
    play_out(seats)
    next_game(ann)
    assert ann.send("PUT", "/seats/1/top-ups", {"chips": 100}).status_code == 409
    assert ann.ok("GET", "/ledger")["in_play"] == 2
    play_out(seats)
    before = ann.ok("GET", "/ledger")
    assert bob.send("PUT", "/seats/1/top-ups", {"chips": 100}).status_code == 403
    assert ann.send("PUT", "/seats/1/top-ups", {"chips": -1}).status_code == 422
    for _ in range(2):
        ann.ok("PUT", "/seats/1/top-ups", {"chips": 100})
    before["seats"][1] |= {"bought": 200, "stack": before["seats"][1]["stack"] - 900}
    assert ann.ok("GET", "/ledger") == before
    next_game(ann)
    play_out(seats)
    ann.ok("POST", "/close")
    proof = ann.send("GET", "/proof").content
    assert verify(proof).games == 3
    with pytest.raises(prial.PrialError, match=r"top-up|altered"):
        verify(proof.replace(b"format = 4", b"format = 3", 1))


def test_chips_that_were_lost_cannot_be_taken_back(server):
    ann, bob = server.playing("three-card-brag", options={"ante": 100})
    ann.answer("fold")
    ann.ok("POST", "/top-ups", {"chips": 150})
    next_game(ann)
    bob.answer("bet 1")
    ann.answer("fold")
    assert "has 50 chips left" in ann.send("PUT", "/seats/0/top-ups", {"chips": 0}).text


def test_a_kept_proof_with_a_correction():
    proof = (STORED / "proof-4.toml").read_bytes()
    assert (tomllib.loads(proof.decode())["format"], verify(proof).games) == (4, 3)
