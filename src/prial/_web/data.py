"""The type of what is sent to the page."""

from typing import Any

Json = dict[str, Any]
