"""The felt can be read at every moment of every game, on a phone either way up and on a desktop."""

from itertools import cycle, product

import pytest
from browsing import DESKTOP, PHONE, SIDEWAYS, Visitor
from helpers import THOROUGH, one_of_each_kind
from staging import LEGIBILITY, NAMES, Stage, played

import prial

pytestmark = pytest.mark.slow

SIZES = {"phone": PHONE, "sideways": SIDEWAYS, "desktop": DESKTOP}
on_every_screen = pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)


@pytest.fixture(scope="module")
def stage(browser, server):
    visitor = Visitor(browser, f"http://kitchen.test:{server.port}")
    yield Stage(visitor, server)
    visitor.context.close()
    assert visitor.errors == []


def sittings():
    """Each kind of game, with a full table and with two, on screens taken in turn."""
    if THOROUGH:
        return [*product(prial.GAMES, [True, False], SIZES)]
    hardest = [("omaha-high-low", True, it) for it in ("phone", "sideways")]
    hardest += [("iron-cross", False, "sideways"), ("seven-card-stud", True, "phone")]
    turns = cycle([(True, "phone"), (True, "sideways"), (False, "sideways"), (True, "desktop")])
    return [*dict.fromkeys([*hardest, *((game, *next(turns)) for game in one_of_each_kind())])]


@pytest.mark.parametrize(("game", "most", "screen"), sittings())
def test_every_game_can_be_read(stage, game, most, screen):
    size = SIZES[screen]
    game = played(game, min(len(NAMES), prial.GAMES[game].players[-1]) if most else 2)
    assert stage.play(stage.open(game, size)) == []
    assert stage.nets() == [stack - 100 for stack in game.stacks]
    stage.page.get_by_role("button", name="Show the table").dispatch_event("click")
    assert stage.play([{"decision": None}]) == []


@pytest.mark.parametrize(("players", "size"), [*zip(range(3, 10), cycle([SIDEWAYS, PHONE]))])
def test_any_number_of_seats_can_be_read(stage, players, size):
    assert stage.play(stage.open(played("guts", players, max_deals=1), size)) == []


@on_every_screen
def test_names_can_be_read_beside_large_stacks_and_scores(stage, size):
    assert stage.play(stage.open(played("bastard", 10, chips=99_999, lives=1), size)[:2]) == []


@on_every_screen
@pytest.mark.parametrize("game", ["teen-patti", "draw-poker", "bastard", "guts"])
def test_your_cards_stay_still_as_turns_come_and_go(stage, game, size):
    steps, tops = stage.open(played(game, 3), size)[:-2], set()
    for step in steps:
        stage.play([step])
        tops.add(stage.page.locator(".nearest").bounding_box()["y"])
    assert len(tops) == 1 < len(steps)


def test_showing_some_of_your_cards_leaves_you_the_rest(stage):
    game = prial.new_game("nine-card-brag", players=2, packs=["8s 2c 8h 3d 8d 4h 8c"], seed=1)
    assert stage.play(stage.open(game, PHONE)) == []
    cards = [stage.page.locator(f".nearest {it} .card").count() for it in ("", ".raised")]
    assert cards == [9, 4]


@on_every_screen
def test_ten_like_names_payments_and_hands_are_told_in_full(stage, size):
    surnames = ["Adams", "Brown", "Clark", "Davis", "Evans", "Flynn", "Green", "Hardy", "Irwin"]
    names, ranks = ["Ann", *(f"Christopher {it}" for it in surnames)], "AKQJT98765"
    pack = " ".join(rank + suit for suit in "sh" for rank in ranks)
    game = prial.new_game("guts", players=10, names=names, packs=[pack], max_deals=1)
    for seat in range(10):
        game.apply(seat, "in")
    steps = stage.open(game, size)
    beats = steps[10]["beats"]
    paid = max(at for at, beat in enumerate(beats) if beat["kind"] == "pay")
    assert stage.play([*steps[:10], {"beats": beats[: paid + 1], "decision": None}]) == []
    assert stage.page.locator(".seats .note").first.inner_text() == "Pays 10 \u00b7 pair of kings"
    for shown, surname in zip(stage.page.locator(".seats .name").all(), surnames, strict=True):
        assert shown.inner_text().endswith((surname, f" {surname[0]}."))


