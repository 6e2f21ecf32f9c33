"""Random games, as the doors are tried on them."""

from helpers import described, random_game


def short_game(game_id, rng, **fixed):
    short = {"max_deals": rng.randint(1, 3), "max_rounds": rng.randint(1, 4)}
    options = described(game_id).options
    return random_game(game_id, rng, **{it: short[it] for it in short if it in options} | fixed)


def positions(game, rng):
    """The one game as dealt, and after each action. Few fold, so that later steps are reached."""
    yield game
    while not game.is_over:
        seat = rng.choice(game.to_act)
        action = game.random_action(seat, rng)
        game.apply(seat, game.random_action(seat, rng) if action.verb == "fold" else action)
        yield game


def tries(game_id, usual):
    """Recipes are many, and share their steps, so each gets fewer."""
    return range(usual if described(game_id).recipe is None else -(-usual // 5))


def viewers(game):
    return [*range(len(game.stacks)), None]
