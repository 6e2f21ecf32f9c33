"""How games end on the felt: their captions, badges and results, as Ann sees them."""

import prial
from prial._web.scene.presenter import scene_after
from prial._web.scene.result import MOST_DEALS
from prial._web.study.reviewing import review

READABLE = 1500  # milliseconds


def words(lines):
    parts = [[it if isinstance(it, str) else "".join(it) for it in line] for line in lines]
    return " ".join(map("".join, parts))


class Watched:
    def __init__(self, name, players, packs, actions="", seat=0, **options):
        names = ["Ann", "Bob", "Cy", "Di", "Ed"][:players]
        game = prial.new_game(name, players=players, names=names, packs=packs, **options)
        for action in filter(None, actions.split(", ")):
            game.apply(game.to_act[0], action)
        replay = review(game, seat, None)
        self.scene, self.moments = replay["scene"], []
        for beat in [beat for step in replay["steps"] for beat in step["beats"]]:
            self.scene = scene_after(self.scene, [beat])
            if beat["pause"]:
                self.moments.append((words(self.scene["caption"]), beat["pause"], self.scene))
        self.caption, self.result = self.moments[-1][0], self.scene.get("result")

    def time_for(self, line):
        return sum(pause for caption, pause, _ in self.moments if line in caption)

    def contests(self):
        return [
            (it["title"], [(hand["seat"], hand["name"], hand["note"]) for hand in it["hands"]])
            for it in self.result["contests"]
        ]


def test_a_winner_of_two_covered_kitties_is_credited_with_both():
    actions = "bet 2, bet 2, bet 2, cover, bet 3, bet 3, cover"
    packs, house = ["2c As Ks 5d Ah Kh 9h Ad Kd"], {"blind": False, "chips": [3, 6, 20]}
    game = Watched("three-card-brag", 3, packs, actions, **house)
    assert [player["won"] for player in game.scene["players"]] == [0, 15, 0]
    assert [title for title, _ in game.contests()] == ["Covered kitty"] * 2
    assert game.result["nets"] == [-3, 9, -6]


def test_every_set_hand_is_in_the_result():
    packs = ["As 9c Ah 9d Ad 4h Ks 8c Qs 6d Js 3h 2c 2d"]
    game = Watched("seven-card-brag", 2, packs, "set AsAhAd KsQsJs, set 9c9d4h 8c6d3h", seat=1)
    assert game.contests() == [
        ("First hand", [(0, "prial of aces", "Wins"), (1, "", "Passes")]),
        ("Second hand", [(0, "running flush (K-Q-J)", "Wins"), (1, "", "Passes")]),
    ]


def test_several_payments_are_added_up():
    game = Watched("three-five-seven", 3, ["2c As Ac 6d Ah Ad 9h Kd Kh"], "in, in, in")
    (scene,) = [scene for caption, _, scene in game.moments if "pay" in caption]
    assert words(scene["caption"]).endswith("You pay Bob and Cy 3 each.")
    assert (scene["players"][0]["paid"], scene["players"][0]["stack"]) == (6, 93)


def test_a_private_showdown_can_be_read():
    game = Watched("three-five-seven", 3, ["2c As Ac 6d Ah Ad 9h Kd Kh"], "in, in, out")
    for line in "You show", "Bob shows", "Bob has the best hand", "You pay Bob 3.":
        assert game.time_for(line) >= READABLE


def test_a_game_with_no_pot_has_a_result():
    packs = ["As Ks Ah Qh 9d 9c 5c 6d 2c 3d Ad Kd 4c 7c 8c 9h Qd Tc Jc 4d"]
    game = Watched("put-and-take", 3, packs)
    assert game.result["nets"] == [-1, 1, 0]
    assert [title for title, _ in game.contests()] == ["Put", "Take"]
    assert "for Qd. Cy pays Bob 2." in words(game.result["contests"][1]["lines"])


def test_a_bust_hand_has_its_total():
    game = Watched("bragg", 2, ["Ks 9c Qh 8d 5d 7h Kd"], "check, check, draw")
    assert game.time_for("now total 35. You are bust.") >= READABLE
    assert game.scene["players"][0]["hand"] == "total 35"
    assert [title for title, _ in game.contests()] == ["First stake", "Second stake", "Third stake"]


