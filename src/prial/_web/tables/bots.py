"""The bots that a server's tables may seat: the levels, and any that it was started with.

A visitor gives only a label, which is looked up here. So no request can name code to load.
"""

import logging
import os
import secrets
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from prial._bots import LEVELS, bot
from prial._engine.view import View
from prial._errors import PrialError, quote
from prial._evening.hosted.seating import tidy_name
from prial._matches.entrants import Entrant, enter, labelled
from prial._matches.guests import Guest
from prial._strategy import FALLBACK
from prial._web.data import Json
from prial._web.tables.workers import Workers

log = logging.getLogger("prial")


class Bots(Workers):
    """`own` has each as it was typed: [LABEL=]BOT."""

    def __init__(self, own: Iterable[str]) -> None:
        super().__init__(max(1, min(4, (os.cpu_count() or 2) - 1)), niceness=1, patience=20)
        self._own: dict[str, Entrant] = {}
        for entrant in map(_entered, own):
            if entrant.name in (*LEVELS, *self._own):
                raise PrialError(
                    f"There is a bot called {quote(entrant.name)} already. Give this one another"
                    " label, as in --bot mine=mybot:make."
                )
            self._own[entrant.name] = entrant
        self.labels = (*LEVELS, *self._own)

    async def think(self, label: str | None, view: Json) -> str:
        """A seat may have outlived the server that had its bot."""
        level = label if label in LEVELS else FALLBACK
        return await self.run(_think, self._own.get(label or "", level), view)


def _entered(typed: str) -> Entrant:
    """Players see the label, so by default it holds no path."""
    label, name = labelled(typed)
    (entrant,) = enter([name])
    usual = Path(name).stem if entrant.file else entrant.source.rpartition(":")[2]
    return entrant._replace(name=tidy_name(usual if label is None else label).lower())


def _think(who: Entrant | str, view: Json) -> str:
    player = bot(who) if isinstance(who, str) else Guest(who, secrets.randbits(32), _complain)
    return str(player.act(View.from_dict(view)))


@lru_cache(maxsize=64)
def _complain(fault: str) -> None:
    log.error("%s", fault)