@on_every_screen
def test_a_spectator_can_read_ten_seats(stage, size):
    assert stage.play(stage.open(played("guts", 10, max_deals=1), size, None)) == []


@on_every_screen
@pytest.mark.parametrize(("game", "players"), [("nine-card-brag", 2), ("crash", 4)])
def test_wild_stars_are_whole(stage, game, players, size):
    steps = stage.open(played(game, players, wild="ak47", seed=2), size)
    assert stage.play(steps[:2]) == []
    assert stage.page.locator(".wild .card").count() > 1


@on_every_screen
def test_what_is_wild_stays_beside_the_cut(stage, size):
    assert stage.play(stage.open(played("teen-patti-joker", 6), size)[:1]) == []
    assert stage.page.get_by_text("Wild: eights").is_visible()


@on_every_screen
def test_covered_kitties_have_room_and_owners(stage, size):
    game = played("three-card-brag", 10, chips=2, blind=False, min_bet=2)
    steps = stage.open(game, size)
    assert stage.play(steps[:9]) == []
    owners = stage.page.locator(".pots .who").all_inner_texts()
    assert len(set(owners)) == 8
    assert min(map(len, owners)) >= len("Di")
    assert stage.play(steps[9:]) == []


@on_every_screen
@pytest.mark.parametrize(
    ("players", "own", "shared"),
    [(10, 4, 9), (9, 5, 5), (7, 7, 3), (6, 7, 9), (5, 9, 5), (3, 13, 9)],
)
def test_long_hands_and_shared_cards_can_be_read(stage, players, own, shared, size):
    steps = stage.open(played("indian-poker", players), size)
    stage.play(steps[:1])
    pack = [rank + suit for suit in "shdc" for rank in "AKQJT98765432"]
    hands = [pack[seat * own : (seat + 1) * own] for seat in range(players)]
    seats = [{"cards": it, "up": it[2:], "outward": False, "said": "Raises to 120"} for it in hands]
    patch = {"players": dict(enumerate(seats)), "piles": {"shared": pack[-shared:]}}
    beat = {"kind": "deal", "pause": 0, "patch": patch | {"wilds": pack[::3], "dealer": 1}}
    assert stage.play([{"beats": [beat], "decision": steps[0]["decision"]}]) == []


@on_every_screen
def test_ten_seats_can_be_read_when_looked_over(server, visitor, size):
    seats = server.playing("guts", people=10, options={"max_deals": 1})
    for seat in seats:
        seat.answer("in")
    ann = visitor(size).sit(seats[0])
    ann.tap("Look it over")
    ann.sees("You: In", ".judged")
    ann.page.evaluate(LEGIBILITY.read_text(encoding="utf-8"))
    while not ann.page.locator(".viewer .result").count():
        assert ann.page.evaluate("illegible()") == []
        ann.tap("Next")
    assert ann.page.evaluate("illegible()") == []


@pytest.mark.parametrize(
    ("spoiler", "found"),
    [
        (".note {font-size: 10px}", "10.0 px"),
        (".seats .name {max-width: 9px}", "cut"),
        (".pots {translate: -100px}", "overlaps"),
        (".nearest .slot {left: 0 !important}", "covered"),
    ],
)
def test_what_cannot_be_read_is_noticed(stage, spoiler, found):
    steps = stage.open(played("three-card-brag", 10, blind=False), PHONE)
    adopt = "css => (document.adoptedStyleSheets = [new CSSStyleSheet()])[0].replaceSync(css)"
    stage.page.evaluate(adopt, spoiler)
    faults = stage.play(steps[:2])
    stage.page.evaluate(adopt, "")
    assert any(found in fault for fault in faults)


def test_like_names_are_shortened_to_what_tells_them_apart(stage):
    names = [
        "Christopher Adams",
        "Christopher Abbot",
        "Chris Adams",
        "Player_one_1",
        "Player_one_2",
    ]
    forms = stage.page.evaluate(
        """async (names) => {
            const {shortNames} = await import("./files/table/names.js")
            return names.map((_, seat) => shortNames(names, seat).find((it) => it.length < 9))
        }""",
        names,
    )
    assert forms == ["Chris… 1", "C. Abbot", "Chris A.", "Player…1", "Player…2"]
