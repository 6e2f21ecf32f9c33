"""Sampling, the bots, the coach and the solver."""

import pickle
import statistics
from collections import Counter
from random import Random

import pytest
from helpers import CARD, described
from playing import positions, short_game, tries, viewers

import prial
from prial._bots.safe import safe_action
from prial._bots.styles import STYLES
from prial._coach.questions import question_at
from prial._coach.tapping import MOST_TAPS, view_at
from prial._engine.game import referee_of
from prial._engine.view import knowledge_of
from prial._engine.viewing import recent_view
from prial._web.study import asking


def decisions(game_id, rng, games):
    """From each game, a view at each step of play that it reaches."""
    for _ in tries(game_id, games):
        met = {}
        for game in positions(short_game(game_id, rng), rng):
            for seat in game.to_act[:1]:
                view = game.view(seat)
                met.setdefault(
                    (knowledge_of(view).position.step, view.legal_actions.step), []
                ).append(view)
        yield from map(rng.choice, met.values())


def check_sampling(game_id, rng):
    for _ in tries(game_id, 5):
        for number, game in enumerate(positions(short_game(game_id, rng), rng)):
            if game.is_over or rng.random() < 3 / (number + 8):
                view = game.view(seat := rng.choice(viewers(game)))
                sample = prial.View.from_dict(view.to_dict()).sample_game(rng)
                again = sample.copy(), pickle.loads(pickle.dumps(sample))
                for other in sample, *again, prial.loads(prial.dumps(sample)):
                    assert other.view(seat) == view
                *_, ended = positions(sample, rng)
                assert sum(ended.stacks) == sum(game.stacks) + game.pot


def check_the_bots(game_id, rng):
    for view in decisions(game_id, rng, 4):
        rules, legal = knowledge_of(view).rules, view.legal_actions
        bots = [prial.bot(level, 1) for level in ("easy", "medium", "hard")]
        bots += [style(Random(1)) for style in STYLES.values() if style.applies(rules)]
        for bot in bots:
            assert bot.act(view) in legal, bot
        assert legal.cost(safe_action(view)) == 0
    game, easy = short_game(game_id, rng), prial.bot("easy", 1)
    while not game.is_over:  # as at a table
        game.apply(game.to_act[0], easy.act(recent_view(referee_of(game), game.to_act[0])))


def check_the_coach(game_id, rng):
    for view in decisions(game_id, rng, 2):
        advice = prial.advise(view, own=(own := safe_action(view)))
        assert all(it.action in view.legal_actions and it.reason for it in advice.choices)
        assert advice.own.action == own
        assert abs(advice.own.worth) < 10**7  # and so is a number
        assert "nan" not in str(advice).split()
        assert not advice.solution or advice.choices[0].action in dict(advice.solution)


def check_retelling(game_id, rng):
    """Any decision, told as taps, leads back to the same cards and choices."""
    for view in decisions(game_id, rng, 5):
        knows, question = knowledge_of(view), question_at(view)
        if len(question.taps) > MOST_TAPS or "reshuffle" in {it.kind for it in knows.this_deal}:
            continue
        start = knows.standing_before(knows.this_deal)
        if question.stacks != [start.stacks[seat] for seat in start.order]:  # a debt was made good
            continue
        again = view_at(question)
        assert (again.legal_actions, again.pot) == (view.legal_actions, view.pot), question
        for seat, player in zip(start.order, again.players, strict=True):
            assert Counter(player.cards) == Counter(view.players[seat].cards), question
            assert player.status == view.players[seat].status, question
        assert knowledge_of(again).board == knows.board
        before = question._replace(taps=question.taps[: (at := rng.randint(0, len(question.taps)))])
        check_what_is_offered(asking.spot(before, None), question.taps[at:])


def check_what_is_offered(spot, taps):
    """A card that did turn up is among those that Ask offers, and none that it has named is."""
    assert (spot["fault"], spot["early"]) == ("", 0)
    offers = [it for it in (spot["next"], spot["surprise"]) if it and it["kind"] == "cards"]
    if taps and CARD.fullmatch(taps[0].split()[-1]) and len(taps[0].split()) == 2:
        assert taps[0] in [f"{it['place']} {card}" for it in offers for card in it["cards"]]


def check_the_solver(game_id, rng):
    """Played against itself on the referee, a strategy wins what the solver says that it does."""
    try:
        strategy = prial.solve(game_id, chips=3, within=0.05)
    except prial.PrialError as error:
        refusal = str(error)
    else:
        bot, won = strategy.bot(1), []
        for seed in range(1500):
            game = prial.new_game(game_id, players=2, chips=3, seed=seed)
            while not game.is_over:
                game.apply(game.to_act[0], bot.act(game.view(game.to_act[0])))
            won.append(game.stacks[0] - 3)
        noise = 4 * max(statistics.stdev(won), 0.1) / len(won) ** 0.5
        assert statistics.mean(won) == pytest.approx(strategy.value, abs=noise)
        return
    assert refusal.startswith(f"The solver cannot solve {described(game_id).name}.")
