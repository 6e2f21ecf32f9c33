"""The strategy file: a ZIP of one JSON header and some arrays of unsigned integers."""

import io
import json
import zlib
from math import comb, isfinite, prod
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import numpy as np
from numpy.typing import NDArray

from prial._engine.actions import Action
from prial._engine.rules import Rules, rules_for
from prial._engine.setup import check_stacks
from prial._errors import PrialError, quote, whole_number
from prial._solver.cfr.sweeps import Table
from prial._solver.solution import DECLARATIONS, Model, Solution
from prial._solver.solvable import decisive_step, hand_size, match_of, vying_step
from prial._solver.tree.nodes import End, Position, Size, Tree

EXACT, SIMPLIFIED, WITH_RECIPE = 1, 2, 3  # the formats
LARGEST, LARGEST_HEADER = 2_000_000_000, 50_000_000  # bytes, unpacked
_HEADER = "strategy.json"
_UNREADABLE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OverflowError)


class _Newer(PrialError):
    """The file is sound, but from a later release."""


def write_solution(solution: Solution) -> bytes:
    rules, (seen, blind), tree = solution.rules, solution.weights, solution.tree
    header: dict[str, object] = {
        "format": SIMPLIFIED if solution.model else EXACT,
        "game": rules.id,
        "rules": rules.revision,
        "options": rules.values,
        "chips": solution.stacks,
        "value": solution.value,
        "exploitability": solution.exploitability,
        "iterations": solution.iterations,
        "stopped": solution.stopped,
        "outward": solution.outward,
        "columns": seen.shape[1],
        "weight_bytes": seen.itemsize,
        "positions": tree and [position._asdict() for position in tree.positions],
    }
    if rules.house_recipe:
        del header["game"]
        header |= {"format": WITH_RECIPE, "recipe": dict(rules.house_recipe)}
        header["exact"] = not solution.model
    arrays = {"hands": solution.columns.astype(np.uint16), "seen": seen, "blind": blind}
    if model := solution.model:
        header |= model._asdict() | {"edges": model.edges.tolist()}
        del arrays["hands"]
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        # A bare ZipInfo has a fixed date, so one strategy always makes the same file.
        archive.writestr(ZipInfo(_HEADER), json.dumps(header), ZIP_DEFLATED)
        for name, array in arrays.items():
            raw = np.ascontiguousarray(array, f"<u{array.itemsize}").reshape(-1).view(np.uint8)
            effort = 1 if raw.size > 20_000_000 else 6
            archive.writestr(ZipInfo(f"{name}.bin"), raw.data, ZIP_DEFLATED, effort)
    return data.getvalue()


def read_solution(file: IO[bytes]) -> Solution:
    try:
        archive = ZipFile(file)
        if _HEADER not in archive.namelist():
            raise BadZipFile
    except (*_UNREADABLE, ValueError):
        raise PrialError("it is not a strategy that Prial saved, or it is cut short") from None
    try:
        with archive:
            return _solution(archive, json.loads(_member(archive, _HEADER, LARGEST_HEADER)))
    except _Newer as error:
        raise PrialError(f"{error}. Upgrade Prial to open it") from None
    except PrialError as error:
        raise PrialError(f"it is damaged. {str(error).rstrip('.')}") from None
    except KeyError as error:
        raise PrialError(f"it is damaged, and lacks {quote(error.args[0])}") from None
    except (*_UNREADABLE, ValueError, TypeError, AttributeError):
        raise PrialError("it is damaged") from None


def _member(archive: ZipFile, name: str, most: int) -> bytes:
    if name not in archive.namelist():
        raise KeyError(name)
    info = archive.getinfo(name)
    if info.file_size > most:
        raise PrialError(f"Its {name} is too large: more than {most:,} bytes.")
    if info.compress_type > ZIP_DEFLATED:  # other methods cannot be told when to stop
        raise PrialError(f"Its {name} is not packed as Prial packs it.")
    with archive.open(info) as member:
        return member.read(info.file_size + 1)


def _array(archive: ZipFile, name: str, shape: tuple[int, ...], width: int) -> NDArray[Any]:
    size = prod(shape) * width
    if size > LARGEST:
        raise PrialError(f"Its {name}.bin is too large: more than {LARGEST:,} bytes.")
    data = _member(archive, f"{name}.bin", size)
    if len(data) != size:
        raise PrialError(f"Its {name}.bin should hold {size:,} bytes, not {len(data):,}.")
    return np.frombuffer(data, f"<u{width}").reshape(shape)


