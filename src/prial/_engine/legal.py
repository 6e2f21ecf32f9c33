"""Everything that one seat may do now."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import lcm
from typing import Any

from prial._engine.actions import VERBS, Action
from prial._engine.choices import Amount, Choice
from prial._errors import IllegalAction, nearest
from prial._words import either


class LegalActions:
    """A seat's legal actions. It supports `in` and lazy iteration, and is false when empty."""

    __slots__ = ("_barred", "_by_verb", "_choices", "_lottery", "_own", "_step", "_tickets")
    _lottery: list[Action]

    def __init__(
        self, step: str | None, choices: Sequence[Choice], barred: Mapping[str, str] | None = None
    ) -> None:
        self._step, self._choices = step, choices
        self._by_verb: dict[str, Choice] = {}
        for choice in choices:
            self._by_verb[choice.verb] = choice
        self._barred = barred or {}  # why a verb of this game is not open now

        self._tickets = 0
        self._own: Collection[int] = ()

    def __reduce__(self) -> tuple[object, ...]:
        return LegalActions, (self._step, self._choices, self._barred)  # ids mean nothing elsewhere

    @property
    def step(self) -> str | None:
        """The kind of decision, such as "bet" or "declare". None if there is none to make."""
        return self._step

    @property
    def verbs(self) -> tuple[str, ...]:
        """The verbs that are open."""
        return tuple(self._by_verb)

    def amounts(self, verb: str) -> range:
        """The legal N of `bet N` or `raise N`. Empty if that verb is not open."""
        choice = self._by_verb.get(verb)
        return choice.amounts if isinstance(choice, Amount) else range(0)

    def cost(self, action: Action | str) -> int:
        """The chips that a legal action pays at once."""
        action = checked(self, action)
        return self._by_verb[action.verb].cost(action)

    def to_dict(self) -> dict[str, Any]:
        """The step, and a choice for each verb, ready for JSON."""
        return {"step": self._step, "choices": [choice.to_dict() for choice in self._choices]}

    def __contains__(self, action: object) -> bool:
        try:
            checked(self, action)
        except IllegalAction:
            return False
        return True

    def __iter__(self) -> Iterator[Action]:
        for choice in self._choices:
            yield from choice

    def __bool__(self) -> bool:
        return bool(self._choices)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LegalActions):
            return NotImplemented
        return self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(str(self))

    def __str__(self) -> str:
        return either(self._choices) or "nothing"

    def __repr__(self) -> str:
        return f"<LegalActions {self}>"


# What Prial's own code needs of a LegalActions, and users do not.


def choices_of(legal: LegalActions) -> Sequence[Choice]:
    return legal._choices


def choice_for(legal: LegalActions, verb: str) -> Choice:
    return legal._by_verb[verb]


def barred_verbs(legal: LegalActions) -> Collection[str]:
    """Those that the game has, but that are not open now."""
    return legal._barred.keys()


def barred_reasons(legal: LegalActions) -> Collection[str]:
    return legal._barred.values()


def for_reuse(legal: LegalActions) -> LegalActions:
    """Lists a few card-free actions once, so that drawing and checking one is a look-up."""
    if all(len(legal.amounts(verb)) <= 16 for verb in legal.verbs):
        actions = [[*choice] for choice in legal._choices]
        share = lcm(*map(len, actions))
        legal._lottery = [it for verb in actions for it in verb * (share // len(verb))]
        legal._tickets, legal._own = len(legal._lottery), frozenset(map(id, legal._lottery))
    return legal


def listed(legal: LegalActions) -> Sequence[Action]:
    """Every action, if the rules will offer these very choices again. Some may be repeated."""
    return legal._lottery if legal._tickets else ()


def checked(legal: LegalActions, action: object) -> Action:
    """The action, if it is legal. Otherwise says why not, and what is allowed."""
    if not isinstance(action, Action):
        try:
            action = Action.parse(action)  # type: ignore[arg-type]
        except IllegalAction as error:
            raise IllegalAction(f"{error}{_guess(legal, action)} Allowed: {legal}.") from None
    choice = legal._by_verb.get(action._verb)
    if choice is None:
        fault: str | None = legal._barred.get(action._verb, "that is not a choice now")
    elif (fault := choice.fault(action)) is None:
        return action
    raise IllegalAction(f"Cannot {_doing(action)}: {fault}. Allowed: {legal}.")


def _guess(legal: LegalActions, text: object) -> str:
    words = text[:60].lower().split() if isinstance(text, str) else []
    verb = nearest(words[0], legal.verbs) if words and words[0] not in VERBS else None
    return f" Did you mean {verb}?" if verb else ""


def _doing(action: Action) -> str:
    return f"say '{action}'" if action.verb in ("in", "out") else str(action)


NOTHING = LegalActions(None, ())
