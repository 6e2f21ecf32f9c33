"""The proof of a deal, and `prial verify`."""

import hashlib
import hmac
import json
import re
import tomllib
from collections import Counter
from itertools import product
from random import Random

import pytest
import tomli_w
from helpers import ROOT, STORED
from servers import next_game, play_out

from prial._cards import PACK
from prial._engine.shuffling import Shuffler
from prial._errors import PrialError
from prial._evening.hosted.proof import verify
from prial._evening.hosted.secrets import game_seed

PROOF = STORED / "proof-1.toml"


def stored():
    return tomllib.loads(PROOF.read_text(encoding="utf-8"))


def test_the_proof_waits_for_the_close_and_the_promise(server, prial_command, tmp_path):
    private, _ = server.playing("put-and-take")
    private.ok("POST", "/close")
    assert private.send("GET", "/proof").status_code == 403

    ann = server.open(game="indian-poker")
    ann.ok("PATCH", "", {"proof": True})
    bob = ann.invite("Bob")
    before_the_deal = bob.look()
    ann.ok("POST", "/start")
    assert ann.send("PATCH", "", {"proof": False}).status_code == 409
    play_out([ann, bob])
    assert bob.send("GET", "/proof").status_code == 409
    ann.ok("POST", "/close")
    (tmp_path / "proof").write_bytes(bob.send("GET", "/proof").content)
    result = prial_command("verify", "proof", "--hash", before_the_deal["hash"][:16].upper())
    assert "All is in order: 1 game, 1 shuffle" in result.words
    assert prial_command("verify", "proof", "--hash", "0" * 16).status == 2


@pytest.mark.parametrize(("top_up", "format_"), [(None, 1), (200, 1), (37, 2)])
@pytest.mark.parametrize("games_after", [0, 1])
def test_a_proof_is_in_the_oldest_format_that_holds_its_top_ups(
    server, top_up, format_, games_after
):
    ann, _ = server.playing("put-and-take", settings={"proof": True})
    ann.ok("POST", "/top-ups", {"chips": top_up})
    for _ in range(games_after):
        next_game(ann)
    ann.ok("POST", "/close")
    proof = ann.send("GET", "/proof")
    assert tomllib.loads(proof.text)["format"] == format_
    assert verify(proof.content).games == 1 + games_after


def test_only_format_2_allows_a_top_up_of_any_size(prial_command, tmp_path):
    text = (STORED / "proof-2.toml").read_text(encoding="utf-8")
    assert [seat["bought"] for seat in tomllib.loads(text)["seats"]] == [137, 100, 205]
    assert "All is in order: 3 games" in prial_command("verify", STORED / "proof-2.toml").words
    for before, after, cause in [
        ("format = 2", "format = 1", "Game 2: No top-up explains"),
        ("bought = 137", "bought = 136", "Ann bought some other amount"),
    ]:
        (tmp_path / "altered").write_text(text.replace(before, after, 1), encoding="utf-8")
        assert cause in prial_command("verify", "altered").err


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('name = "Kitchen Stud"', 'name = "Parlour Stud"'),
        ('name = "Kitchen Stud"', 'name = "Kitchen Stud"\nsummary = "Low wins."'),
        ('extra = "4"', 'extra = "fours"'),
    ],
)
def test_a_seal_covers_the_recipe(before, after):
    text = (STORED / "proof-3.toml").read_text(encoding="utf-8")
    assert (tomllib.loads(text)["format"], verify(text.encode()).games) == (3, 2)
    with pytest.raises(PrialError, match=r"Game 1: Its seal .* or its recipe was altered"):
        verify(text.replace(before, after, 1).encode())


def test_the_stored_proof_verifies_however_it_was_saved(prial_command, tmp_path):
    text = PROOF.read_text(encoding="utf-8").replace("\n", "\r\n")
    (tmp_path / "notepad").write_bytes(text.encode("utf-16"))
    for file in PROOF, "notepad":
        found = json.loads(prial_command("verify", file, "--json").out)
        assert (found["games"], found["called_off"]) == (7, [6])
        assert sum(seat["net"] for seat in found["nets"]) == 0


