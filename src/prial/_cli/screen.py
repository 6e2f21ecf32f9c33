"""The terminal. All that is printed goes through here as plain text, never as markup."""

import json
import os
import sys
import time
from collections.abc import Container, Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from prial._cards import JOKER, Card, is_red
from prial._cli.signals import ending_on_hangup
from prial._engine.events import Masked

Part = str | Text | Masked
WIDEST = 100


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


class Screen:
    def __init__(self) -> None:
        self.live = sys.stdout.isatty()
        plain = bool(os.environ.get("NO_COLOR"))
        self._console = _Console(color_system=None if plain else "auto", highlight=False)
        # Through a pipe, cards keep the plain form that other programs read.
        self._signs = self.live and self._console.encoding.startswith("utf")

    @property
    def width(self) -> int:
        return max(40, min(self._console.width, WIDEST)) if self.live else 80

    def card(self, card: Card | None) -> Text:
        if card is None:
            return Text("▒▒" if self._signs else "??", "blue")
        face = str(card)
        if self._signs and card != JOKER:
            face = face[0].replace("T", "10") + "♣♦♥♠"[card & 3]
        return Text(face, f"{'red3' if is_red(card) else 'grey0'} on bright_white")

    def starred(self, cards: Masked, wilds: Container[Card | None]) -> Text:
        """Wild cards have a star, and are gold where there is colour."""
        drawn = [*map(self.card, cards)]
        for card, text in zip(cards, drawn, strict=True):
            if card in wilds:
                text.append("*").stylize("on gold1")
        return Text(" ").join(drawn)

    def text(self, *parts: Part, style: str = "") -> Text:
        text = Text(style=style)
        for part in parts:
            text.append(Text(" ").join(map(self.card, part)) if isinstance(part, tuple) else part)
        return text

    def say(self, *parts: Part, style: str = "", indent: int = 0) -> None:
        self.row([" " * (indent - 1)] if indent else [], [0], self.text(*parts, style=style), gap=1)

    def row(self, cells: Sequence[Part], widths: Sequence[int], last: Part, gap: int = 2) -> None:
        """Columns, of which the last wraps. A negative width aligns to the right."""
        lead = Text()
        for cell, width in zip(cells, widths, strict=False):
            text = self.text(cell)
            padding = " " * (abs(width) - text.cell_len)
            lead += self.text(padding, text) if width < 0 else self.text(text, padding)
            lead.append(" " * gap)
        margin = lead.cell_len
        for at, wrapped in enumerate(
            self.text(last).wrap(self._console, max(10, self.width - margin))
        ):
            line = self.text(" " * margin if at else lead, wrapped)
            line.rstrip()
            self._console.print(line, soft_wrap=True)

    def flow(self, entries: Iterable[Text]) -> None:
        """As many to a line as fit, with none broken, and the later lines indented."""
        line = Text()
        for entry in entries:
            if line.cell_len + 2 + entry.cell_len > self.width and line:
                self._console.print(line, soft_wrap=True)
                line = Text("  ")
            line = self.text(line, "  " * bool(line), entry)
        self._console.print(line, soft_wrap=True)

    def table(self, rows: Iterable[Sequence[Part]], align: str = "", indent: int = 2) -> None:
        """Rows in columns. `align` has > for each column that is aligned to the right."""
        texts = [[self.text(cell) for cell in row] for row in rows]
        widths = [
            max(cell.cell_len for cell in column) * (-1 if align[at : at + 1] == ">" else 1)
            for at, column in enumerate(zip(*texts, strict=True))
        ]
        for *cells, last in texts:
            kept = [(cell, width) for cell, width in zip(cells, widths, strict=False) if width]
            if indent:
                kept.insert(0, (Text(), indent - 2))
            self.row([cell for cell, _ in kept], [width for _, width in kept], last)

    def heading(self, title: str) -> None:
        self.say()
        self.say(title, style="bold")

    def banner(self, title: str) -> None:
        dash = "─" if self._signs else "-"
        self.say()
        self.say(f"{dash * 3} {title} ".ljust(self.width - 1, dash), style="bold green")

    def qr_code(self, rows: Iterable[Iterable[int]]) -> None:
        """Black on white where there is colour, since some phones cannot read the reverse."""
        coloured = self.live and self._console.color_system is not None
        style = "#000000 on #ffffff" if coloured else ""
        dots = [[bool(dot) == coloured for dot in row] for row in rows]  # which of them get ink
        if not self._console.encoding.startswith("utf"):
            lines = ["".join("##" if dot else "  " for dot in row) for row in dots]
        else:
            pairs = zip(dots[::2], [*dots[1::2], dots[0]], strict=False)
            lines = [
                "".join(" ▄▀█"[2 * top + under] for top, under in zip(*pair, strict=True))
                for pair in pairs
            ]
        for line in lines:
            self._console.print(Text.assemble("  ", (line, style)), soft_wrap=True)

    def complain(self, message: object) -> None:
        self.say(str(message), style="yellow")

    def json(self, data: object) -> None:
        print(json.dumps(data, indent=2))

    def ask(self, prompt: str) -> str:
        """Raises EOFError when input ends."""
        if self.live and sys.stdin.isatty():
            with ending_on_hangup():
                return input(prompt).strip()
        answer = input(prompt)
        shown = "".join(letter if letter.isprintable() else "?" for letter in answer)
        print(shown[: max(0, self.width - cell_len(prompt))])  # since nothing has echoed it
        return answer.strip()

    def forget_typing(self) -> None:
        """Waits out and drops stray keys, so that a doubled Enter answers nothing."""
        if not (self.live and sys.stdin.isatty()):
            return
        time.sleep(0.6)
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def wipe(self) -> None:
        """Clears the screen, and what has scrolled off it."""
        if not self.live:
            return
        if self._console.legacy_windows:  # which ignores escape codes, so Rich does not clear it
            os.system("cls")
        elif self._console.is_dumb_terminal:
            print("\n" * 100)
        else:
            print("\x1b[2J\x1b[H\x1b[3J", end="", flush=True)

    def pause(self, seconds: float) -> None:
        if self.live:
            time.sleep(seconds)


def short(name: str, width: int = 16) -> str:
    text = Text(name)
    if text.cell_len > width:
        text.truncate(width - 2)
        text.append("..")
    return text.plain
