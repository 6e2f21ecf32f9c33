"""Runs the steps' pieces of the rules together."""

from collections.abc import Iterable, Iterator

from prial._engine.step import Section
from prial._words import capital, so_often


def paragraphs(pieces: Iterable[Section]) -> Iterator[Section]:
    """A piece with no heading, or with the last one again, goes on the last paragraph."""
    sections: list[tuple[str, list[str]]] = []
    for heading, text in pieces:
        if not sections or heading not in ("", sections[-1][0]):
            sections.append((heading, []))
        sections[-1][1].append(text)
    return ((heading, " ".join(_without_repeats(texts))) for heading, texts in sections)


def _without_repeats(texts: list[str]) -> list[str]:
    """Such as stud's card and betting round. It works from the end, where a round has closed."""
    pair, times = texts[-2:], 1
    if len(pair) < 2:
        return texts
    while texts[-2 * times - 2 : -2 * times] == pair:
        times += 1
    if times == 1:
        return [*_without_repeats(texts[:-1]), texts[-1]]
    both = "; ".join(text[0].lower() + text[1:].removesuffix(".") for text in pair)
    return [*_without_repeats(texts[: -2 * times]), f"{capital(so_often(times))} over, {both}."]
