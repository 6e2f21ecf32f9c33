"""Small pieces of English."""

from collections.abc import Iterable

_NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen"),
)
ORDINALS = ("first", "second", "third", "fourth", "fifth")


def _joined(words: Iterable[object], last: str) -> str:
    *most, final = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def either(words: Iterable[object]) -> str:
    return _joined(words, "or")


def all_of(words: Iterable[object]) -> str:
    return _joined(words, "and")


def count(number: int, thing: str, plural: str = "") -> str:
    return f"{number:,} {thing if number == 1 else plural or thing + 's'}"


def chips(number: int) -> str:
    return count(number, "chip")


def spelt(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else f"{number:,}"


def so_often(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times) or f"{spelt(times)} times"


def cards(number: int, more: str = "") -> str:
    """Such as "three cards", or "one more card"."""
    return " ".join(filter(None, [spelt(number), more, "card" if number == 1 else "cards"]))


def span(numbers: range) -> str:
    return f"{numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else str(numbers[0])


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def mix_in_words(actions: Iterable[object], chances: Iterable[float]) -> str:
    """Such as "fold 70%, bet 2 30%", the likeliest first."""
    pairs = sorted(zip(chances, map(str, actions), strict=True), key=lambda it: -it[0])
    if pairs[0][0] >= 0.995:
        return pairs[0][1]
    return ", ".join(f"{action} {chance:.0%}" for chance, action in pairs if chance >= 0.005)
