"""Everything that the server sends as JSON is written by Pydantic's encoder, as FastAPI's is."""

from fastapi import Response
from pydantic_core import to_json


class JsonReply(Response):
    """For JSON that is already written."""

    media_type = "application/json"


def json_reply(data: object) -> Response:
    return JsonReply(to_json(data))


class Csv(Response):
    media_type = "text/csv"


def download(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}
