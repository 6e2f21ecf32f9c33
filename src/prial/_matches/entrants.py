"""The bots in a match: from what each is called to a way of making it."""

import inspect
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any, NamedTuple

from prial._bots import LEVELS, bot
from prial._bots.styles import STYLES
from prial._engine.setup import check_name, listed
from prial._errors import PrialError, quote, unknown
from prial._files import shown
from prial._matches.exceptions import described
from prial._strategy import Strategy, full_name, loaded, names_a_file
from prial._words import either

Maker = Callable[[int], Any]  # from a seed to a fresh bot


class Entrant(NamedTuple):
    """A bot as it travels to a worker, which imports it for itself."""

    name: str
    factory: Callable[..., object] | None = None  # if it was not given by name
    source: str = ""  # a level, a style or module:factory
    folder: str = ""  # where its module is looked for first
    file: str = ""  # the full name of its strategy file

    def strategy(self) -> Strategy | None:
        owner = loaded(self.file) if self.file else getattr(self.factory, "__self__", None)
        return owner if isinstance(owner, Strategy) else None

    def maker(self) -> Maker:
        if isinstance(self.factory, _Ready):
            return self.factory
        if self.factory is not None:
            return _seeded(self.name, self.factory)
        if self.file:
            return loaded(self.file).bot
        if self.source in (*LEVELS, *STYLES):
            return partial(bot, self.source)
        found = _imported(self.source, self.folder)
        return _Ready(found) if is_a_bot(found) else _seeded(self.source, found)


class _Ready:
    """A bot that is made already, and so plays every seat that it has. A policy's draws afresh."""

    def __init__(self, made: Any) -> None:
        self.made = made

    def __call__(self, seed: int) -> object:
        return self.made._reseeded(seed) if hasattr(self.made, "_reseeded") else self.made

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Ready) and other.made is self.made


def is_a_bot(thing: object) -> bool:
    return not isinstance(thing, type) and hasattr(thing, "act")


def enter(bots: object, labels: object = None, what: str = "bots") -> tuple[Entrant, ...]:
    """An entrant for each seat, checked. Copies share a name, and no others do."""
    if isinstance(bots, str | bytes) or not isinstance(bots, Sequence):
        advice = " Their names go in labels." * (isinstance(bots, Mapping) and what == "bots")
        raise PrialError(
            f"{what} must be a list with one for each seat, not {quote(bots)}.{advice}"
        )
    names = [None] * len(bots) if labels is None else listed("labels", labels, len(bots))
    seated: list[Entrant] = []
    for given, label in zip(bots, names, strict=True):
        first = _entrant(given)
        first = entrant = first if label is None else first._replace(name=check_name(label))
        number = 1
        while any(other.name == entrant.name and other != entrant for other in seated):
            if label is not None:
                raise PrialError(f"Two different bots are called {quote(label)}.")
            number += 1
            entrant = first._replace(name=f"{first.name} #{number}")
        entrant.maker()
        seated.append(entrant)
    return tuple(seated)


def _entrant(given: object) -> Entrant:
    if isinstance(given, Strategy):
        return Entrant("strategy", given.bot)
    if isinstance(given, Path):
        return _from_file(str(given))
    called = getattr(given, "__name__", type(given).__name__)
    if is_a_bot(given):
        return Entrant(called, _Ready(given))
    if callable(given):
        return Entrant(called, given)
    if not isinstance(given, str):
        raise PrialError(
            f"A bot is a name, a thing with act(view) or a factory of those, not {quote(given)}."
        )
    name, known = given.strip(), (*LEVELS, *STYLES)
    if name.lower() not in known and names_a_file(name):
        return _from_file(name)
    if (":" in name or name.endswith(".py")) and name.isprintable():
        return Entrant(name, None, name, str(Path.cwd()))
    if name.lower() not in known:
        raise unknown(
            "bot", name, known, f"Choose {either([*known, 'module:factory', 'a strategy file'])}."
        )
    return Entrant(name.lower(), None, name.lower())


def labelled(typed: str) -> tuple[str | None, str]:
    """The two parts of LABEL=BOT, as it is given to a command. The label may be left out."""
    label, equals, name = typed.partition("=")
    is_labelled = label and equals and not os.path.isfile(typed)  # noqa: PTH113  (never raises)
    return (label.strip(), name) if is_labelled else (None, typed)


def strategy_among(names: Sequence[str]) -> Strategy | None:
    files = [it.strip() for it in names if it.strip().lower() not in (*LEVELS, *STYLES)]
    return next((loaded(full_name(it)) for it in files if names_a_file(it)), None)


def _from_file(name: str) -> Entrant:
    return Entrant(shown(Path(name)), file=full_name(name))


def _imported(name: str, folder: str) -> object:
    module, _, path = name.partition(":")
    if not module or not path or module.endswith(".py") or {"/", "\\"} & {*module}:
        raise PrialError(
            f"Name your own bot as module:factory, such as mybot:make for make() in mybot.py,"
            f" not {quote(name)}."
        )
    try:
        if module not in sys.modules:
            _import_from(folder, module)
        return reduce(getattr, path.split("."), import_module(module))
    except (Exception, SystemExit) as error:
        raise PrialError(f"Cannot load the bot {quote(name)}: {described(error)}.") from error


def _import_from(folder: str, module: str) -> None:
    invalidate_caches()
    sys.path.insert(0, folder)
    try:
        import_module(module)
    finally:
        sys.path.remove(folder)
    if folder not in sys.path:  # the bot may import more later, but must hide nothing of ours
        sys.path.append(folder)


def _seeded(name: str, factory: object) -> Maker:
    if not callable(factory):
        raise PrialError(f"The bot {quote(name)} must be a function or class that makes a bot.")
    try:
        signature = inspect.signature(factory)
    except (TypeError, ValueError):  # compiled code may not say
        return lambda seed: factory()
    if _takes(signature, seed=0):
        return lambda seed: factory(seed=seed)
    if _takes(signature):
        return lambda seed: factory()
    advice = " Make a policy into a bot with its environment's as_bot." * _takes(signature, {})
    raise PrialError(
        f"The factory {quote(name)} must need no arguments, or only one named seed.{advice}"
    )


def _takes(signature: inspect.Signature, *arguments: object, **keywords: object) -> bool:
    try:
        signature.bind(*arguments, **keywords)
    except TypeError:
        return False
    return True
