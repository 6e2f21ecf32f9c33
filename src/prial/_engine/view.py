"""What one seat knows. Screens and bots get this, and never the game."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from prial._cards import Cards, read_cards
from prial._engine.actions import Action
from prial._engine.choices import choice_from_dict
from prial._engine.events import (
    Event,
    Masked,
    event_from_dict,
    event_to_dict,
    known,
    read_masked,
    write_masked,
)
from prial._engine.knowledge import Knowledge
from prial._engine.legal import LegalActions
from prial._engine.rules import rules_for
from prial._errors import PrialError, quote, whole_number
from prial._rankings.wilds import cards_spelt_out

if TYPE_CHECKING:
    from prial._engine.game import Game

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Player:
    """One seat, as the viewer sees it.

    `paid` is its chips put in during this deal, `bet` those of this poker round, and `score` its
    points or lives. In `cards`, one that the viewer has not seen is None. Everyone has seen those
    that are `face_up`.
    """

    name: str
    stack: int
    status: str
    blind: bool
    paid: int
    bet: int
    score: int
    cards: Masked
    face_up: Cards


@dataclass(frozen=True, slots=True)
class Pot:
    """A named part of the chips in the middle. `seat` is whoever covered a closed kitty."""

    name: str
    chips: int
    seat: int | None = None


@dataclass(frozen=True, repr=False)
class View:
    """All that a seat knows, and what it may do. It does not change as the game goes on.

    `seat` is the viewer, or None for a spectator. `players` has a `Player` for each seat, `pots`
    the open pot first, `piles` the other cards on the table, and `stock` counts the rest. `sealed`
    is the viewer's own answer to a choice that is still open, and `events` all that it has seen.
    """

    game: str
    options: dict[str, Any]
    revision: int
    seat: int | None
    dealer: int
    deal: int
    players: tuple[Player, ...]
    pots: tuple[Pot, ...]
    stake: int
    piles: dict[str, Masked]
    stock: int
    contest: str
    to_act: tuple[int, ...]
    sealed: Action | None
    legal_actions: LegalActions
    events: tuple[Event, ...]
    recipe: Mapping[str, Any] | None = None
    """That of a game which Prial does not ship."""

    @property
    def hand(self) -> Cards:
        """The cards that this seat holds and has seen."""
        return () if self.seat is None else known(self.players[self.seat].cards)

    @property
    def stacks(self) -> tuple[int, ...]:
        """The chips of each seat."""
        return tuple([player.stack for player in self.players])

    @property
    def pot(self) -> int:
        """All the chips in the middle."""
        return sum([pot.chips for pot in self.pots])

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return not self.to_act

    @cached_property
    def _knowledge(self) -> Knowledge:
        return Knowledge(self)

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def sample_game(self, rng: Random) -> "Game":
        """From the view alone, a `Game` that this seat cannot tell from the real one.

        Unseen cards of the current deal, and others' hidden actions, are drawn afresh.
        """
        from prial._engine.sampling.search import sample_game  # which needs this module first

        return sample_game(self, rng)

    def __hash__(self) -> int:
        return hash((self.seat, self.sealed, self.to_act, self.events))

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat}"
        hands = [[*it.cards] for it in self.players]
        held = f"hands {hands}" if self.seat is None else f"hand {[*self.hand]}"
        return f"<View of {self.game} for {who}: {held}, pot {self.pot}>"

    def _repr_html_(self) -> str:
        from prial._narration.notebook import draw  # which needs this module first

        return draw(self)

    def to_dict(self) -> dict[str, Any]:
        """Plain data, ready for JSON."""
        return without_events(self) | {"events": [*map(event_to_dict, self.events)]}

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "View":
        """The view that `to_dict` wrote, in this release or an earlier one."""
        from prial._engine.sampling.search import with_silent_events

        try:
            return with_silent_events(_view_from_dict(data))
        except PrialError:
            raise
        except KeyError as error:
            raise PrialError(
                f"This is not a whole view: it lacks {quote(error.args[0])}."
            ) from None
        except (TypeError, AttributeError, ValueError) as error:
            raise PrialError(f"This is not a view that to_dict() wrote: {error}.") from None


def knowledge_of(view: View) -> Knowledge:
    return view._knowledge


def without_events(view: View) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": view.game,
        "options": _written(view.options),
        "revision": view.revision,
        "seat": view.seat,
        "dealer": view.dealer,
        "deal": view.deal,
        "players": [_player_to_dict(player) for player in view.players],
        "pot": view.pot,
        "pots": [{"name": pot.name, "chips": pot.chips, "seat": pot.seat} for pot in view.pots],
        "stake": view.stake,
        "piles": {name: write_masked(cards) for name, cards in view.piles.items()},
        "stock": view.stock,
        "contest": view.contest,
        "to_act": list(view.to_act),
        "sealed": None if view.sealed is None else str(view.sealed),
        "legal_actions": view.legal_actions.to_dict(),
    } | ({"recipe": _written(view.recipe)} if view.recipe else {})


def _written(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Wild cards are spelt out, so that a view's dict has the code of no card but those seen."""
    written = dict(settings)
    if "wild" in written:
        written["wild"] = cards_spelt_out(written["wild"])
    if "options" in written:
        written["options"] = _written(written["options"])
    return written


