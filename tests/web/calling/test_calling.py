"""What the server tells the picker: the games, their twists, and wild cards."""

import pytest
from servers import next_game, play_out

import prial
from prial._rankings.wilds import read_wild
from prial._web.calling.wilds import TERM_WORDS


def post(server, route, **body):
    reply = server.http.post(f"/page/{route}", json=body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def after(server, game, *taps, **options):
    found = post(server, "call", game=game, options=options)
    for tap in taps:
        so_far = {key: found[key] for key in ("options", "wins")}
        found = post(server, "call", game=game, tap=tap, **so_far)
    return found


def test_the_list_of_games_is_small_and_is_fetched_once(server):
    reply = server.http.get("/page/games")
    games, options = reply.json()["games"], reply.json()["options"]
    assert sorted(it["id"] for it in games) == sorted(prial.GAMES)
    for game in games:
        labels = {name: options[place]["label"] for name, place in game["options"].items()}
        assert labels == {name: it.label for name, it in prial.GAMES[game["id"]].options.items()}
    families = [it["family"] for it in games]
    assert families == sorted(families, key=families.index)
    assert reply.num_bytes_downloaded < 10_000
    again = server.http.get("/page/games", headers={"If-None-Match": reply.headers["etag"]})
    assert again.status_code == 304


def test_a_table_offers_its_latest_games_and_its_own(server):
    seats = server.playing()
    recipe = {"format": 1, "name": "Two", "steps": ["down 2"]}
    seats[0].ok("POST", "/recipes", {"recipe": recipe})
    for number, said in enumerate(["razz", "house-two", "razz wild=K"]):
        seats[number % 2].answer(f"choose {said}")
        play_out(seats, prial.bot("random", seed=1))
        next_game(seats[0])
    shelf = seats[0].spectator().page("GET", "/shelf").json()
    recent = [(it, shelf["remembered"][it]) for it in shelf["recent"]]
    assert recent == [("razz", {"wild": "K"}), ("house-two", {})]
    assert [it["recipe"] for it in shelf["own"]] == [recipe]


WILDS = ["Deuces wild", "A joker"]


@pytest.mark.parametrize(
    ("game", "options", "offered"),
    [
        ("teen-patti", {}, [*WILDS, "Lowest wild", "Low wins"]),
        ("draw-poker", {}, [*WILDS, "Lowest wild", "Low wins", "High-low"]),
        ("three-card-brag", {"shuffle": "always"}, [*WILDS, "Lowest wild", "Low wins"]),
        ("three-card-brag", {"shuffle": "prial"}, [*WILDS, "Lowest wild"]),
        ("razz", {}, [*WILDS, "Lowest wild"]),
        ("999", {}, [*WILDS, "Lowest wild"]),
        ("crash", {}, WILDS),
        ("put-and-take", {}, []),
    ],
)
def test_a_game_offers_the_twists_that_it_takes(server, game, options, offered):
    assert [it["label"] for it in after(server, game, **options)["twists"]] == offered


def test_twists_add_up_and_come_off_again(server):
    found = after(server, "baseball", "Low wins", "Deuces wild", ante=2)
    assert [it["label"] for it in found["twists"] if it["on"]] == ["Deuces wild", "Low wins"]
    recipe, in_force = found["game"]["recipe"], found["rules"]["in_force"]
    assert (recipe["name"], recipe["wins"], recipe["extra"]) == ("Baseball, low wins", "low", "4")
    assert (in_force["wild"], in_force["ante"]) == ("3,9,2", 2)
    undone = after(server, "baseball", *["Low wins", "Deuces wild"] * 2)
    assert undone == after(server, "baseball")


@pytest.mark.parametrize("game", ["teen-patti", "diwali-teen-patti"])
def test_low_wins_by_the_games_own_option_if_it_has_one(server, game):
    found = after(server, game, "Low wins")
    assert (found["game"]["id"], found["rules"]["in_force"]["muflis"]) == (game, True)


def test_a_twist_that_house_rules_have_spoilt_can_be_taken_off(server):
    found = post(server, "call", game="brag", options={"shuffle": "prial"}, wins="low")
    assert "cannot take that twist" in found["fault"]["message"]
    assert {"label": "Low wins", "on": True, "renames": True} in found["twists"]


@pytest.mark.parametrize(
    ("typed", "tap", "wild", "sentence"),
    [
        ("", "2", "deuces", "Twos are wild."),
        ("ak47", "K", "A,4,7", "Aces, fours and sevens are wild."),
        ("aces, 4, 7", "K", "ak47", "Aces, kings, fours and sevens are wild."),
        ("2s", None, "2s", "The two of spades is wild."),
        ("one-eyed jacks", "Jh,Js", "none", "No cards are wild."),
    ],
)
def test_wild_cards_are_read_from_words_and_taps(server, typed, tap, wild, sentence):
    found = post(server, "wild", game="draw-poker", typed=typed, tap=tap)
    assert (found["wild"], found["sentence"]) == (wild, sentence)
    assert post(server, "wild", game="draw-poker", typed=found["words"])["wild"] == wild


def test_the_words_for_each_wild_term_read_back_as_it():
    assert [*map(read_wild, TERM_WORDS.values())] == [*TERM_WORDS]


def test_only_the_wild_cards_that_a_game_can_have_are_offered(server):
    def taps(game, typed=""):
        return {it["name"] for it in post(server, "wild", game=game, typed=typed)["taps"]}

    assert taps("floaters") - taps("brag") == {"cut", "beside-cut", "lowest-down"}
    assert taps("crash", "cut, Kh") - taps("crash") == {"cut", "Kh"}  # to take them off


@pytest.mark.parametrize(
    ("wild", "said"),
    [
        ("down", "“Wild cards” must name cards, and 'down' names none."),
        ("3s and 9s", "“Wild cards” can be read in two ways"),
        ("cut", "cut cannot be wild here, since it needs a cut card: add the step “Cut”."),
    ],
)
def test_wild_cards_are_refused_in_the_pages_words(server, wild, said):
    assert said in after(server, "razz", wild=wild)["fault"]["message"]