def test_the_documented_construction_gives_the_cards():
    """Runs the few lines in docs/fairness.md, which use nothing of Prial's."""
    text = (ROOT / "docs" / "fairness.md").read_text(encoding="utf-8")
    names = {"hashlib": hashlib, "hmac": hmac}
    exec(text.partition("```python\n")[2].partition("```")[0], names)
    proof = stored()
    secret = bytes.fromhex(proof["secret"])
    assert hashlib.sha256(secret).hexdigest() == proof["hash"]
    for number, game in enumerate(proof["games"], 1):
        for at, pack in enumerate(game["packs"] if number != 2 else []):  # 2 kept the last pack
            cards = [str(card) for card in PACK if str(card) in pack]
            assert names["shuffled"](cards, secret, number, at) == pack.split()


def swap_cards(proof):
    cards = proof["games"][2]["packs"][0].split()
    cards[40], cards[41] = cards[41], cards[40]  # which nobody was dealt
    proof["games"][2]["packs"][0] = " ".join(cards)


def move_a_chip(stacks):
    stacks[0] += 1
    stacks[1] -= 1


def ledger_moves(proof):
    proof["seats"][0]["stack"] += 1
    proof["seats"][1]["stack"] -= 1


def reorder_sealed(proof):
    actions = proof["games"][2]["actions"]
    actions[0], actions[1] = actions[1], actions[0]


def cut_a_card(proof):
    proof["games"][0]["packs"][0] = proof["games"][0]["packs"][0][:-3]


ALTERATIONS = [
    (lambda it: it.update(secret="0" * 64), "secret does not match"),
    (lambda it: it.update(hash="abc"), "hash was altered"),
    (lambda it: it.update(format=5), "Upgrade Prial"),
    (lambda it: it.pop("secret"), "not the proof"),
    (swap_cards, "Game 3: Shuffle 1 was altered: card 41"),
    (cut_a_card, "Game 1: Shuffle 1 was altered: card 52"),
    (
        lambda it: it["games"][1]["packs"].__setitem__(0, it["games"][0]["packs"][0]),
        "Game 2: Shuffle 1",
    ),
    (lambda it: it["games"][0]["actions"].__setitem__(0, "p1 bet 99"), "Game 1: Action 1"),
    (reorder_sealed, "Game 3: Its seal"),
    (lambda it: it["games"][2]["options"].update(cap=19), "Game 3: Its seal"),
    (lambda it: move_a_chip(it["games"][3]["finishing_stacks"]), "Game 4: .*finishing_stacks"),
    (lambda it: move_a_chip(it["games"][5]["starting_stacks"]), "Game 6: No top-up explains"),
    (lambda it: it["games"][0]["_seats"].reverse(), "Game 1: .*not the name of seat"),
    (lambda it: it["games"].pop(3), "Game 4: Shuffle 1"),
    (lambda it: it["games"].pop(), "ledger was altered"),
    (ledger_moves, "ledger was altered: the games give Ann"),
    (lambda it: it["seats"][2].update(bought=7), "ledger was altered"),
    (lambda it: it["seats"].append({"name": "X", "bought": 100, "stack": 100}), "last seal"),
]


@pytest.mark.parametrize(("alter", "named"), ALTERATIONS, ids=[it[1] for it in ALTERATIONS])
def test_the_first_alteration_is_named(prial_command, tmp_path, alter, named):
    proof = stored()
    alter(proof)
    (tmp_path / "altered").write_text(tomli_w.dumps(proof), encoding="utf-8")
    result = prial_command("verify", "altered")
    assert (result.status, result.out) == (2, "")
    assert re.search(named, result.err), result.err


def table_shuffles(count, rng):
    for number in range(count):
        yield Shuffler((), game_seed(rng.randbytes(32).hex(), number)).shuffle(PACK).peek()


def test_no_card_favours_any_place_as_it_does_in_a_naive_shuffle():
    def spread(packs):
        """Chi-squared. For a fair shuffle its mean is 2,652, and its standard deviation 74."""
        seen = Counter(pair for pack in packs for pair in enumerate(pack))
        return sum((seen[pair] - 200) ** 2 / 200 for pair in product(range(52), PACK))

    def naive():
        cards = [*PACK]
        for at in range(52):
            other = rng.randrange(52)
            cards[at], cards[other] = cards[other], cards[at]
        return cards

    rng = Random(1)
    assert 2400 < spread(table_shuffles(52 * 200, rng)) < 2900
    assert spread(naive() for _ in range(52 * 200)) > 4000
