"""Learn, hints, and the viewer."""

import json
import re
from urllib.parse import urlencode

import pytest
from browsing import DESKTOP
from helpers import STORED, one_of_each_kind
from playwright.sync_api import expect

import prial
from prial._engine.rules import rules_for
from prial._web.study import coaching, reviewing, worked

pytestmark = pytest.mark.slow

HOUSE = prial.define(
    {
        "format": 1,
        "name": "<Ours>",
        "steps": ["down 3", "cut 1", "shared 1", "in-or-out"],
        "hands": "brag",
        "options": {"wild": "cut"},
    }
)


def test_learn(visitor):
    ann = visitor().visit("learn")
    expect(ann.page.locator(".entry")).to_have_count(len(prial.GAMES))
    ann.page.get_by_role("button", name="Three-card Brag").first.click()
    prials = ann.page.locator(".ladder li").first
    expect(prials).to_contain_text("1 in 425")
    ann.sees("David Parlett")
    ann.tap("2")
    expect(prials).to_contain_text("1 in 35")
    ann.page.locator(".viewer input").press("End")
    ann.sees("The end.", ".coach")
    assert ann.serious_findings() == []
    assert not ann.spills()
    assert len(re.findall(rb"/Type /Page\b", ann.page.pdf(format="A4"))) == 1
    ann.tap("Play it now")
    assert ann.wait() == "vie"
    ann.tap("Rules")
    ann.sees("Twos are wild.", "dialog")


def test_a_lesson_follows_its_options_and_hands_them_on(visitor):
    ann = visitor().visit("learn/guts")
    ann.page.locator("[name=hand_size]").select_option("3")
    dealt = ann.page.locator(".viewer .nearest .card")
    expect(dealt).to_have_count(3)
    ann.page.reload()
    expect(ann.page.locator("[name=hand_size]")).to_have_value("3")
    ann.page.get_by_role("link", name="Ask about a hand").click()
    ann.sees("Tap in 3 cards")
    ann.page.go_back()
    ann.page.locator(".lesson").get_by_role("link", name="Practise").click()
    expect(ann.page.locator(".drill .nearest .card")).to_have_count(3)


def test_a_bad_number_is_refused_by_its_label(visitor):
    ann = visitor().visit("learn/guts")
    ann.page.locator("[name=cap]").fill("0")
    ann.page.keyboard.press("Tab")
    label = prial.GAMES["guts"].options["cap"].label
    expect(ann.page.get_by_text(f"{label} must be a whole number, from 1")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("route", "refusal"),
    [
        ("learn/guts?cap=0", "Most lost must be a whole number, from 1 to 1,000,000."),
        ("learn/guts?declare=never", "Declaring must be All at once or In turn."),
        ("ask?game=guts&cap=lots", "Most lost must be a whole number"),
        ("practise/guts?cap=0", "Most lost must be a whole number"),
    ],
)
def test_a_bad_option_in_an_address_is_refused_by_its_label(visitor, route, refusal):
    ann = visitor().visit(route)
    ann.sees(refusal)
    if route.startswith("learn"):  # where the form is a long way down
        expect(ann.page.get_by_text(refusal)).to_be_in_viewport()
    ann.errors[:] = [it for it in ann.errors if "Failed to load resource" not in it]


@pytest.mark.parametrize("game", ["crash", "three-five-seven"])
def test_a_worked_deal_is_played_by_the_rules_on_the_page(game):
    rules = rules_for(game, {})
    replay = reviewing.review_file(worked.history(rules).encode(), 1, worked.BEGINNER, None)
    assert replay["game"]["options"] == rules.values


def test_a_game_too_long_to_work_through_is_refused():
    with pytest.raises(prial.PrialError, match="too long"):
        worked.history(rules_for("crash", {"target": 10**6, "max_deals": 10**6, "fours": False}))


def reviewed(visitor, tmp_path, game, pack, actions, **options):
    game = prial.new_game(game, players=2, packs=[pack], **options)
    for action in actions:
        game.apply(game.to_act[0], action)
    (tmp_path / "game.toml").write_text(prial.dumps(game), encoding="utf-8")
    ann = visitor().visit("review")
    ann.page.locator("input[type=file]").set_input_files(tmp_path / "game.toml")
    return ann


def test_a_verdict_names_the_cards(visitor, tmp_path):
    pack, actions = "As Kc Ah Qd Ad 8h 5c 6s 2h 3d", ["discard AsAh", "discard 6s3d"]
    ann = reviewed(visitor, tmp_path, "five-card-brag", pack, actions)
    ann.sees("Costs", ".judged")
    cards = ann.page.locator(".judged .pip").evaluate_all("all => all.map((it) => it.ariaLabel)")
    assert sorted(cards) == ["2 of hearts", "5 of clubs", "ace of hearts", "ace of spades"]


