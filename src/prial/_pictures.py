"""A Matplotlib figure as a file's bytes."""

import io
import warnings
from pathlib import Path
from typing import Any

from prial._errors import PrialError, quote
from prial._extras import need
from prial._words import either

_KINDS = (".png", ".svg", ".pdf")


def check_plot(file: Path) -> None:
    if file.suffix.lower() not in _KINDS:
        raise PrialError(f"A plot's name must end in {either(_KINDS)}, unlike {quote(file.name)}.")
    need("matplotlib.figure", "plot", "A plot")


def as_picture(figure: Any, file: Path) -> bytes:
    picture = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a name's letter is drawn as a box
        warnings.filterwarnings("ignore", "Matplotlib currently does not support")
        figure.savefig(picture, format=file.suffix.lower()[1:])
    return picture.getvalue()
