"""The manual's examples run, and it names all that is public."""

import dataclasses
import doctest
import re
import runpy
import shlex

import pytest
from helpers import ROOT

import prial

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(language, *pages):
    return [
        it for page in pages for it in re.findall(f"```{language}\n(.*?)```", text_of(page), re.S)
    ]


def marked(examples):
    extra = re.compile(r"prial\.research|--plot|\.plot\(")
    return [
        pytest.param(it, marks=pytest.mark.extra) if extra.search(it) else it for it in examples
    ]


@pytest.mark.parametrize("example", marked(blocks("pycon", *PAGES)), ids=lambda _: "")
def test_python_examples(example):
    test = doctest.DocTestParser().get_doctest(example, {}, "example", None, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize(
    "line", marked(re.findall("^prial (?!serve|owner)(.*)", "".join(blocks("sh", *PAGES)), re.M))
)
def test_commands(prial_command, line):
    result = prial_command(*shlex.split(line, comments=True))
    assert (result.status, result.err) == (0, "")


def test_the_history_example():
    assert prial.loads(*blocks("toml", "docs/formats.md")).is_over


def test_the_recipe_examples():
    games = [prial.define(it).id for it in blocks("toml", "docs/recipes.md")]
    assert games == ["house-friday-stud", "house-our-guts"]


def test_the_games_pages_are_current():
    made = runpy.run_path(ROOT / "docs" / "make_games.py")["pages"]()
    kept = [ROOT / "docs" / "games.md", *(ROOT / "docs" / "games").iterdir()]
    assert {page: text_of(page) for page in kept} == made, "run `make docs`"


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([^#):]+)[#)]", text_of(page)):
            assert (page.parent / target).exists(), (page.name, target)


def test_every_public_name_is_documented():
    documented = set(
        re.findall(r"\w+", " ".join(re.findall("`[^`\n]+`", text_of("docs/library.md"))))
    )
    game, info = prial.new_game("guts", players=2), prial.GAMES["guts"]
    things = [getattr(prial, name) for name in prial.__all__] + [info, info.options["ante"], game]
    inherited = {*dir(int), *dir(ValueError), *dir(dict)}
    names = {*prial.__all__, *(name for name in dir(prial) if not name.startswith("_"))}
    for thing in things:
        fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
        names |= {*dir(thing), *(field.name for field in fields)} - inherited
    assert {name for name in names if not name.startswith("_")} - documented == set()
