"""Puts the routes together, and makes every refusal one plain message."""

from typing import Any
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError

from prial import __version__
from prial._errors import PrialError, quote
from prial._web.calling import routes as calling
from prial._web.http import models
from prial._web.http.errors import refusal
from prial._web.http.middleware import under_prefix, with_headers, within_limits
from prial._web.routes import (
    claims,
    evening,
    files,
    groups,
    page,
    play,
    polling,
    records,
    websocket,
)
from prial._web.study import routes as study_routes
from prial._web.tables.groups import Groups
from prial._web.tables.registry import Registry


def create_app(registry: Registry) -> FastAPI:
    """Any ASGI server can run this, in one process."""
    app = FastAPI(
        title="Prial",
        version=__version__,
        description="Tables for Brag and its kin, for play money only. Replies may gain keys.",
        lifespan=lambda _: registry.running(),
        servers=[{"url": registry.public_url.rstrip("/")}] if registry.public_url else None,
        docs_url=None,  # these two pages would load scripts from elsewhere
        redoc_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # an address is a secret
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={PrialError: _refuse, RequestValidationError: _refuse_shape},
    )
    app.state["registry"], app.state["cursors"] = registry, polling.Cursors()
    app.state["groups"] = Groups(registry)
    public = play, evening, records, claims, groups
    for part in *public, websocket, polling, page, calling, study_routes, files:
        app.include_router(part.router)
    app.get("/healthz")(health)
    # The last that is added is the first that a request meets.
    app.add_middleware(within_limits, registry.limits, registry.clock, registry.timing.greeting)
    if prefix := urlsplit(registry.public_url or "").path.rstrip("/"):
        app.add_middleware(under_prefix, prefix)
    app.add_middleware(with_headers)
    return app


async def health() -> models.Health:
    return models.Health()


async def _refuse(_: Request, error: PrialError) -> Response:
    return refusal(error)


async def _refuse_shape(request: Request, error: RequestValidationError) -> Response:
    return await _refuse(request, PrialError(_in_words(error.errors()[0])))


def _in_words(fault: dict[str, Any]) -> str:
    """A value that a person gives has its own words. The rest are a programmer's mistakes."""
    if isinstance(own := fault.get("ctx", {}).get("error"), PrialError):
        return str(own)
    place = [part for part in fault["loc"][1:3] if isinstance(part, str)]
    if not place:
        return "The body must be a JSON object, sent as application/json."
    name = quote(".".join(place))
    if fault["type"] == "missing":
        return f"This request needs {name}."
    if fault["type"] == "extra_forbidden":
        return f"Unknown field: {name}."
    return f"The field {name} is wrong: {fault['msg'][:1].lower()}{fault['msg'][1:]}."