def test_the_coach_names_the_card_on_offer():
    game = prial.new_game("buddhas-folly", players=2, packs=["As Kc Ah Qd 9d 8h 5c 6s 2h 3d Ad"])
    best = coaching.advice_on(game.view(0))["choices"][0]
    assert (best["words"], best["groups"][0], len(best["groups"])) == ("Take", ["Ad"], 2)


def test_the_coach_uses_the_games_own_words():
    view = prial.new_game("teen-patti", players=2, seed=1).view(0)
    assert "Pack" in [it["words"] for it in coaching.advice_on(view)["choices"]]


def test_the_summary_counts_every_decision(visitor, tmp_path):
    actions = [*["bet 1"] * 28, "see"]
    ann = reviewed(visitor, tmp_path, "three-card-brag", "As Kc Ah Qd Ad 8h", actions, blind=False)
    ann.page.locator(".viewer input").press("End")
    ann.sees("of your 15 decisions.", ".coach")


def test_a_hint_and_then_the_review(server, visitor):
    ann = visitor().sit(server.playing("indian-poker", people=1, bots=2)[0])
    ann.wait()
    ann.tap("Hint")
    ann.page.locator(".advice button").first.click()
    expect(ann.page.locator("dialog")).to_have_count(0)
    ann.sees("You ", "[role=log]")
    ann.page.wait_for_selector('.controls:not([data-offers="1-0-0"])')
    ann.play_out()
    ann.tap("Look it over")
    ann.sees("✓", ".judged")
    expect(ann.page.locator(".viewer .nearest .card.back")).to_have_count(1)  # as it was then
    assert ann.serious_findings() == []
    ann.page.locator(".viewer input").press("End")
    expect(ann.page.locator(".viewer .card.back")).to_have_count(0)


def test_a_saved_history_opens_in_the_viewer(visitor, tmp_path):
    ann = visitor(DESKTOP).visit("review")
    file = ann.page.locator("input[type=file]")
    file.set_input_files(STORED / "history-1-short.toml")
    ann.sees("You: Look", ".judged")
    expect(ann.page.locator(".viewer .card:not(.back)")).to_have_count(0)
    ann.page.get_by_label("From the seat of").select_option("Every card showing")
    expect(ann.page.locator(".viewer .card:not(.back)")).to_have_count(9)
    file.set_input_files(STORED / "proof-1.toml")
    ann.sees("Every game")
    ann.page.get_by_label("From the seat of").select_option("Every card showing")
    ann.page.get_by_label("Which game").select_option("Game 3")
    ann.sees("Guts", "h2")
    (tmp_path / "bad").write_text("format = 7")
    file.set_input_files(tmp_path / "bad")
    ann.sees("Upgrade Prial")
    assert [error for error in ann.errors if "422" not in error] == []
    ann.errors.clear()


@pytest.mark.parametrize("game", [*one_of_each_kind(), HOUSE], ids=str)
def test_every_kind_of_game_has_a_worked_deal(game, monkeypatch):
    monkeypatch.setattr(worked, "_TRIES", 6)
    monkeypatch.setattr(worked, "_history", worked._history.__wrapped__)
    history = worked.history(rules_for(game, {}))
    steps = reviewing.review_file(history.encode(), 1, worked.BEGINNER, None)["steps"]
    assert steps[-1]["beats"][-1]["patch"]["result"]
    assert sum(len(step["beats"]) for step in steps) < 250


def test_every_game_is_told_in_brief():
    for game in prial.GAMES.values():
        assert game.summary not in rules_for(game, {}).in_brief != ""


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("omaha-high-low", "exactly two of your own cards. A low needs five different ranks"),
        ("iron-cross", "one arm of the cross"),
        ("triple-draw", "aces are high"),
        ("baseball", "Face-up fours bring an extra card"),
        ("bust-card", "is bust"),
    ],
)
def test_a_brief_has_the_rule_that_would_catch_a_newcomer_out(game, words):
    assert words in rules_for(game, {}).in_brief


def test_a_house_game_is_learnt_practised_and_asked_about_in_any_browser(visitor):
    ann = visitor().visit(f"learn/any?{urlencode({'recipe': json.dumps(HOUSE.recipe)})}")
    ann.sees("<Ours>", "h1")
    ann.sees("three cards and one shared, with one cut")
    ann.page.locator(".viewer input").press("End")
    ann.sees("The end.", ".coach")
    ann.page.locator(".lesson").get_by_role("link", name="Practise").click()
    expect(ann.page.locator(".drill .felt .card:not(.back)")).to_have_count(2)
    ann.press(ann.page.locator('[data-key="in"]'))
    verdict = ann.page.locator(".judgement").inner_text()
    link = ann.page.get_by_role("link", name="Open in Ask").get_attribute("href")
    visitor().visit(link.removeprefix("#/")).sees(verdict, ".judgement")
