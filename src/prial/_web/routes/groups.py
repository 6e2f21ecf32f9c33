"""The routes of a group: keeping a table as one, its season, and the next evening."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from prial._evening.hosted import groups, season
from prial._evening.hosted.secrets import group_link, hashed, new_token
from prial._web.http import group_models, models
from prial._web.http.auth import (
    GroupLink,
    GroupToken,
    Link,
    Seated,
    address_of,
    as_host,
    registry_of,
)
from prial._web.http.errors import Unauthorized
from prial._web.http.replies import Csv, download
from prial._web.routes.analysis import analyse
from prial._web.tables.groups import Groups, Visit
from prial._web.tables.reader import Reader

EVENINGS_AT_ONCE = 20
router = APIRouter(prefix="/api", responses=models.REFUSALS)


def _groups(request: Request) -> Groups:
    found: Groups = request.app.state["groups"]
    return found


def _described(request: Request, visit: Visit) -> group_models.Group:
    state, group = visit.state, groups.group_of(visit.state)
    return group_models.Group.model_validate(
        {
            "group": visit.link,
            "name": group.name,
            "owner": group.owner,
            "evenings": group.evening,
            "tonight": _groups(request).tonight(visit),
            "members": groups.members(state),
            "seat": visit.member,
            "is_owner": visit.is_owner,
        }
        | {name: getattr(state, name) for name in group_models.SETTINGS}
    )


@router.post("/tables/{table}/group")
async def keep_as_a_group(
    request: Request, table: Link, caller: Seated, wanted: group_models.NewGroup
) -> group_models.KeptGroup:
    """For the host, who becomes its owner. The table, open or closed, is its first evening."""
    key, stored = wanted.key or new_token(), caller.live.store.read.group(hashed(table))
    if not (stored and stored.owner_hash == hashed(key)):
        async with as_host(request, caller) as hosted:
            groups.keep(hosted, wanted.name, key)
    return group_models.KeptGroup(group=group_link(table), key=key)


@router.get("/groups/{group}", openapi_extra=models.TOKEN_OPTIONAL)
async def look_at_a_group(
    request: Request, group: GroupLink, token: GroupToken
) -> group_models.Group:
    """Its members with their totals, its settings, and tonight's table."""
    return _described(request, _groups(request).visit(group, token))


@router.get("/groups/{group}/evenings", openapi_extra=models.TOKEN_OPTIONAL)
async def read_the_season(
    request: Request,
    group: GroupLink,
    token: GroupToken,
    before: Annotated[
        int, Query(ge=1, le=10**9, description="Only evenings with a lower number.")
    ] = 10**9,
) -> group_models.Season:
    """The latest twenty evenings, newest first."""
    visit, read = _groups(request).visit(group, token), registry_of(request).store.read
    held = read.evenings(visit.stored.id, before, EVENINGS_AT_ONCE)
    return group_models.Season.model_validate(
        {"evenings": [season.summary(evening, visit.link) for evening in held]}
    )


@router.get(
    "/groups/{group}/season.csv",
    response_class=Csv,
    responses=models.AS_JSON,
    openapi_extra=models.TOKEN_OPTIONAL,
)
async def download_the_season(request: Request, group: GroupLink, token: GroupToken) -> Response:
    """A row for each player at each evening, oldest first."""
    visit, path = _groups(request).visit(group, token), registry_of(request).store.path
    text = await analyse(request, _season_as_csv, path, visit.stored.id, visit.state.evening)
    return Csv(text, headers=download("prial-season.csv"))


def _season_as_csv(path: Path, group_id: int, evenings: int) -> str:
    with closing(Reader(path)) as read:
        held = (it for number in range(evenings) for it in read.evenings(group_id, number + 2, 1))
        return season.as_csv(held)


@router.post("/groups/{group}/evenings")
async def play_again(request: Request, group: GroupLink, token: GroupToken) -> group_models.Tonight:
    """For any member, who is seated as its host. If an evening is on, this only names it."""
    async with _groups(request).changing(group, token) as visit:
        link = await _groups(request).play_again(visit, address_of(request))
    return group_models.Tonight(table=link)


@router.patch("/groups/{group}")
async def rename_a_group(
    request: Request, group: GroupLink, token: GroupToken, wanted: group_models.Named
) -> group_models.Group:
    """For the owner."""
    async with (every := _groups(request)).changing(group, token) as visit:
        visit.check_owner()
        async with every.latest(visit) as table:
            groups.rename(table, wanted.name)
        return _described(request, every.visit(group, token))


@router.delete("/groups/{group}/members/{seat}")
async def remove_a_member(
    request: Request, group: GroupLink, token: GroupToken, seat: int
) -> group_models.Group:
    """For the owner. Their token stops working, and their results stay in the season."""
    async with (every := _groups(request)).changing(group, token) as visit:
        visit.check_owner()
        async with every.latest(visit) as table:
            groups.remove_member(table, seat)
        return _described(request, every.visit(group, token))


@router.post("/groups/{group}/owner")
async def become_the_owner(
    request: Request, group: GroupLink, token: GroupToken, wanted: group_models.NewOwner
) -> models.TakenSeat:
    """With the owner's key. It opens no card that was dealt before."""
    own = wanted.token or new_token()
    async with (every := _groups(request)).changing(group, token) as visit:
        if not visit.has_key:
            raise Unauthorized("This needs the owner's key, sent as 'Authorization: Bearer KEY'.")
        async with every.latest(visit) as table:
            seat = groups.become_owner(table, own)
    return models.TakenSeat(seat=seat, token=own)


@router.delete("/groups/{group}")
async def delete_a_group(
    request: Request, group: GroupLink, token: GroupToken
) -> group_models.Deleted:
    """For the owner. All its evenings go with it, tonight's too."""
    async with (every := _groups(request)).changing(group, token) as visit:
        visit.check_owner()
        await every.delete(visit)
    return group_models.Deleted()
