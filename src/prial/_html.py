"""HTML for notebooks. Every piece of text is escaped, unless it is marked as `Html`."""

from collections.abc import Iterable, Sequence
from html import escape


class Html(str):
    """Markup that was made here."""

    __slots__ = ()


def tag(name: str, *content: object, style: str = "") -> Html:
    inside = "".join([it if isinstance(it, Html) else escape(str(it)) for it in content])
    return Html(
        f'<{name} style="{style}">{inside}</{name}>' if style else f"<{name}>{inside}</{name}>"
    )


def table(
    head: Sequence[str], rows: Iterable[Sequence[object]], aligned: str, style: str = ""
) -> Html:
    """`aligned` has a < or a > for each column. `style` is for every cell."""
    sides = [
        f"text-align:{'left' if it == '<' else 'right'};padding:.1em .6em;{style}" for it in aligned
    ]

    def row(kind: str, cells: Sequence[object]) -> Html:
        return tag(
            "tr", *[tag(kind, it, style=side) for it, side in zip(cells, sides, strict=True)]
        )

    body = tag("tbody", *[row("td", it) for it in rows])
    return tag("table", tag("thead", row("th", head)) if head else "", body)


def drawing(title: str, *content: object, style: str = "") -> str:
    """The classes keep Jupyter from reading a name with dollar signs as a formula."""
    whole = tag("div", tag("div", tag("b", title)), *content, style=style)
    return f'<div class="tex2jax_ignore mathjax_ignore">{whole}</div>'
