"""Recipes made up at random, from all that the language can say."""

from helpers import WILD_TERMS

import prial

CARD_STEPS = (
    *("down", "up", "shared") * 2,
    "cut",
    "discard",
    "give",
    "roll",
    "draw",
)


def any_recipe(rng):
    """It may well be one to refuse."""
    contest = rng.choice(["bet", "bet", "bet", "vie", "chaal", "in-or-out", ""])
    blind = contest in ("vie", "chaal") and rng.random() < 0.6
    words = ("blind", "up", "shared", "cut") if blind else rng.sample(CARD_STEPS, 5)
    steps = [f"{'blind' if blind else rng.choice(['down', 'down', 'up'])} {rng.randint(1, 5)}"]
    for _ in range(rng.choice([0, 1, 2, 3, 4, 7])):
        steps += ["bet"] * (contest == "bet" and rng.random() < 0.5)
        steps.append(f"{rng.choice(words)} {rng.choice([1, 1, 1, 2, 2, 3, 5])}")
    if contest:
        steps.insert(rng.randint(1, len(steps)) if contest == "in-or-out" else len(steps), contest)
    recipe = {"format": 1, "name": "Made up", "steps": steps}
    splits = ["high-low"] * 3 + ["high-spade", "low-spade"] if contest in ("bet", "") else []
    for field, chance, values in (
        ("hands", 0.35, ["brag", "brag", "999"]),
        ("wins", 0.6, ["low", "high", *splits]),
        ("low", 0.4, ["deuce-seven", "eight-or-better"]),
        ("uses", 0.5 * any("shared" in it for it in steps), [1, 2, 2, 3, 4, "cross"]),
        ("extra", 0.4 * any("up" in it for it in steps), "4QA"),
        ("bust", 0.5 * any("cut" in it for it in steps), [True]),
    ):
        if rng.random() < chance:
            recipe[field] = rng.choice(values)
    if recipe.get("wins") == "high-low" and rng.random() < 0.5:
        steps.append("declare")
    if rng.random() < 0.5:
        recipe["options"] = {"wild": ",".join(rng.sample(WILD_TERMS, rng.randint(1, 2)))}
    return recipe


def made_up_game(rng):
    while True:
        try:
            return prial.define(any_recipe(rng))
        except prial.PrialError:
            continue
