"""Which games the solver's model is true of. It goes by their steps, and refuses any doubt."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from prial._engine.rules import Rules, all_games, rules_for
from prial._engine.step import Step
from prial._errors import PrialError
from prial._solver.hands import Classes, classes_of, like_suits
from prial._solver.vying.bands import has_own_wilds
from prial._steps.ante import Ante
from prial._steps.betting import Bet
from prial._steps.blinds import Blinds
from prial._steps.chaal import Chaal
from prial._steps.dealing import Blind, Down, Outward
from prial._steps.discarding import Discard
from prial._steps.matching import Ghost, Match
from prial._steps.showdown import Showdown, splits_high_low
from prial._steps.tiebreak import DiscardBreaksTies
from prial._steps.vie import Vie
from prial._steps.vying import Vying
from prial._steps.wagering import Wagering
from prial._words import all_of


def _dealing(rules: Rules) -> tuple[Ante, Step, list[type[Step]]] | None:
    """The ante, the deal and the kinds of step that follow, if the game starts in the usual way.

    A step's subclass may play in any way, so only the very classes that are known will do.
    """
    plan = [step for step in rules.plan if type(step) is not Blinds]
    if len(plan) < 3 or type(rules).play is not Rules.play or not rules.rankings:
        return None
    ante, deal, *rest = plan
    if type(ante) is not Ante or ante.by != "all" or 2 not in rules.players:
        return None
    return ante, deal, [*map(type, rest)]


@lru_cache(maxsize=64)
def decisive_step(rules: Rules) -> Match | Wagering | None:
    """The step at which players decide, if hands are small and dealt whole, and never change."""
    if not (dealing := _dealing(rules)):
        return None
    ante, deal, kinds = dealing
    dealt, has_blinds = type(deal), rules.step_of(Blinds)
    if deal.dealt > min(3, rules.ranking.size):
        return None
    # Wild cards that tell suits apart leave many more classes of hand, and only Guts has room.
    if len(like_suits(rules.ranking)) > 1 and (deal.dealt > 2 or Match not in kinds):
        return None
    if dealt in (Down, Outward) and kinds[-1] is Showdown and {*kinds[:-1]} == {Bet}:
        return None if splits_high_low(rules) else rules.step_of(Bet)
    if has_blinds:
        return None
    if dealt in (Down, Blind) and kinds in ([Vie], [Chaal]):
        return rules.step_of(Vying)
    if dealt is Down and kinds in ([Match], [Ghost, Match]) and ante.once:
        match = rules.step_of(Match)
        return match if match and match.ante == ante.ante else None
    return None


@lru_cache(maxsize=64)
def vying_step(rules: Rules) -> Vying | None:
    """The betting, if it is Brag's or Teen Patti's, on three cards or the best three of more."""
    if isinstance(step := decisive_step(rules), Vying):
        return step
    if not (dealing := _dealing(rules)) or rules.step_of(Blinds) or rules.ranking.size != 3:
        return None
    _, deal, (*discards, last) = dealing
    # No two hands tie in the banded model, so it does not matter how a tie is broken.
    if type(deal) not in (Down, Blind) or last not in (Vie, DiscardBreaksTies, Chaal):
        return None
    step = rules.step_of(Vying)
    assert step
    if discards and (discards != [Discard] or step.hand_size != 3):
        return None
    # Where wild cards are personal, more than three cards may not be worth their best three.
    shows_more = deal.dealt > 3 and (step.starts_blind or not discards)
    return None if shows_more and has_own_wilds(rules.ranking) else step


def classes_in(rules: Rules, as_seen: bool = False) -> Classes:
    """Of the hands in a game that can be solved. `as_seen` orders them as their viewer would."""
    return classes_of(rules.ranking, rules.pack, as_seen and is_outward(rules), hand_size(rules))


def hand_size(rules: Rules) -> int:
    """A poker hand may have fewer than five cards."""
    return min(rules.ranking.size, sum(max(0, step.dealt) for step in rules.plan))


def match_of(rules: Rules) -> Match | None:
    """The game's one decision, if that is to say in or out."""
    step = decisive_step(rules)
    return step if isinstance(step, Match) else None


def is_outward(rules: Rules) -> bool:
    return rules.step_of(Outward) is not None


def _each_undone(rules: Rules) -> Iterator[tuple[str, Rules]]:
    """Each option that is not the default, and the game without it."""
    for name, value in rules.values.items():
        if value != (default := rules.options[name].default):
            with suppress(PrialError):  # the other options need it
                rest = rules_for(rules.reference(), {**rules.values, name: default})
                yield f"{name}={str(value).lower() if isinstance(value, bool) else value}", rest


def check_solvable(rules: Rules, players: int, or_simplified: bool = False) -> None:
    def step_of(game: Rules) -> Match | Wagering | None:
        return decisive_step(game) or (vying_step(game) if or_simplified else None)

    if (step := step_of(rules)) is None:
        written = [game for game, kind in all_games().items() if not kind.recipe]
        games = all_of(game for game in written if step_of(rules_for(game, {})))
        causes = [option for option, rest in _each_undone(rules) if step_of(rest)]
        options = f" with {all_of(causes)}" if causes else ""
        exactly = " exactly" if vying_step(rules) else ""
        raise PrialError(
            f"The solver cannot solve {rules.name}{options}{exactly}. It solves {games}, and"
            " recipes that are dealt and played like them."
        )
    if not isinstance(step, Match):
        if players != 2:
            raise PrialError(f"The solver solves {rules.name} for 2 players, not {players}.")
    elif not step.together:
        raise PrialError(f"The solver needs declare=together, not declare={step.declare}.")
    elif step.all_out == "hold":
        raise PrialError("The solver needs all_out=weenie or all_out=redeal, not all_out=hold.")
