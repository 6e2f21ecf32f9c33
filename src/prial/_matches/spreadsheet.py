"""A match as CSV: a row for each bot in each deal."""

import csv
import io

from prial._matches.result import MatchResult
from prial._words import as_cell


def as_csv(result: MatchResult) -> str:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(["deal", "bot", "chips"])
    for deal in range(result.deals):
        rows.writerows([deal + 1, as_cell(name), it[deal]] for name, it in result.by_deal.items())
    return text.getvalue()
