"""Files as people save them, and files of the wrong kind."""

from pathlib import Path

import pytest
from helpers import STORED

import prial

PROOF = (STORED / "proof-1.toml").read_text(encoding="utf-8")
HISTORY = (STORED / "history-1-short.toml").read_text(encoding="utf-8")
READERS = [("replay", "saved game"), ("resume", "saved game"), ("verify", "proof")]


@pytest.fixture
def refusal(prial_command):
    def refusal(command, data):
        Path("file").write_bytes(data)
        result = prial_command(command, "file")
        assert (result.status, result.out) == (2, "")
        return result.err.removeprefix("prial: ")

    return refusal


# Judged by their letters alone, the UTF-8 of these can pass for Windows-1252.
@pytest.mark.parametrize("names", [("Ñuño", "Óscar"), ("Ann", "Cy★"), ("ÅÄÖ", "محمد")])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_names_are_never_misread(names, encoding):
    text = HISTORY.replace("Ann", names[0]).replace("Bob", names[1])
    players = prial.loads(text.encode(encoding)).view(None).players
    assert (players[0].name, players[1].name) == names


@pytest.mark.parametrize(("command", "what"), READERS)
@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"hello there",
        b"name,format\r\nAnn,3\r\n",
        b'{"format": 1}',
        b'[project]\nname = "other"\n',
        b'\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\n dc:format="image/png"',
    ],
)
def test_a_file_of_another_kind_is_not_called_damaged(refusal, command, what, data):
    assert refusal(command, data).startswith(f"This is not a {what}:")


@pytest.mark.parametrize(("command", "what"), READERS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r"])
def test_a_file_that_is_cut_short_is_damaged(refusal, command, what, encoding, ending):
    text = "# mine\n" + (PROOF if what == "proof" else HISTORY)
    data = text[: text.index('"') + 4].replace("\n", ending).encode(encoding)
    for cut in data, data[:-1]:
        assert refusal(command, cut).startswith(f"This {what} is damaged:")


def test_wherever_a_proof_is_cut_it_is_not_called_a_history(refusal):
    for length in range(0, PROOF.index("[[games]]"), 7):
        assert "history" not in refusal("verify", PROOF[:length].encode())


def test_a_huge_file_is_refused_unread(prial_command):
    with Path("huge.toml").open("wb") as file:
        file.truncate(2**32)
    assert "A saved game may be at most 10 MB" in prial_command("replay", "huge.toml").err
