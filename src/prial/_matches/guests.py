"""Someone's own bot at a table of people, where play must go on whatever it does."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from prial._bots import bot
from prial._engine.actions import Action
from prial._engine.legal import checked
from prial._engine.view import View
from prial._errors import IllegalAction, PrialError
from prial._matches.entrants import Entrant
from prial._matches.exceptions import described
from prial._strategy import FALLBACK


class Guest:
    """Each decision that it fails is complained of, and taken by Prial's own bot."""

    def __init__(self, entrant: Entrant, seed: int, complain: Callable[[str], object]) -> None:
        self._entrant, self._seed, self._complain = entrant, seed, complain

    @cached_property
    def _own(self) -> Any:
        return self._entrant.maker()(self._seed % 2**32)  # which any generator takes

    @cached_property
    def _fallback(self) -> Any:
        return bot(FALLBACK, self._seed)

    def act(self, view: View) -> Action:
        try:
            return checked(view.legal_actions, self._own.act(view))
        except IllegalAction as error:
            fault = f"played illegally. {error}"
        except PrialError as error:
            fault = f"cannot play. {error}"
        except (Exception, SystemExit) as error:
            fault = f"raised {described(error)}."
        self._complain(f"The bot {self._entrant.name} {fault} There it plays as {FALLBACK}.")
        action: Action = self._fallback.act(view)
        return action
