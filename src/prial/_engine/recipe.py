"""A recipe, once it has been read."""

import json
from collections.abc import Iterator, Mapping
from typing import Any


class Recipe(Mapping[str, Any]):
    """Its fields, in their plain form. It never changes, so it can be shared, and be a key."""

    __slots__ = ("_text",)

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._text = json.dumps(fields)

    def __getitem__(self, field: str) -> Any:
        return json.loads(self._text)[field]

    def __iter__(self) -> Iterator[str]:
        yield from json.loads(self._text)

    def __len__(self) -> int:
        return len(json.loads(self._text))

    def __bool__(self) -> bool:
        return True

    def __eq__(self, other: object) -> bool:
        return self._text == other._text if isinstance(other, Recipe) else dict(self) == other

    def __hash__(self) -> int:
        return hash(self._text)

    def __repr__(self) -> str:
        return repr(dict(self))
