"""Replies in JSON, made with as little work as can be."""

from functools import partial

import orjson
import pydantic_core
from fastapi import Response

# For the busy paths, whose data is plain, but for seats as keys and remarks as named tuples.
to_json = partial(orjson.dumps, default=tuple, option=orjson.OPT_NON_STR_KEYS)
_TYPE = b"content-type", b"application/json"


class JsonReply(Response):
    def __init__(self, body: bytes) -> None:
        self.status_code, self.body, self.background = 200, body, None
        self.raw_headers = [_TYPE, (b"content-length", b"%d" % len(body))]


def json_reply(data: object) -> Response:
    return JsonReply(pydantic_core.to_json(data))
