"""The `prial games`, `rules` and `rank` commands."""

from typing import Annotated, Any

import typer
from rich.text import Text

from prial._cards import Cards, high_first, read_cards
from prial._catalogue import DAGGER, GameInfo, game_data, option_values, rules_data, written
from prial._cli.finding import matching, print_games, spelt_like
from prial._cli.flags import (
    Cut,
    GameFlag,
    GameOrBrag,
    GameWords,
    Json,
    Settings,
    Shared,
    one_game,
    own_cards,
)
from prial._cli.naming import read_rules
from prial._cli.screen import Screen
from prial._engine.rules import Rules, all_games
from prial._errors import PrialError, quote
from prial._library import check_board, check_hand
from prial._narration.hands import made_of, second_contest
from prial._rankings.base import Board
from prial._rankings.wilds import cards_spelt_out
from prial._words import count


def list_games(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORDS]", help="Only those that these describe."),
    ] = None,
    players: Annotated[
        int | None, typer.Option("--players", "-p", metavar="N", help="Only those for so many.")
    ] = None,
    json: Json = False,
) -> None:
    """List the games, or search them."""
    screen, wanted = Screen(), " ".join(words or ())
    every = [*all_games().values()]
    found = matching(every, wanted) or spelt_like(every, wanted)
    games = [it for it in found if players in (None, *it.players)]
    if json:
        screen.json([game_data(GameInfo(game)) for game in games])
    elif games:
        print_games(screen, games)
        screen.say()
        screen.say(
            f"The numbers are players. Try 'prial rules {games[0].id}' or 'prial play"
            f" {games[0].id}'." + " To search: 'prial games stud -p 6'." * (not wanted)
        )
    else:
        seats = "" if players is None else f" for {count(players, 'player')}"
        raise PrialError(
            f"There is no game{f' like {quote(wanted)}' * bool(wanted)}{seats}. 'prial games'"
            " lists them all."
        )


def rules(
    words: GameWords = None, game: GameFlag = None, option: Settings = None, json: Json = False
) -> None:
    """Explain a game, with its ranking and options."""
    chosen, option = one_game(words, game, option)
    if chosen is None:
        raise PrialError("Name a game, as in 'prial rules guts'. 'prial games' lists them.")
    in_force = read_rules(chosen, option)
    if json:
        Screen().json(rules_data(in_force))
    else:
        print_rules(Screen(), in_force)


def rank(
    cards: Annotated[list[str], typer.Argument(metavar="CARDS", help="Such as: As Ks Qs")],
    game: GameOrBrag = "three-card-brag",
    option: Settings = None,
    shared: Shared = None,
    cut: Cut = None,
    json: Json = False,
) -> None:
    """Name a hand."""
    own, in_force, screen = own_cards(cards), read_rules(game, option or ()), Screen()
    board = check_board(in_force, " ".join(shared or ()), " ".join(cut or ()))
    hand = check_hand(in_force, own, board)
    if json:
        screen.json(rank_data(in_force, hand, board))
    else:
        print_rank(screen, in_force, hand, board)


def print_rank(screen: Screen, rules: Rules, hand: Cards, board: Board) -> None:
    held, half = hand + board.shared, second_contest(rules)
    for contest in "hand", *[half] * bool(half):
        ranking = rules.rankings[contest].given(board)
        name = ranking.name_of(held)
        if contest == "hand":
            screen.say(
                hand, " with " * bool(board.shared), board.shared, f": {name}, in {rules.name}"
            )
        else:
            screen.say(f"For the {contest} half: {name}")
        if line := made_of(ranking, held):
            screen.say("Made of ", *line, indent=2)
    if len(board.cut) < rules.cut:
        screen.say("This is before the cut. Name what was cut with --cut.")


def print_rules(screen: Screen, rules: Rules, with_options: bool = True) -> None:
    info = GameInfo(type(rules))
    description = info.describe(**rules.values)
    screen.banner(info.name)
    screen.say(info.summary)
    for heading, text in description.sections:
        screen.heading(heading)
        screen.say(text, indent=2)
    if description.ranking:
        screen.heading("Hands, best first")
        screen.table((it.kind, read_cards(it.example), it.meaning) for it in description.ranking)
        screen.say(description.ranking_notes, indent=2)
    if description.actions:
        screen.heading("Actions")
        screen.table((Text(verb, "cyan"), meaning) for verb, meaning in description.actions.items())
    if with_options:
        screen.heading("Options, set with -o NAME=VALUE")
        screen.table(
            (
                Text(f"{name}={cards_spelt_out(written(rules.values[name]))}", "cyan"),
                f"{it.help} ({option_values(it)})",
            )
            for name, it in info.options.items()
        )
    screen.say()
    screen.say(f"Source: {info.source}." + f" {DAGGER}" * ("†" in str(description)), style="dim")


def rank_data(rules: Rules, cards: Cards, board: Board) -> dict[str, Any]:
    held, half = cards + board.shared, second_contest(rules)

    def ranked(contest: str) -> dict[str, Any]:
        ranking = rules.rankings[contest].given(board)
        score, used = ranking.score(held), high_first(ranking.used(held))
        return {"kind": ranking.kind(score), "name": ranking.name(score), "used": [*map(str, used)]}

    about = {"game": rules.id, "cards": [*map(str, cards)]}
    return about | ranked("hand") | ({half: ranked(half)} if half else {})
