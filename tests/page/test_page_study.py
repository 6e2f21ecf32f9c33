"""Learn, Ask, Practise and Review."""

import json
import re
from random import Random
from urllib.parse import urlencode

import pytest
from browsing import DESKTOP
from helpers import STORED
from playwright.sync_api import expect

import prial
from prial._bots.easy import strongest_first
from prial._cards import read_cards
from prial._engine.choices import Setting
from prial._engine.rules import rules_for
from prial._web.study import asking, coaching, drills, reviewing, worked
from prial._web.study.asking import Asked

CRASH = "AsKsQs7c7d2h3h9hTdJc4d5s8c"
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
    expect(prials).to_contain_text("1 in 425", timeout=20_000)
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
    expect(dealt).to_have_count(3, timeout=20_000)
    ann.page.reload()
    expect(ann.page.locator("[name=hand_size]")).to_have_value("3")
    ann.page.get_by_role("link", name="Ask about a hand").click()
    ann.sees("Tap in 3 cards.")
    ann.page.go_back()
    ann.page.locator(".lesson").get_by_role("link", name="Practise").click()
    expect(ann.page.locator(".dealt .card")).to_have_count(3, timeout=20_000)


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
    replay = reviewing.review_file(worked.history(rules).encode(), 1, 0, None)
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


def test_ask_and_share(visitor):
    ann = visitor().visit("ask?game=guts&players=2")
    for card in "ace of spades", "ace of hearts":
        ann.tap(card)
    ann.sees(f"{prial.odds('AsAh', 'guts', players=2).win:.1%} win")
    expect(ann.page.locator(".advice li").first).to_contain_text(re.compile(r"^In.*best"))
    assert ann.serious_findings() == []

    ann.visit(f"ask?game=crash&fours=false&cards={CRASH.lower()}")
    ann.tap("Compare with my own setting")
    ann.set_by_tapping()
    ann.sees("Costs", ".judgement")
    friend = visitor(DESKTOP)
    friend.page.goto(ann.page.get_by_label("This question\u2019s address").input_value())
    friend.sees(ann.page.locator(".judgement").inner_text(), ".judgement")
    assert not ann.spills()


def test_practice_keeps_an_average_and_brings_mistakes_back(visitor):
    ann = visitor().visit("practise/guts")

    def answer(rightly):
        cards = ann.page.locator(".drill [data-cards]:has(.controls)").get_attribute("data-cards")
        best = asking.ask(rules_for("guts", {}), 4, Asked(cards), None)["advice"]["choices"]
        wrong = not rightly and not best[1]["tied"]
        ann.page.locator(f'[data-key="{best[wrong]["action"]}"]').click()
        ann.sees("Costs" if wrong else "✓", ".judgement")
        ann.tap("Next hand")
        return cards, wrong

    while not (mistake := answer(rightly=False))[1]:
        pass
    ann.page.reload()
    ann.sees("1 mistake to come back")
    assert ann.serious_findings() == []
    for _ in range(3):
        answer(rightly=True)
    ann.sees("You got this one wrong before")
    assert answer(rightly=True)[0] == mistake[0]
    expect(ann.page.locator(".standing")).to_contain_text(
        re.compile(r"average cost \d\.\d\d chips")
    )


def test_a_setting_drill(visitor):
    ann = visitor().visit("practise/seven-card-brag")
    ann.tap("Strongest first")
    ann.tap("Set")
    ann.sees("yours", ".advice")
    ann.sees("of 1 right")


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
    ann.page.get_by_label("Which game").select_option("Game 3")
    ann.sees("Guts", "h2")
    (tmp_path / "bad").write_text("format = 7")
    file.set_input_files(tmp_path / "bad")
    ann.sees("Upgrade Prial")
    assert [error for error in ann.errors if "422" not in error] == []
    ann.errors.clear()


def plan_of(game):
    rules = rules_for(game, {})
    return frozenset(map(type, [*rules.plan, *rules.rankings.values()]))


