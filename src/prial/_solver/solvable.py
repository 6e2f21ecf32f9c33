"""Which games the solver's model is true of. It goes by their steps, and refuses any doubt."""

from functools import lru_cache
from itertools import product

from prial._engine.rules import Rules, all_games, rules_for
from prial._errors import PrialError
from prial._steps.ante import Ante
from prial._steps.betting import Bet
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


@lru_cache(maxsize=64)
def decisive_step(rules: Rules) -> Match | Wagering | None:
    """The step at which players decide, if hands are small and dealt whole, and never change.

    A step's subclass may play in any way, so only the very classes that are known will do.
    """
    if len(rules.plan) < 3 or type(rules).play is not Rules.play:
        return None
    ante, deal, *rest = rules.plan
    if type(ante) is not Ante or ante.by != "all" or 2 not in rules.players:
        return None
    if not rules.rankings or not deal.dealt == rules.ranking.size <= 3:
        return None
    dealt, kinds = type(deal), [*map(type, rest)]
    if dealt in (Down, Blind) and kinds in ([Vie], [Chaal]):
        return rules.step_of(Wagering)
    if dealt in (Down, Outward) and kinds[-1] is Showdown and {*kinds[:-1]} == {Bet}:
        return None if splits_high_low(rules) else rules.step_of(Bet)
    if dealt is Down and kinds in ([Match], [Ghost, Match]) and ante.once:
        match = rules.step_of(Match)
        return match if match and match.ante == ante.ante else None
    return None


def vying_step(rules: Rules) -> Vying | None:
    """The betting, if it is Brag's or Teen Patti's, on three cards or the best three of more."""
    if isinstance(step := decisive_step(rules), Vying):
        return step
    # No two hands tie in the banded model, so it does not matter how a tie is broken.
    shapes = product((Down, Blind), (Vie, DiscardBreaksTies))
    if [*map(type, rules.plan)] not in [[Ante, deal, Discard, vie] for deal, vie in shapes]:
        return None
    ante, deal, discard, _ = rules.plan
    assert isinstance(ante, Ante)
    if type(rules).play is not Rules.play or ante.by != "all" or 2 not in rules.players:
        return None
    return rules.step_of(Vie) if deal.dealt + discard.dealt == rules.ranking.size == 3 else None


def match_of(rules: Rules) -> Match | None:
    """The game's one decision, if that is to say in or out."""
    step = decisive_step(rules)
    return step if isinstance(step, Match) else None


def is_outward(rules: Rules) -> bool:
    return rules.step_of(Outward) is not None


def check_solvable(rules: Rules, players: int, or_simplified: bool = False) -> None:
    def step_of(game: Rules) -> Match | Wagering | None:
        return decisive_step(game) or (vying_step(game) if or_simplified else None)

    if (step := step_of(rules)) is None:
        games = [game for game in all_games() if step_of(rules_for(game, {}))]
        exactly = " exactly" if vying_step(rules) else ""
        raise PrialError(
            f"The solver cannot solve {rules.name}{exactly}. It solves {all_of(games)}."
        )
    if not isinstance(step, Match):
        if players != 2:
            raise PrialError(f"The solver solves {rules.name} for 2 players, not {players}.")
    elif not step.together:
        raise PrialError(f"The solver needs declare=together, not declare={step.declare}.")
    elif step.all_out == "hold":
        raise PrialError("The solver needs all_out=weenie or all_out=redeal, not all_out=hold.")
