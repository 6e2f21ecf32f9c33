"""Spots and whole hands to practise on. Neither holds its answer."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from prial._bots import bot
from prial._bots.easy import strongest_first
from prial._coach.advice import advise
from prial._coach.questions import Question, question_at
from prial._coach.real_table import STEPS
from prial._coach.tapping import followed, view_at
from prial._engine.choices import Setting
from prial._engine.game import Game, referee_of, start_game
from prial._engine.legal import choices_of
from prial._engine.rules import Rules
from prial._engine.shuffling import Shuffler
from prial._engine.view import View, knowledge_of
from prial._errors import PrialError
from prial._library import set_up
from prial._steps.vying import Vying
from prial._web.data import Json
from prial._web.scene.cards import wilds_in_hand
from prial._web.scene.presenter import Presenter
from prial._web.scene.prompts import prompt_for
from prial._web.study import asking

_TRIES, _DEALS = 12, 200
_TRAPS = 0.75  # the share of setting drills in which strongest-first is to be wrong
_LONGEST = 150  # actions, in a hand


def drills_of(rules: Rules) -> list[str]:
    """The kinds of decision that can be drilled."""
    return [*dict.fromkeys(step.question for step in rules.plan if step.question)]


def _chips(rules: Rules) -> int:
    return max(100, 20 * rules.least_stack)


def _dealt(rules: Rules, players: int, seed: int) -> Game:
    return start_game(set_up(rules, players, _chips(rules), None, None), Shuffler((), b"%d" % seed))


def _shown(game: Game, seat: int) -> Json:
    presenter, view = Presenter(game), game.view(seat)
    presenter.advance()
    found = {"game": presenter.about | {"you": seat}} | presenter.present(seat)
    if not view.legal_actions:
        return found
    question = asking.written(question_at(view))
    return found | {"question": question, "prompt": prompt_for(view), "wilds": wilds_in_hand(view)}


def again(question: Question) -> Json:
    view_at(question)
    return _shown(followed(question).walk.game, question.seat)


def drill(rules: Rules, players: int, kind: str, told: str = "", seed: int | None = None) -> Json:
    """On the cards that are told, or else on a spot that is worth asking about."""
    rules.check_players(players)
    if kind not in drills_of(rules):
        raise PrialError(f"{rules.name} has no such drill.")
    if told:
        question = Question(rules, [_chips(rules)] * players, 0)
        return again(asking.retold(question, told, kind if kind in STEPS else None)[0])
    rng = Random(seed)
    is_trap, found = rng.random() < _TRAPS, []
    for game, view in islice(_spots(rules, players, kind, rng), _TRIES):
        found.append((dullness := _dullness(view, is_trap, rng), game, view))
        if dullness < (len(found) - 1) / _TRIES / 2 or not dullness:
            break
    if not found:
        raise PrialError("With these house rules, that decision hardly ever comes.")
    _, game, view = min(found, key=lambda it: it[0])
    return _shown(game, view.seat or 0)


def _spots(rules: Rules, players: int, kind: str, rng: Random) -> Iterator[tuple[Game, View]]:
    """One from each deal, as bots play it."""
    for _ in range(_DEALS):
        game, met = _dealt(rules, players, rng.getrandbits(64)), list[tuple[Game, View]]()
        player, enough = bot("easy", rng.getrandbits(32)), rng.randint(1, 3 * players)
        solved = bot("hard", rng.getrandbits(32))
        while len(met) < enough and not game.is_over and referee_of(game).table.number == 1:
            view = game.view(game.to_act[0])
            if (step := knowledge_of(view).step).question == kind:
                met.append((game.copy(), view))
            game.apply(game.to_act[0], (solved if isinstance(step, Vying) else player).act(view))
        if met:
            yield met[-1] if len(met) == enough else rng.choice(met)


def _dullness(view: View, is_trap: bool, rng: Random) -> float:
    """From 0 to 1. Most hands set themselves, or are plainly out, and those teach nothing."""
    if isinstance(setting := choices_of(view.legal_actions)[0], Setting):
        plain = advise(view, own=strongest_first(setting)).own if is_trap else None
        return float(bool(plain and plain.tied))
    if isinstance(knowledge_of(view).step, Vying):
        chances = bot("hard").probabilities(view)
        is_hopeless = any(it.verb == "fold" and chance > 0.99 for it, chance in chances.items())
        return float((is_hopeless or "look" in view.legal_actions.verbs) and rng.random() < 0.85)
    *_, worse = choices = advise(view).choices
    if worse.tied or len(choices) > 2:
        return float(worse.tied)
    return min(0.9, worse.cost / view.pot)


def hand(rules: Rules, players: int, seed: int, actions: Sequence[str]) -> Json:
    """A whole hand against `hard`, after these actions by all, up to the player's next decision."""
    rules.check_players(players)
    if not rules.step_of(Vying):
        raise PrialError(f"Whole hands are for Brag's and Teen Patti's betting, not {rules.name}.")
    game, seat, hard = _dealt(rules, players, seed), seed % players, bot("hard")
    for action in actions:
        game.apply(game.to_act[0] if game.to_act else seat, action)
    made = [*actions]
    while game.to_act and game.to_act[0] != seat and len(made) < _LONGEST:
        if (view := game.view(game.to_act[0])).players[seat].status == "folded":
            break
        made.append(str(hard.act(view)))
        game.apply(game.to_act[0], made[-1])
    return _shown(game, seat) | {"actions": made}
