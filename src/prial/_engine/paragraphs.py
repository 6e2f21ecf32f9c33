"""Runs the steps' pieces of the rules together."""

from collections.abc import Iterable, Iterator

from prial._engine.step import Section
from prial._words import spelt


def paragraphs(pieces: Iterable[Section]) -> Iterator[Section]:
    """A piece with no heading, or with the last one again, goes on the last paragraph."""
    sections: list[tuple[str, list[str]]] = []
    for heading, text in pieces:
        if not sections or heading not in ("", sections[-1][0]):
            sections.append((heading, []))
        sections[-1][1].append(text)
    return ((heading, " ".join(_without_repeats(texts))) for heading, texts in sections)


def _without_repeats(texts: list[str]) -> Iterator[str]:
    """Such as stud's card and betting round, again and again."""
    while texts:
        pair, times = texts[:2], 1
        while texts[2 * times : 2 * times + 2] == pair:
            times += 1
        if times > 1:
            yield from (
                *pair,
                f"This is done {'twice' if times == 2 else f'{spelt(times)} times'}.",
            )
        else:
            yield texts[0]
        texts = texts[2 * times if times > 1 else 1 :]