# One game for each mix of steps and rankings.
@pytest.mark.parametrize(
    "game", [*{plan_of(it): it for it in prial.GAMES}.values(), HOUSE], ids=str
)
def test_every_kind_of_game_has_a_worked_deal_and_answers_a_hand(game, monkeypatch):
    monkeypatch.setattr(worked, "_TRIES", 6)
    monkeypatch.setattr(worked, "_history", worked._history.__wrapped__)
    history = worked.history(rules := rules_for(game, {}))
    steps = reviewing.review_file(history.encode(), 1, 0, None)["steps"]
    assert steps[-1]["beats"][-1]["patch"]["result"]
    assert sum(len(step["beats"]) for step in steps) < 250
    for size in asking.ask(rules, 2, Asked(), None)["sizes"] if rules.rankings else ():
        cards = [*map(str, Random(3).sample(rules.pack, size + 9))]
        steps = [it for it in asking.questions(rules) if asking.seen_before(it) == size]
        shared, cut = asking.laid_before(steps[0]) if steps else (0, 0)
        piles = cards[:size], cards[size:][:shared], cards[::-1][:cut]
        answer = asking.ask(rules, 2, Asked(*map("".join, piles)), None)
        assert ("advice" in answer) is bool(steps)
        assert "odds" in answer or "advice" in answer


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


def test_a_stud_hand_is_face_up_as_it_was_dealt():
    answer = asking.ask(rules_for("baseball", {}), 2, Asked("As Ks 4h 7d 8c"), None)
    assert (sorted(answer["face_up"]), answer["sizes"][-1]) == (["4h", "8c"], 8)


def test_ask_with_shared_cards(visitor):
    ann = visitor().visit("ask")
    ann.tap("Game: Three-card Brag")
    ann.page.get_by_label("Search the games").fill("omaha hi lo")
    ann.page.locator("dialog .entry").first.click()
    ann.sees("Tap in 4 cards.")
    tops = set()
    for rank in "ace", "2", "3", "king", "4", "5", "9":
        ann.tap(f"{rank} of spades")
        tops.add(ann.page.locator(".picker").evaluate("it => it.offsetTop"))
    assert len(tops) == 1
    odds = prial.odds("As2s3sKs", "omaha-high-low", players=4, shared="4s5s9s", seed=0)
    ann.sees(f"Your share of the pot is {odds.share:.1%}")
    ann.page.reload()
    ann.tap("jack of hearts")
    assert "cards=As2s3sKs&shared=4s5s9sJh" in ann.page.url
    ann.page.wait_for_selector(".reply:not([aria-busy])")
    assert ann.serious_findings() == []
    assert not ann.spills()


def test_a_house_game_is_learnt_practised_and_asked_about_in_any_browser(visitor):
    ann = visitor().visit(f"learn/any?{urlencode({'recipe': json.dumps(HOUSE.recipe)})}")
    ann.sees("<Ours>", "h1")
    ann.sees("three cards and one shared, with one cut")
    ann.page.locator(".viewer input").press("End")
    ann.sees("The end.", ".coach")
    ann.page.locator(".lesson").get_by_role("link", name="Practise").click()
    expect(ann.page.locator(".laid .card")).to_have_count(2, timeout=20_000)
    ann.page.locator('[data-key="in"]').click()
    verdict = ann.page.locator(".judgement").inner_text()
    link = ann.page.get_by_role("link", name="Open in Ask").get_attribute("href")
    visitor().visit(link.removeprefix("#/")).sees(verdict, ".judgement")


def test_a_drawing_drill(visitor):
    ann = visitor().visit("practise/spit-in-the-ocean")
    ann.page.locator('.dealt .card[role="button"]').first.click(position={"x": 8, "y": 20})
    expect(ann.page.locator(".laid .wild")).to_have_count(1)
    ann.page.locator(".controls .brass").click()
    yours = ann.page.locator(".advice li", has_text="yours")
    expect(yours.locator(".reason .pip")).to_have_count(3, timeout=20_000)
    ann.sees("of 1 right")


def test_setting_drills_favour_hands_where_strongest_first_is_wrong():
    rules, wrong = rules_for("crash", {}), 0
    for seed in range(6):
        drill = drills.drill(rules, 4, Asked(), seed)
        plain = str(strongest_first(Setting(read_cards(drill["cards"]), rules.ranking, True)))
        wrong += not asking.ask(rules, 4, Asked(drill["cards"]), plain)["advice"]["own"]["tied"]
    assert wrong >= 4
