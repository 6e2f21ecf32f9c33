"""Holds the manual's Python examples to strict mypy: `make lint` runs this."""

import doctest
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from mypy import api

ROOT = Path(__file__).parents[1]


def examples():
    """Each as a module, whose name and line numbers are those of its page."""
    for page in ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")):
        text = page.read_text(encoding="utf-8")
        for number, block in enumerate(re.finditer("```(pycon|python)\n(.*?)```", text, re.S)):
            lines = [""] * text.count("\n", 0, block.start(2))
            first = len(lines)
            if block[1] == "python":
                lines += block[2].splitlines()
            for example in doctest.DocTestParser().get_examples(block[2]):
                lines += [""] * (first + example.lineno - len(lines)) + example.source.splitlines()
            yield f"{page.stem.replace('-', '_')}_md_{number}.py", "\n".join(lines) + "\n"


def main():
    with TemporaryDirectory() as folder:
        for name, source in examples():
            Path(folder, name).write_text(source, encoding="utf-8")
        report, errors, status = api.run([folder, str(ROOT / "src")])
    print(report.replace(folder, ""), errors, sep="", end="")
    return status


if __name__ == "__main__":
    sys.exit(main())
