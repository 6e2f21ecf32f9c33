"""`advise`. The analysis, and so NumPy, is loaded only when it is called."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from prial._engine.actions import Action
from prial._engine.legal import checked
from prial._engine.view import View, check_decision, knowledge_of
from prial._html import drawing, table, tag
from prial._odds import generator
from prial._steps.drawing import Draw
from prial._steps.vying import Vying
from prial._words import mix_in_words, spelt

if TYPE_CHECKING:
    from prial._analysis.spot import Read, Verdict, Worth

FEW, EFFORT = 4, 6
UNITS = {
    "chips": "chips won or lost from here on",
    "pot share": "your share of the pot",
    "sweep": "your chance of taking the pot in this deal",
    "points": "points marked in this deal",
    "game": "your chance of winning the game",
    "lives": "lives lost in this deal",
}


@dataclass(frozen=True)
class Suggestion:
    """One choice. `cost` is how much less it is worth than the best."""

    action: Action
    worth: float
    cost: float
    tied: bool
    reason: str
    chances: tuple[float, ...]


@dataclass(frozen=True)
class Advice:
    """The best few choices, best first. str() gives them as text."""

    choices: tuple[Suggestion, ...]
    own: Suggestion | None
    unit: str
    assumption: str
    solution: tuple[tuple[Action, float], ...] = ()
    words: tuple[tuple[str, str], ...] = ()  # verbs that this game calls something else
    reads: tuple[tuple[int, str], ...] = ()  # what each rival probably holds, by seat

    @property
    def is_tie(self) -> bool:
        """Whether the best two choices are too close to call."""
        return len(self.choices) > 1 and self.choices[1].tied

    def __str__(self) -> str:
        rows = [
            f"{said(self, it.action)}: {amount(it.worth, self.unit)} ({it.reason})"
            for it in self.choices
        ]
        return "\n".join([*rows, *closing_words(self)])

    def _repr_html_(self) -> str:
        rows = [
            (said(self, it.action), amount(it.worth, self.unit), it.reason) for it in self.choices
        ]
        words = [tag("div", line) for line in closing_words(self)]
        return drawing("Advice", table(("Choice", "Worth", "Why"), rows, "<><"), *words)


def said(advice: Advice, action: Action) -> str:
    """In the game's own words, which can be typed as well."""
    return str(action).replace(action.verb, dict(advice.words).get(action.verb, action.verb), 1)


def amount(worth: float, unit: str, sign: str = "+") -> str:
    if unit in ("pot share", "sweep", "game"):
        return f"{worth:.1%}"
    return f"{worth:{sign if unit == 'chips' else ''}z,.2f}"


def closing_words(advice: Advice) -> list[str]:
    words = []
    if advice.is_tie:
        tied, mixed = [it.action for it in advice.choices if it.tied], dict(advice.solution)
        why = "are in the solution's mix" if {*tied} <= {*mixed} else "are too close to call"
        words.append(f"The first {spelt(len(tied))} {why}, so none of them is a mistake.")
    if own := advice.own:
        worth, cost = amount(own.worth, advice.unit), amount(own.cost, advice.unit, "")
        verdict = "as good as any" if own.tied else f"which is {cost} less than the best"
        words.append(
            f"Your choice, {said(advice, own.action)}, is worth {worth}, {verdict} ({own.reason})."
        )
    words += [*solution_words(advice), *(read for _, read in advice.reads)]
    return [*words, f"Worth is {UNITS[advice.unit]}. {advice.assumption}"]


def solution_words(advice: Advice) -> list[str]:
    if not advice.solution:
        return []
    actions, chances = zip(*advice.solution, strict=True)
    mix = mix_in_words([said(advice, it) for it in actions], chances)
    return [f"Against the best play, the solver's answer here is: {mix}."]


def advise(view: View, *, own: Action | str | None = None, seed: int | None = 0) -> Advice:
    """How to play the view's decision, judged only on what its seat knows.

    `own` is a choice of the player's to compare with the best.
    """
    check_decision(view)
    chosen = None if own is None else checked(view.legal_actions, own)
    verdict = verdict_on(view, chosen, seed, EFFORT)
    few = [suggestion(verdict, worth.action) for worth in _best_few(verdict)]
    few.sort(key=lambda it: not it.tied)
    solution = sorted([it for it in (verdict.mix or {}).items() if it[1]], key=lambda it: -it[1])
    return Advice(
        tuple(few),
        suggestion(verdict, chosen) if chosen else None,
        verdict.unit,
        verdict.assumption,
        tuple(solution),
        own_words(view),
        tuple([(seat, _read(view, seat, it)) for seat, it in verdict.reads().items()]),
    )


def verdict_on(view: View, own: Action | None, seed: int | None, effort: float) -> "Verdict":
    from prial._analysis.spot import Skill, Spot
    from prial._analysis.weighing import weigh
    from prial._solver.book.advising import weigh_booked
    from prial._solver.consulting import weigh_vying

    spot = Spot(view, generator(seed), Skill(effort, blocking=False, coaching=True), own)
    if isinstance(spot.known.step, Vying):
        return weigh_vying(view, own)
    return weigh_booked(spot) or weigh(spot)


def own_words(view: View) -> tuple[tuple[str, str], ...]:
    step, blind = knowledge_of(view).step, view.players[view.seat or 0].blind
    labels = {verb: step.verb_for(verb, blind).label.lower() for verb in view.legal_actions.verbs}
    return tuple([it for it in labels.items() if it[1] not in ("", it[0])])


def _read(view: View, seat: int, read: "Read") -> str:
    knows = knowledge_of(view)
    steps = knows.step, *knows.position.to_come
    is_unmade = any(knows.to_be_dealt) or any(isinstance(step, Draw) for step in steps)
    name, beats = view.players[seat].name, f"beats you {read.ahead:.0%} of the time"
    if not read.typical:
        return f"{name} may hold anything, and {beats}."
    return f"{name} {beats}. A typical hand{' by the end' * is_unmade}: {read.typical}."


def _best_few(verdict: "Verdict") -> list["Worth"]:
    """The best of each verb comes before a second size of bet, or a second choice of cards."""
    worths = [*{worth.action: worth for worth in verdict.worths}.values()]
    firsts = {worth.action.verb: worth for worth in reversed(worths)}
    few = sorted(worths, key=lambda worth: worth is not firsts[worth.action.verb])[:FEW]
    return [worth for worth in worths if any(worth is it for it in few)]


def suggestion(verdict: "Verdict", action: Action) -> Suggestion:
    best, worth = verdict.worths[0], next(it for it in verdict.worths if it.action == action)
    # Choices meet the same imagined deals, so the noise that matters is that of their difference.
    gaps = best.outcomes - worth.outcomes
    cost, noise = max(0.0, best.mean - worth.mean), 2 * float(gaps.std()) / gaps.size**0.5
    cost *= not worth.sound
    tied = cost <= max(noise, verdict.tolerance)
    return Suggestion(worth.action, worth.mean, cost, tied, worth.reason, worth.chances)