def test_every_bust_hand_is_noted_beside_it():
    packs = ["Ks Kh 9c Qs Qh 8d 5d 6d 7h Kd Kc"]
    game = Watched("bragg", 3, packs, "check, check, check, draw, draw")
    hands = [(2, "total 24", "Best"), (0, "total 35", "Bust"), (1, "total 36", "Bust")]
    assert game.contests()[-1] == ("Third stake", hands)
    assert words(game.result["contests"][-1]["lines"]).startswith("Cy has the best total")


def test_hands_are_listed_best_first():
    game = Watched("guts", 3, ["2c Ks As 7d Kh Ah"], "in, in, in", max_deals=1)
    assert [seat for seat, _, _ in game.contests()[0][1]] == [2, 1, 0]


def test_each_stage_is_named_and_the_last_point_is_counted():
    game = Watched("three-five-seven", 2, ["2c"], "in, out, in, in, in, out", target=2)
    assert [title for title, _ in game.contests()] == [
        "Threes are wild",
        "Fives are wild: private showdown",
        "Sevens are wild",
    ]
    first, _, last = [words(it["lines"]) for it in game.result["contests"]]
    assert first == "Nobody else is in. You mark a point."
    assert last == "Nobody else is in. You mark a point, which makes 2. You win 2 from the pot."


def test_a_card_is_on_offer_only_until_all_have_passed():
    assert [*Watched("buddhas-folly", 2, ["2c"], "pass").scene["piles"]] == ["On offer"]
    scene = Watched("buddhas-folly", 2, ["2c"], "pass, pass").scene
    assert (scene["piles"], [player["said"] for player in scene["players"]]) == ({}, ["", ""])


def test_hands_shown_after_folds_are_not_why_the_pot_is_won():
    game = Watched("indian-poker", 3, ["2c Ks As"], "bet 2, fold, fold")
    assert game.time_for("Cy folds.")
    assert game.caption == "Everyone else has folded. You win 5 from the pot."
    assert game.contests() == [
        ("", [(0, "two", "Wins"), (2, "ace", "Folded"), (1, "king", "Folded")])
    ]


def test_both_halves_of_a_pot_stay():
    actions = "check, check, stand, stand, check, check"
    game = Watched("red-and-black", 2, ["Kh Ks Qh Qs Jh Js Td Tc 9d 9c"], actions, high_low=True)
    assert "You win 1 from the high half." in game.caption
    assert "Bob wins 1 from the low half." in game.caption
    assert [player["best"] for player in game.scene["players"]] == [True, True]


def test_the_ghosts_verdict_stays_to_the_end_of_the_deal():
    game = Watched("guts", 2, ["Ks 2c 9h 4d As Ah", "2c"], "in, out", ghost=True)
    caption, _, _ = max(game.moments, key=lambda it: it[1])
    assert caption == (
        "The ghost holds AsAh: pair of aces. Nobody beats the ghost. You pay 2 to refill the pot."
        " The pot holds 4 for the next deal."
    )


def test_the_action_that_ends_a_round_is_a_caption():
    packs = ["9s Kc Qc 2h 9d Jd 3d 7h 6h 4c 5s 5d 8s 2c 2d"]
    assert Watched("beat-your-neighbour", 3, packs, "bet 2, call, fold").time_for("Cy folds.")


def test_many_like_payments_are_one_sentence():
    packs = ["2c As 3c 4c 5c 7d Ah 8d 9d Td", "2c"]
    game = Watched("guts", 5, packs, "in, in, in, in, in")
    assert game.time_for("from the pot. You and 3 others each pay 5 to refill the pot.") >= READABLE


def test_a_long_games_result_has_only_its_latest_deals():
    game = Watched("guts", 2, ["2c"] * 9, "out, out, " * 9, max_deals=9)
    assert {it["deal"] for it in game.result["contests"]} == {*range(10 - MOST_DEALS, 10)}
    assert game.result["first_deal"] == 10 - MOST_DEALS


def test_in_between_shows_one_turn_at_a_time_and_tells_each_bet_once():
    game = Watched("in-between", 2, ["As 9d 9c Kh 3d 2c"], "low, bet 1, bet 1", max_deals=1)
    assert game.time_for("The first card is a low ace.") >= READABLE
    assert game.scene["piles"] == {"Turned up": ["Kh", "3d", "2c"]}
    told = words(line for it in game.result["contests"] for line in it["lines"])
    assert [told.count(it) for it in ("9c, after As9d", "2c, after Kh3d", "the post")] == [1, 1, 1]