def _rules(header: dict[str, Any]) -> Rules:
    if whole_number("Its format", header["format"], 1) > WITH_RECIPE:
        given = quote(header["format"])
        raise _Newer(f"it is in format {given}, and this Prial reads up to {WITH_RECIPE}")
    field, kind = ("recipe", dict) if header["format"] == WITH_RECIPE else ("game", str)
    if not isinstance(header[field], kind):
        raise TypeError
    rules = rules_for(header[field], header["options"])
    if (revision := whole_number("The revision of its rules", header["rules"], 1)) > rules.revision:
        raise _Newer(f"it is for newer rules of {rules.name}")
    return rules_for(rules.reference(), rules.values, revision)


def _solution(archive: ZipFile, header: dict[str, Any]) -> Solution:
    rules, players = _rules(header), len(header["chips"])
    rules.check_players(players)
    tree = None if header["positions"] is None else _tree(header["positions"])
    declaring = match_of(rules) is not None
    is_exact = header["exact"] is True if rules.house_recipe else header["format"] == EXACT
    step = decisive_step(rules) if is_exact else vying_step(rules)
    if declaring != (tree is None) or not step or not (declaring or players == 2):
        raise PrialError(f"Its decisions are not those of {rules.name}.")
    size = tree.size if tree else Size(1, len(DECLARATIONS), 0)
    hands = comb(len(rules.pack), hand_size(rules))
    columns = whole_number("Its number of columns", header["columns"], 1, hands)
    if (width := header["weight_bytes"]) not in (1, 2, 4) or type(width) is not int:
        raise PrialError(f"Its weight_bytes must be 1, 2 or 4, not {quote(width)}.")
    model = None if is_exact else _model(header, columns)
    of_hand = _array(archive, "hands", (hands,), 2) if is_exact else np.zeros(0, np.intp)
    if (of_hand >= columns).any():
        raise PrialError("Its hands.bin names a column that it lacks.")
    figures = float(header["value"]), float(header["exploitability"])
    if not all(map(isfinite, figures)) or header["stopped"] not in (None, "interrupt", "time"):
        raise ValueError
    return Solution(
        rules,
        check_stacks(rules, header["chips"], players, None),
        tree,
        header["outward"] is True and is_exact,
        Table(
            _array(archive, "seen", (size.seen, columns), width),
            _array(archive, "blind", (size.blind, 1), width),
        ),
        of_hand,
        *figures,
        whole_number("Its number of iterations", header["iterations"], 0),
        header["stopped"],
        model,
    )


def _model(header: dict[str, Any], columns: int) -> Model:
    edges, looks_after = np.array([*map(float, header["edges"])]), header["looks_after"]
    if (
        len(edges) != columns + 1
        or (edges[0], edges[-1]) != (0, 1)
        or not all(edges[1:] > edges[:-1])
    ):
        raise PrialError(f"Its edges must be {columns + 1:,} numbers that rise from 0 to 1.")
    if looks_after is not None:
        whole_number("Its looks_after", looks_after, 1)
    if not 0 <= (cut := float(header["likeliest_cut"])) <= 1:
        raise PrialError(f"Its likeliest_cut must be a chance from 0 to 1, not {quote(cut)}.")
    return Model(edges, looks_after, cut)


def _tree(listed: list[dict[str, Any]]) -> Tree:
    positions: list[Position] = []
    rows: list[int] = []  # counted here, since a short list can describe a tree of any size
    for given in listed:
        eldest, dealer = (it is True for it in given["blind"])
        actions = tuple(str(Action.parse(action)) for action in given["actions"])
        leads_to = tuple(_target(it, len(positions)) for it in given["leads_to"])
        if not 0 < len(actions) == len({*actions}) == len(leads_to):
            raise PrialError("One of its positions has actions that lead nowhere.")
        rows.append(sum(1 if isinstance(it, End) else 1 + rows[it] for it in leads_to))
        if rows[-1] > LARGEST:
            raise PrialError("Its tree is too large.")
        seat = whole_number("A seat", given["seat"], 0, 1)
        positions.append(Position(seat, (eldest, dealer), actions, leads_to))
    return Tree(positions)


def _target(given: object, earlier: int) -> int | End:
    if isinstance(given, list):
        return End(*(whole_number("A payoff", it) for it in given))
    return whole_number("The position that an action leads to", given, 0, earlier - 1)
