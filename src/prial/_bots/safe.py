"""What is done for a player who does not answer."""

from random import Random

from prial._bots.easy import KNOWN, Easy
from prial._engine.actions import Action
from prial._engine.view import View, knowledge_of


def safe_action(view: View) -> Action:
    """Never pays a chip. Where cards must be chosen, it chooses as the easy bot would."""
    legal, step = view.legal_actions, knowledge_of(view).step
    for verb in step.safe:
        if verb in legal and not legal.cost(verb):
            return Action(verb)
    return Easy(Random(0)).act(view) if isinstance(step, KNOWN) else min(legal, key=legal.cost)