def check_view(view: object) -> View:
    if not isinstance(view, View):
        raise PrialError(f"This needs a view, from game.view(seat), not {quote(view)}.")
    return view


def check_decision(view: object) -> None:
    """Refuses what a bot or the coach cannot answer."""
    if not check_view(view).legal_actions:
        raise PrialError("There is nothing for this view's seat to decide now.")


def _player_to_dict(player: Player) -> dict[str, Any]:
    return {
        "name": player.name,
        "stack": player.stack,
        "status": player.status,
        "blind": player.blind,
        "paid": player.paid,
        "bet": player.bet,
        "score": player.score,
        "cards": write_masked(player.cards),
        "face_up": write_masked(player.face_up),
    }


def _player_from_dict(data: Mapping[str, Any]) -> Player:
    stack, paid, bet, score = (_number(data, key) for key in ("stack", "paid", "bet", "score"))
    cards, face_up = read_masked(data["cards"]), read_cards(data["face_up"])
    return Player(
        data["name"], stack, data["status"], data["blind"], paid, bet, score, cards, face_up
    )


def _number(data: Mapping[str, Any], key: str, high: int | None = None) -> int:
    return whole_number(f"A view's {key}", data[key], None if high is None else 0, high)


def _view_from_dict(data: Mapping[str, Any]) -> View:
    if _number(data, "format") != FORMAT:
        raise PrialError(
            f"This view is in format {quote(data['format'])}. Upgrade Prial to read it."
        )
    rules = rules_for(data.get("recipe") or data["game"], data["options"])
    legal = data["legal_actions"]
    players = tuple(map(_player_from_dict, data["players"]))
    rules.check_players(len(players))
    events = tuple(map(event_from_dict, data["events"]))
    if not any(event.kind == "new-deal" for event in events):
        raise ValueError("its events hold no deal")
    return View(
        game=rules.id,
        options=dict(rules.values),
        revision=_number(data, "revision"),
        seat=None if data["seat"] is None else _number(data, "seat", len(players) - 1),
        dealer=_number(data, "dealer", len(players) - 1),
        deal=_number(data, "deal"),
        players=players,
        pots=tuple(Pot(pot["name"], _number(pot, "chips"), pot["seat"]) for pot in data["pots"]),
        stake=_number(data, "stake"),
        piles={name: read_masked(cards) for name, cards in data["piles"].items()},
        stock=_number(data, "stock"),
        contest=data["contest"],
        to_act=tuple(data["to_act"]),
        sealed=None if data["sealed"] is None else Action.parse(data["sealed"]),
        legal_actions=LegalActions(
            legal["step"],
            [choice_from_dict(it, rules.rankings.get("hand")) for it in legal["choices"]],
        ),
        events=events,
        recipe=rules.house_recipe,
    )
