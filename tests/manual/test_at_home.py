"""In a notebook and an editor: drawings, docstrings, source and types."""

import inspect
import pydoc
import re
from functools import cached_property
from html.parser import HTMLParser
from importlib import import_module
from random import Random

import pytest
from helpers import STORED, cards_in, play

import prial

ADAPTERS = "batch", "gymnasium", "openspiel", "pettingzoo"
NASTY = "<img src=x onerror=a()>&amp;"
SIGNS = str.maketrans("♣♦♥♠", "cdhs")


class Drawn(HTMLParser):
    def __init__(self, thing):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(thing._repr_html_())
        self.text = " ".join(self.texts)
        assert self.tags <= {"div", "b", "p", "span", "table", "thead", "tbody", "tr", "th", "td"}

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)

    @property
    def cards(self):
        faces = re.findall(r"\w+[♣♦♥♠]|Jk", self.text)
        return {it.translate(SIGNS).replace("10", "T") for it in faces}


@pytest.mark.parametrize("game_id", prial.GAMES)
def test_a_view_draws_its_own_cards_and_none_that_it_has_not_seen(game_id):
    game, rng = prial.new_game(game_id, players=3, seed=1), Random(1)
    for _ in range(12):
        view = game.view(0)
        assert {*map(str, view.hand)} <= Drawn(view).cards <= cards_in(view)
        if not game.is_over:
            game.apply(game.to_act[0], game.random_action(game.to_act[0], rng))
    assert Drawn(game).cards <= cards_in(game.view(None))
    assert Drawn(game.reveal()).cards >= {str(it) for it in game.reveal().players[1].cards}


def test_everything_draws_and_text_stays_text():
    recipe = prial.define({"format": 1, "name": "<i>Ours</i>", "steps": ["down 2", "bet"]})
    game = play(prial.new_game(recipe, players=2, names=[NASTY, "Bob"]), "bet 2")
    for words in "<i>Ours</i>, for Bob", f"Latest: {NASTY} bet 2", "Choices: fold, call", "Pot 4":
        assert words in Drawn(game.view(1)).text
    advice = prial.advise(game.view(1))
    assert advice.choices[0].reason in Drawn(advice).texts
    result = prial.match(recipe, ["easy", "caller"], deals=2, labels=[NASTY, None])
    assert {NASTY, f"{result.means[NASTY]:+.3f}"} <= {*Drawn(result).texts}
    for file in "brag-1", "brag-2", "guts-1":
        strategy = prial.Strategy.load(STORED / f"{file}.strategy")
        assert strategy.chart().partition(":")[0] in Drawn(strategy).texts


@pytest.mark.parametrize(
    "name",
    ["prial", *[pytest.param(f"prial.research.{it}", marks=pytest.mark.extra) for it in ADAPTERS]],
)
def test_every_public_name_has_help_and_source(name):
    module = import_module(name)
    text = pydoc.render_doc(module, renderer=pydoc.plaintext)
    for name in module.__all__:
        thing = getattr(module, name)
        assert name in text
        if not callable(thing):
            continue
        assert re.search(rf"^(class|def) {name}\b", inspect.getsource(thing), re.M)
        assert f'"""{thing.__doc__[:20]}' in inspect.getsource(thing)
        for member, it in vars(thing).items():
            is_code = isinstance(it, property | cached_property | staticmethod) or callable(it)
            assert it.__doc__ or member.startswith("_") or not is_code, (name, member)
