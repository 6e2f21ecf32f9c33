"""The page's own files, compressed once and served from memory."""

import gzip
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from fastapi import APIRouter, Request, Response

from prial._evening.refusals import NotFound
from prial._web.http.middleware import page_policy

FOLDER = Path(__file__).parent.parent / "page"
# Not from `mimetypes`, which on Windows can call JavaScript plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}

router = APIRouter(include_in_schema=False)


class File(NamedTuple):
    plain: bytes
    packed: bytes
    tag: str
    kind: str


def packed(data: bytes, kind: str) -> File:
    return File(data, gzip.compress(data), f'W/"{sha256(data).hexdigest()[:20]}"', kind)


@cache
def _files() -> dict[str, File]:
    return {
        path.relative_to(FOLDER).as_posix(): packed(path.read_bytes(), _TYPES[path.suffix])
        for path in FOLDER.rglob("*")
        if path.suffix in _TYPES
    }


@router.api_route("/", methods=["GET", "HEAD"])
async def front_page(request: Request) -> Response:
    return await file(request, "index.html")


@router.api_route("/files/{name:path}", methods=["GET", "HEAD"])
async def file(request: Request, name: str) -> Response:
    if not (found := _files().get(name)):
        raise NotFound("There is no such file.")
    return served(request, found)


def served(request: Request, found: File) -> Response:
    headers = {
        "Cache-Control": "no-cache",  # checked each time, so an upgrade is never half loaded
        "ETag": found.tag,
        "Vary": "Accept-Encoding",
        "Content-Security-Policy": page_policy(request.headers.get("host", "")),
    }
    if request.headers.get("if-none-match") == found.tag:
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(found.packed, 200, headers | {"Content-Encoding": "gzip"}, found.kind)
    return Response(found.plain, 200, headers, found.kind)
