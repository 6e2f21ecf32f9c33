"""The solution of Brag's betting, a decision at a time: what to do with which hand."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import groupby
from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Floats
from prial._analysis.keys import as_cards
from prial._cards import PIPS, rank_name, rank_plural
from prial._engine.actions import Action
from prial._engine.game import Game, referee_of, start_game
from prial._engine.rules import Rules
from prial._engine.shuffling import Shuffler
from prial._engine.view import View
from prial._errors import IllegalAction, PrialError, quote
from prial._library import set_up
from prial._rankings.brag import HIGH_CARD, PAIR, PRIAL, Brag
from prial._solver.consulting import play_by_band
from prial._solver.vying.bands import SHARES, in_order, spread_among
from prial._solver.vying.chapters import CHIPS
from prial._web.data import Json
from prial._web.study.coaching import in_words
from prial._words import capital, mix_in_words

GAMES = "three-card-brag", "teen-patti"
_RUNS, _IN_THE_GUIDE = 4, 12
_SELDOM = 0.02  # hands that come this way less often are left out of the words


class _Cell(NamedTuple):
    """The hands of one kind that are led by one rank."""

    kind: int
    rank: int
    name: str
    bands: Floats  # the share of all hands that are in this cell and each band


@lru_cache(maxsize=2)
def _cells(rules: Rules) -> list[_Cell]:
    """From the strongest."""
    ranking, found = rules.ranking, dict[tuple[int, int], Floats]()
    assert isinstance(ranking, Brag)
    hands, ordered = in_order(ranking, rules.pack, 3)
    values, firsts, counts = np.unique(ordered, return_index=True, return_counts=True)
    spreads = spread_among(ordered, values) * counts[:, None] / len(ordered)
    for hand, bands in zip(map(as_cards, hands[firsts].tolist()), spreads, strict=True):
        ranks = Counter(PIPS[card] for card in hand)
        key = ranking.score(hand)[0], max(ranks, key=lambda it: (ranks[it], it))
        found[key] = found.pop(key, 0) + bands
    return [_Cell(*key, _name(ranking, *key), bands) for key, bands in reversed(found.items())]


def _name(ranking: Brag, kind: int, rank: int) -> str:
    if kind in (PAIR, PRIAL):
        return f"{ranking.names[kind]} of {rank_plural(rank)}"
    return (
        f"{rank_name(rank)} high"
        if kind == HIGH_CARD
        else f"{rank_name(rank)}-high {ranking.names[kind]}"
    )


def _who(seat: int, players: int) -> str:
    return {0: "Eldest", players - 1: "Dealer"}.get(seat, f"p{seat + 1}")


def _after(rules: Rules, players: int, line: Sequence[str]) -> tuple[Game, list[Json]]:
    if rules.id not in GAMES:
        raise PrialError("The solution can be explored for Three-card Brag and Teen Patti.")
    game, told = start_game(set_up(rules, players, CHIPS, None, None), Shuffler((), b"")), []
    for number, text in enumerate(line, 1):
        view = game.view(seat := game.to_act[0] if game.to_act else 0)
        try:
            game.apply(seat, text)
        except IllegalAction as error:
            raise IllegalAction(f"Action {number}, {quote(text)}: {error}") from None
        words = in_words(view, Action.parse(text))["words"]
        told.append({"who": _who(seat, players), "words": words})
    return game, told


def _on_offer(view: View) -> list[Action]:
    legal, found = view.legal_actions, []
    for verb in legal.verbs:
        amounts = legal.amounts(verb)
        found += [Action(verb, it) for it in (*amounts[:1], *amounts[-1:])] or [Action(verb)]
    return found


def point(rules: Rules, players: int, line: Sequence[str]) -> Json:
    game, told = _after(rules, players, line)
    if game.is_over or any(it.verb == "accept" for _, it, _ in referee_of(game).moves):
        why = "That ends the game." if game.is_over else "The cards decide who goes on from here."
        return {"line": told, "over": why}
    view = game.view(seat := game.to_act[0])
    by_action, held = play_by_band(view)
    verbs = view.legal_actions.verbs
    actions = [*{*by_action, *_on_offer(view)}]
    actions.sort(key=lambda it: (verbs.index(it.verb), it.amount))
    chances = np.array([by_action.get(it, np.zeros(len(SHARES))) for it in actions])
    choices: list[Json] = [
        in_words(view, action) | {"verb": action.verb, "chance": float(chance)}
        for action, chance in zip(actions, chances @ held, strict=True)
    ]
    is_blind, words = view.players[seat].blind, [it["words"].lower() for it in choices]
    title = f"{_who(seat, players)}, {'blind' if is_blind else 'seen'}"
    found: Json = {"line": told, "title": title, "choices": choices}
    found["pot"] = f"{capital(rules.pot_name)} {view.pot:,}"
    if is_blind:
        return found | {"rules": [["Any cards", mix_in_words(words, chances @ held)]]}
    cells, arriving = _cells(rules), held / SHARES / (held / SHARES).max()
    weights = np.array([cell.bands * (arriving + 1e-9) for cell in cells])
    taken, shares = weights @ chances.T, weights.sum(axis=1)
    coming = shares / [cell.bands.sum() for cell in cells]
    assert isinstance(rules.ranking, Brag)
    found["kinds"] = [*map(capital, rules.ranking.names)]
    found["cells"] = [
        {"kind": it.kind, "rank": it.rank, "name": capital(it.name), "comes": float(comes)}
        | {"mix": (mix / mix.sum()).round(3).tolist()}
        for it, comes, mix in zip(cells, coming, taken, strict=True)
    ]
    usual = coming > _SELDOM
    names = [cell.name for cell, is_usual in zip(cells, usual, strict=True) if is_usual]
    return found | {"rules": _in_runs(names, taken[usual], words)}


def _in_runs(names: list[str], taken: Floats, words: list[str]) -> list[list[str]]:
    """A few runs of hands that mostly do the same, each with its mix."""
    mostly, weights = taken.argmax(axis=1), taken.sum(axis=1) ** 0.5
    while True:
        runs = [[*run] for _, run in groupby(range(len(names)), mostly.__getitem__)]
        if len(runs) <= _RUNS:
            break
        least = min(range(len(runs)), key=lambda at: weights[runs[at]].sum())
        mostly[runs[least]] = mostly[runs[least - 1 if least else 1][0]]
    found = []
    for run in runs:
        first, last = names[run[0]], names[run[-1]]
        hands = first if first == last else f"{first} to {last}"
        if run is runs[0] or run is runs[-1]:
            hands = f"{last} or better" if run is runs[0] else f"{first} or worse"
        mix = taken[run].sum(axis=0) / taken[run].sum()
        found.append([capital(hands) if len(runs) > 1 else "Any hand", mix_in_words(words, mix)])
    return found


def guide(rules: Rules, players: int) -> Json:
    """The decisions that come most often, in the order of play."""
    waiting, found = [(-1.0, list[str]())], list[tuple[list[str], Json]]()
    while waiting and len(found) < _IN_THE_GUIDE:
        chance, line = heappop(waiting)
        if "over" not in (met := point(rules, players, line)):
            found.append((line, met))
            for choice in met["choices"]:
                heappush(waiting, (chance * choice["chance"], [*line, choice["action"]]))
    return {"points": [met for _, met in sorted(found, key=lambda it: it[0])]}
