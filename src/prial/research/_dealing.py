"""What an environment's `reset` deals."""

import warnings
from collections.abc import Mapping
from random import Random

from prial._cards import Cards
from prial._engine.referee import Referee
from prial._engine.setup import check_packs
from prial._engine.shuffling import Shuffler
from prial._errors import PrialError, quote, unknown, whole_number
from prial.research._episode import Episode
from prial.research._frame import Frame


class Dealer:
    """Deals one episode after another. A seed fixes that one, and all that follow."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._carries_on = not frame.rules.afresh.items() <= frame.rules.values.items()
        self._seeds: Random | None = None

    def deal(self, seed: int | None, options: object, last: Episode | None) -> Episode:
        frame, packs = self._frame, () if options is None else self._packs(options)
        if seed is not None:
            seed = whole_number("The seed", seed)
            self._seeds = Random(f"{seed:x}")
        else:
            seed = self._seeds.getrandbits(128) if self._seeds else None
            if self._carries_on and last and last.referee.is_over and not packs:
                gathered = frame.rules.next_pack(last.referee.table)
                packs = (gathered,) if gathered else ()
        shuffler = Shuffler(packs, None if seed is None else b"%x" % seed)
        return Episode(frame, Referee(frame.setup).start(shuffler))

    def _packs(self, options: object) -> tuple[Cards, ...]:
        if not isinstance(options, Mapping):
            raise PrialError(f"options must be a dict, not {quote(options)}.")
        for key in options:
            if key not in ("packs", "options"):  # PettingZoo's api_test passes the second
                advice = "It takes only packs. A game's own options go to env()."
                warnings.warn(str(unknown("option of reset", key, ["packs"], advice)), stacklevel=4)
        return check_packs(self._frame.rules, options["packs"]) if "packs" in options else ()
