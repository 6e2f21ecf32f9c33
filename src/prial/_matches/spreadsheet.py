"""A match as CSV: a row for each bot in each deal."""

import csv
import io

from prial._matches.result import MatchResult


def as_csv(result: MatchResult) -> str:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(["deal", "bot", "chips"])
    for deal in range(result.deals):
        rows.writerows([deal + 1, _as_text(name), it[deal]] for name, it in result.by_deal.items())
    return text.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
