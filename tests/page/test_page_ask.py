"""Ask: tapping and typing a deal, changing it, and sharing it."""

import re
from urllib.parse import urlencode

import pytest
from browsing import DESKTOP
from helpers import dealt, play
from playwright.sync_api import expect

import prial

CRASH = "AsKsQs7c7d2h3h9hTdJc4d5s8c"


def taps(visitor, *names):
    """Each once the page has answered the one before."""
    for name in names:
        before = visitor.page.url
        visitor.page.locator(".pad").get_by_role("button", name=name, exact=True).click()
        visitor.page.wait_for_url(lambda url, before=before: url != before)


def typed(visitor, text):
    visitor.page.get_by_label("Type the hand").fill(text)
    visitor.tap("Read")


def asked(visitor, **query):
    return visitor.visit(f"ask?{urlencode(query)}")


def test_two_rounds_of_brag_for_four_take_few_taps(visitor):
    ann = visitor().visit("ask")
    ann.page.get_by_label("Your seat").select_option("p4, dealer")
    ann.page.wait_for_url("**seat=4*")
    first = "Bet 1", "Look", "Bet 2", "Look", "Bet 2", "Look"
    cards = "king of spades", "king of diamonds", "4 of hearts"
    second = "Bet 2", "Look", "Bet 2", "Bet 4", "Fold", "Bet 4"
    taps(ann, *first, *cards, *second)
    assert 2 + len(first + cards + second) <= 25
    game = prial.new_game("brag", players=4, packs=[dealt("2c3d9h", "2d3h9c", "2h3c9d", "KsKd4h")])
    view = play(game, *map(str.lower, first + second[:-1])).view(3)
    wanted = prial.advise(view, own="bet 4")
    ann.sees("You: Bet 4", ".reply")
    ann.sees(f"{wanted.own.worth:+.2f}".replace("-", "\u2212"), ".advice li:has-text('yours')")
    for _, read in wanted.reads:
        ann.sees(read, ".reads")
    ann.sees("100 chips each", ".advice")
    ann.sees(f"{prial.odds('KsKd4h', 'brag', players=3, seed=0).win:.0%}"[:-1], ".chances")
    assert (ann.serious_findings(), ann.spills()) == ([], False)
    friend = visitor(DESKTOP)
    friend.page.goto(ann.page.get_by_label("This question\u2019s address").input_value())
    friend.sees(ann.page.locator(".judgement").inner_text(), ".judgement")


def test_only_what_is_legal_is_offered_and_undo_takes_it_back(visitor):
    ann = asked(visitor(), players=2, line="p1 look,me As,me Ks")
    expect(ann.button("ace of spades")).to_be_disabled()
    taps(ann, "queen of spades", "Bet 7")
    keys = ann.page.locator(".pad button")
    expect(keys).to_have_text(["Look", "Fold", "See 8", "Bet 4", "5"])
    ann.tap("Undo")
    ann.sees("Your turn", ".pad")
    ann.sees("How to play it")


@pytest.mark.slow
def test_a_changed_card_or_bet_moves_the_answer_and_a_fault_keeps_the_rest(visitor):
    line = "p1 look,p1 bet 2,p2 look,me 9s,me 9d,me 4h,p2 bet 2,p1 bet 2"
    ann = asked(visitor(), players=2, seat=2, line=line)
    best = ann.page.locator(".advice li").first
    expect(best).not_to_contain_text("Fold")
    ann.page.locator(".told button").nth(4).click()
    ann.sees("Changing tap 5")
    taps(ann, "2 of clubs")
    expect(best).to_contain_text("Fold")
    ann.page.locator(".told button").nth(1).click()
    ann.sees("Changing tap 2")
    taps(ann, "Bet 6")
    ann.sees("Tap 7, \u201cp2 bet 2\u201d: Cannot bet 2: the least is 6.")
    expect(ann.page.locator(".told button")).to_have_count(8)
    taps(ann, "Bet 6")
    ann.sees("Tap 8")
    ann.tap("Remove it")
    ann.sees("p1\u2019s turn")


@pytest.mark.slow
def test_typing(visitor):
    ann = visitor().visit("ask")
    typed(ann, "K K 4, p1 blind 1, p2 opn 2")
    ann.sees("Action 2, 'p2 opn 2'")
    expect(ann.page.get_by_label("Type the hand")).to_have_value("K K 4, p1 blind 1, p2 opn 2")
    ann.forgive(422)
    typed(ann, "K K 4, p1 blind 1, p2 open 2, me bet 2")
    ann.sees("You: Bet 2", ".reply")
    ann.sees("taken as Ks Kh 4d")
    assert "seat=3" in ann.page.url
    typed(ann, "7 7 7 7 2 9 J")
    ann.sees("the game is taken to be Seven-card Brag")
    ann.sees("win at once", ".pad")
    typed(ann, f"13 card brag {CRASH}")
    ann.tap("Compare with my own setting")
    ann.set_by_tapping()
    ann.sees("Costs", ".judgement")
    assert not ann.spills()


@pytest.mark.slow
def test_face_up_cards_and_others_draws(visitor):
    ann = asked(visitor(), game="five-card-stud", players=2)
    taps(ann, "ace of spades", "ace of hearts")
    ann.sees("p2\u2019s card, face up", ".pad")
    taps(ann, "3 of clubs")
    ann.sees("How to play it")
    ann = asked(ann, game="draw-poker", players=2, cards="Ks Kd 4h 3c 9d")
    taps(ann, "Check", "Check")
    ann.tap("Discard\u2026")
    for card in "4 of hearts", "3 of clubs":
        ann.tap(card)
    ann.tap("Discard")
    ann.sees("Tap in 2 cards")
    taps(ann, "king of hearts", "2 of clubs", "Discard 3")
    ann.sees("Before this: Discard", ".reply")


@pytest.mark.slow
def test_scores_and_a_carried_pot(visitor):
    ann = asked(visitor(), game="guts", players=3, cards="As Ah")
    worth = ann.page.locator(".advice .worth b").first
    before = float(worth.inner_text())
    ann.page.get_by_text("Chips and house rules").click()
    ann.page.get_by_label("Carried pot").fill("30")
    ann.page.keyboard.press("Tab")
    ann.sees("Pot 30", ".pad")
    ann.page.wait_for_selector(".reply:not([aria-busy])")
    assert float(worth.inner_text()) > 2 * before
    ann = asked(ann, game="crash", scores="6,6,0,0", cards=CRASH)
    ann.sees("your chance of winning the game")
    assert re.search("scores=6,6,0,0.*line=me.As", ann.page.url)


@pytest.mark.slow
def test_what_hidden_cards_decided_can_be_told(visitor):
    line = "p1 look,p1 bet 2,p2 look,p2 sideshow,p1 accept"
    ann = asked(visitor(), game="teen-patti", players=3, seat=3, line=line)
    taps(ann, "p1")
    ann.sees("p1 beats you", ".reads")
    ann = asked(ann, game="chase-the-ace", players=3, seat=3, line="me 9d,p1 change")
    ann.tap("p2\u2019s card was shown")
    expect(ann.page.locator('.picker [aria-disabled="false"]')).to_have_count(4)
    taps(ann, "king of clubs", "Stand")
    ann.sees("How to play it")
