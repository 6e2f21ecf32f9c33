"""Refuses a recipe that cannot be dealt, and says what would do."""

from prial._rankings.boards import CROSS
from prial._recipes.language import (
    CHOOSING,
    DEALS,
    LAST,
    MOST_OWN,
    MOST_SHARED,
    VYING,
    Line,
    Outline,
    RecipeError,
)
from prial._words import cards, count, spelt


def check_outline(outline: Outline) -> None:
    if outline.lines[0].word not in DEALS:
        raise outline.lines[0].refusal("the first step must deal, with 'down', 'up' or 'blind'.")
    _check_contest(outline)
    _check_company(outline)
    _check_counts(outline)
    _check_wins(outline)
    if outline.bust and not outline.having("cut"):
        raise RecipeError("The field bust needs a cut card: add the step 'cut 1'.", "bust")
    if outline.most_players < 2:
        raise RecipeError(
            f"These steps deal {cards(outline.total(*DEALS))} each, and with all else that they"
            " need, the pack cannot serve two players. Deal, share, cut or draw fewer.",
            "steps",
        )


def _check_contest(outline: Outline) -> None:
    contests = outline.having("bet", *VYING, "in-or-out")
    for line in contests[1:]:
        if line.word != "bet" or contests[0].word != "bet":
            raise line.refusal(
                f"it cannot go with step {contests[0].at + 1}, '{contests[0]}'. A game has betting"
                " rounds, or just one of 'vie', 'chaal' and 'in-or-out'."
            )
    for line in outline.having(*LAST):
        if line is not outline.lines[-1]:
            raise line.refusal("it settles the game, so it must be the last step.")


def _check_company(outline: Outline) -> None:
    """Steps that need, or cannot go with, certain others."""
    for blind in outline.having("blind"):
        if not outline.having(*VYING):
            raise blind.refusal(
                "blind play needs 'vie' or 'chaal' as the last step. Or use 'down'."
            )
        for line in outline.having("down", *CHOOSING):
            raise line.refusal(
                "it cannot go with 'blind', since players have not seen their cards. Deal them all"
                " blind and drop this step, or deal them all face down."
            )
        if outline.extra:
            raise RecipeError("The field extra cannot go with 'blind'. Use 'down'.", "extra")
    for draw in outline.having("draw"):
        for line in outline.having("up", "roll"):
            raise draw.refusal(
                f"a draw cannot go with face-up cards, as in step {line.at + 1}, '{line}'. Remove"
                " one or the other."
            )
    if outline.extra and not outline.having("up"):
        raise RecipeError(
            "The field extra needs face-up cards: add a step such as 'up 1'.", "extra"
        )


def _check_counts(outline: Outline) -> None:
    own = down = shared = 0
    for line in outline.lines:
        word, number = line.word, line.number
        if word in CHOOSING and number > down:
            most = f"Name at most {spelt(down)}, or deal" if down else "Deal"
            raise line.refusal(
                f"by then each player has {cards(down, 'face-down')}. {most} more face down first."
            )
        own += number * ((word in DEALS) - (word == "discard"))
        down += number * ((word in ("down", "blind")) - (word in ("discard", "roll")))
        shared += number * (word == "shared")
        if not own:
            raise line.refusal("it leaves the players no cards. Discard fewer, or deal more first.")
        if own > MOST_OWN:
            raise line.refusal(f"it gives each player {own:,} cards, and {MOST_OWN} is the most.")
        if shared > MOST_SHARED:
            raise line.refusal(f"it makes {shared:,} shared cards, and {MOST_SHARED} is the most.")
        if word == "in-or-out":
            _check_hand(outline, own, shared, line)
    _check_hand(outline, own, shared, None)


def _check_hand(outline: Outline, own: int, shared: int, at: Line | None) -> None:
    """Whether those cards can make a hand, at a step or at the end."""
    uses, size, field = outline.uses, outline.size, "uses"
    have = f"{count(own, 'own card')} and {shared} shared"
    if isinstance(uses, int) and uses > size:
        raise RecipeError(f"The field uses must be from 1 to {size}, the size of a hand.", field)
    if isinstance(uses, int) and (own < uses or shared < size - uses):
        why = f"uses = {uses} needs {count(uses, 'own card')} and {size - uses} shared"
    elif uses == CROSS and shared != 5:
        why = 'uses = "cross" needs exactly 5 shared cards'
    elif outline.hands != "poker" and own + shared < size:
        why, field = f'hands = "{outline.hands}" needs 3 cards', "hands"
    else:
        return
    if at:
        raise at.refusal(f"{why}, and by then there are {have}. Move it later, or deal more.")
    raise RecipeError(f"The field {why}, and the steps leave {have}.", field)


def _check_wins(outline: Outline) -> None:
    wins, low = f'The field wins = "{outline.wins}"', 'The field low = "eight-or-better"'
    if outline.hands == "999" and outline.wins != "high":
        raise RecipeError(f'{wins} cannot go with hands = "999", where high wins.', "wins")
    if outline.splits:
        others = [f"the step '{line}'" for line in outline.having(*VYING, "in-or-out")]
        others += [f'hands = "{outline.hands}"'] * (outline.hands != "poker")
        if others := others + ["the field bust"] * outline.bust:
            raise RecipeError(
                f"{wins} splits the pot, which cannot go with {others[0]}. A split pot needs poker"
                " hands, no bust card, and betting rounds or no contest.",
                "wins",
            )
    if outline.low == "eight-or-better" and outline.wins != "high-low":
        raise RecipeError(f'{low} needs wins = "high-low".', "low")
    for line in outline.having("declare"):
        if outline.wins != "high-low":
            raise line.refusal('it needs wins = "high-low".')
        if outline.low == "eight-or-better":
            raise RecipeError(f"{low} cannot go with 'declare'. Choose another low.", "low")
