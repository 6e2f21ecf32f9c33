"""What the server tells the builder."""

import re
from random import Random

import pytest
from made_up import any_recipe

import prial
from prial._engine.rules import all_games, rules_for
from prial._recipes.language import WORDS
from prial._recipes.transcribing import transcribed
from prial._web.calling.drafts import judged, opened
from prial._web.calling.labels import FIELDS

DRAFT = {"format": 1, "name": "Mine", "steps": ["down 5", "bet"]}
# With the labels taken out, these are what is left of anything written as in a file.
AS_TYPED = re.compile(
    r"""["=_\[\]]|'\w+( \d+)?'|field|option|\b(vie|chaal|\w+-or-\w+|high-low)\b"""
)


def scrambled(rng):
    recipe = any_recipe(rng)
    if rng.random() < 0.5:
        word = rng.choice([*WORDS])
        step = f"{word} {rng.choice([1, 2, 9, 13])}" if WORDS[word].counted else word
        recipe["steps"].insert(rng.randint(0, len(recipe["steps"])), step)
    if rng.random() < 0.5:
        field = rng.choice([*FIELDS])
        recipe[field] = rng.choice([*FIELDS[field].choices][1:])
    if rng.random() < 0.2:
        recipe["options"] = rng.choice([{"ante": 0}, {"min_bet": 20}, {"blinds": 50}])
    return recipe


def test_every_fault_is_in_the_builders_words_and_points_at_something():
    rng, kinds = Random(1), set()
    for recipe in (scrambled(rng) for _ in range(1000)):
        found = judged(recipe)
        if fault := found.get("fault"):
            bare = re.sub("“[^”]*”", "", fault["message"])
            assert not AS_TYPED.search(bare), fault
            assert fault["field"] in ("steps", "options", *recipe), fault
            assert fault["step"] is None or f"Step {fault['step'] + 1}," in bare
            kinds.add(re.sub(r"\d+|\b(one|two|three|four|five)\b", "", bare))
        else:
            assert opened(found["file"].encode()) == {"recipe": found["game"]["recipe"]}
    assert len(kinds) > 30


def test_a_draft_with_bad_options_still_has_a_form_to_mend_them():
    found = judged(DRAFT | {"options": {"wild": "cut"}})
    assert (found["fault"]["field"], found["bare"]["usual"]["wild"]) == ("options", "none")


def test_options_go_with_their_step_but_a_misspelt_one_is_refused():
    found = judged(DRAFT | {"steps": ["down 5"], "options": {"blinds": 2, "ante": 3}})
    assert found["game"]["recipe"]["options"] == {"ante": 3}
    assert "Did you mean wild?" in judged(DRAFT | {"options": {"wyld": "2"}})["fault"]["message"]


def test_a_file_opens_if_the_builder_can_mend_it():
    text = "Format = 1\r\nName = “Mine”\r\nSteps = 'Bet, Down 5'\r\n"
    assert opened(text.encode("utf-16")) == {"recipe": DRAFT | {"steps": ["bet", "down 5"]}}
    for bad, cause in [
        ("shopping list", "not a recipe"),
        (text + "[options]\nante = 2020-01-01", "first step must deal"),
        (text.replace("Bet, ", "") + "[options]\nblinds = 2", "Unknown option"),
        (text + "#" * 3000, "at most 3,000 bytes"),
    ]:
        assert cause in opened(bad.encode())["fault"]["message"]


def in_steps(game, **options):
    rules = rules_for(game, {**all_games()[game].afresh, **options})
    return rules, transcribed(rules)


def test_these_games_in_code_can_be_said_in_steps():
    said = {game for game, it in all_games().items() if not it.recipe and in_steps(game)[1]}
    assert said == {"three-card-brag", "five-card-brag", "teen-patti", "draw-poker", "guts"}
    assert in_steps("guts", ghost=True)[1] is in_steps("five-card-brag", blind=True)[1] is None


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("three-card-brag", {}),
        ("three-card-brag", {"blind": False, "wild": "lowest", "ante": 0}),
        ("five-card-brag", {"wild": "deuces"}),
        ("teen-patti", {"muflis": True, "wild": "ak47"}),
        ("diwali-teen-patti", {}),
        ("draw-poker", {"max_draw": 4, "blinds": 2}),
        ("guts", {"wild": "deuces", "max_deals": 3}),
        ("baseball", {}),
    ],
)
def test_a_games_steps_play_as_the_game_does(game, options):
    rules, recipe = in_steps(game, **options)
    twin = prial.define(recipe)
    kept = {name: it for name, it in options.items() if name in twin.options}
    for seed in range(12):
        one = prial.new_game(game, players=3, seed=seed, **rules.values)
        other, rng = prial.new_game(twin, players=3, seed=seed, **kept), Random(seed)
        while not one.is_over:
            seat = one.to_act[0]
            actions = [*one.legal_actions(seat)]
            assert [*other.legal_actions(seat)] == actions
            action = rng.choice([it for it in actions if it.verb != "fold"] or actions)
            one.apply(seat, action)
            other.apply(seat, action)
        assert (other.is_over, other.stacks) == (True, one.stacks)
