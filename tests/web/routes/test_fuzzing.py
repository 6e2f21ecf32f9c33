"""Schemathesis over the API, and Hypothesis over sockets and files, look for a crash or a 500."""

import json
import tomllib
from contextlib import suppress

import pytest
import schemathesis
import tomli_w
from helpers import FUZZ, STORED
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks
from servers import open_socket
from websockets.exceptions import ConnectionClosed

import prial
from prial._evening.hosted.proof import verify
from prial._recipes.language import FIELDS
from prial._web.study.reviewing import review_file

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters())
anything = st.recursive(
    leaves, lambda it: st.lists(it) | st.dictionaries(st.text(), it), max_leaves=6
)


TAPS = st.sampled_from(["me As", "me Kd", "p1 in", "p2 out", "p9 bet 1", "look", "", "\ud800"])
TOLD = st.sampled_from(["AsKd", "As", "K K 4", "Jk", "?", "\ud800"])


def thorough(examples):
    return settings(max_examples=examples * FUZZ, suppress_health_check=[*HealthCheck])


@pytest.fixture(scope="module")
def api(server):
    return schemathesis.openapi.from_url(f"{server.url}/openapi.json")


@pytest.mark.slow
def test_every_route_at_a_real_table(server, api):
    operations = [it.ok() for it in api.get_all_operations()]
    assert len(operations) == 36
    reached = set()

    def fuzz(operation, host):
        @thorough(8)
        @given(st.one_of([operation.as_strategy(it) for it in schemathesis.GenerationMode]))
        def call(case):
            case.path_parameters = {
                **(case.path_parameters or {}),
                "table": host.link,
                "group": host.link,
            }
            if "after" in (case.query or {}) and str(case.query["after"]).isdigit():
                case.query["after"] = 0  # which need not wait
            case.headers = {"Authorization": f"Bearer {host.token}"}
            reached.add(case.call_and_validate(checks=CHECKS).status_code)

        call()

    for operation in operations:
        host = server.playing("guts", people=3, settings={"proof": True})[0]
        if "{group}" in operation.path:
            host.ok("POST", "/group", {"name": "Ours"})
        fuzz(operation, host)
    assert {200, 409, 422} <= reached


@pytest.mark.parametrize(
    "route", ["drill", "hand", "explore", "rules", "frequencies", "call", "game"]
)
@thorough(15)
@given(
    st.fixed_dictionaries(
        {"game": st.sampled_from(["guts", "put-and-take", "bragg", "indian-poker", "x"])},
        optional={
            "options": st.dictionaries(st.sampled_from(["ante", "ranks", "ghost"]), leaves),
            "players": st.integers(0, 11),
            "kind": st.sampled_from(["declare", "vie", "set", "x"]),
            "told": TOLD,
            "actions": st.lists(TAPS, max_size=3),
        },
    )
)
def test_the_pages_own_routes(server, route, body):
    assert status_of(server, route, body) in (200, 422)


@pytest.mark.parametrize("route", ["spot", "spot/advice", "spot/odds", "spot/drill"])
@thorough(15)
@given(
    st.fixed_dictionaries(
        {
            "game": st.sampled_from(["guts", "put-and-take", "bragg", "indian-poker"]),
            "stacks": st.lists(st.sampled_from([100, 100, 1, 0]), min_size=1, max_size=3),
            "seat": st.integers(-1, 2),
            "taps": st.lists(TAPS, max_size=4),
        },
        optional={
            "pot": st.integers(-1, 9),
            "scores": st.lists(st.integers(-1, 3), max_size=3),
            "told": TOLD,
            "own": st.sampled_from(["in", "set As", "\ud800"]),
        },
    )
)
def test_any_spot_is_answered_or_refused(server, route, body):
    assert status_of(server, route, body) in (200, 422)


def status_of(server, route, body):
    how = {"content": json.dumps(body), "headers": {"Content-Type": "application/json"}}
    return server.http.post(f"/page/{route}", **how).status_code


@thorough(60)
@given(
    st.dictionaries(
        st.sampled_from(FIELDS),
        leaves | st.lists(leaves) | st.dictionaries(st.sampled_from(["wild", "\ud800"]), leaves),
        max_size=2,
    )
)
def test_any_draft_is_judged(server, fields):
    body = json.dumps({"recipe": {"format": 1, "name": "A", "steps": ["down 5"]} | fields})
    headers = {"Content-Type": "application/json"}
    judged = server.http.post("/page/recipes/judge", content=body, headers=headers).json()
    assert ("fault" in judged) != ("game" in judged)


@thorough(40)
@given(st.text(st.characters() | st.just("\ud800"), max_size=40), st.sampled_from(range(4)))
def test_any_text_in_a_field(server, text, field):
    ann, _ = server.playing()
    path, body = [
        ("/seats", {"name": text}),
        ("/chat", {"text": text}),
        ("/actions", {"decision": ann.look()["decision"], "action": f"choose guts {text}"}),
        ("/actions", {"decision": text, "action": text}),
    ][field]
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {ann.token}"}
    reply = server.http.post(
        f"/api/tables/{ann.link}{path}", content=json.dumps(body), headers=headers
    )
    assert reply.status_code in (200, 409, 422)
    assert ann.send("GET").status_code == 200


@thorough(60)
@given(st.data())
def test_any_messages_on_a_socket(server, caplog, data):
    ann = server.open()
    greeting = st.fixed_dictionaries(
        {"table": st.just(ann.link) | anything, "token": st.just(ann.token) | anything}
    )
    message = (
        (greeting | anything).map(json.dumps) | st.binary() | st.sampled_from(["ping", "[" * 4000])
    )
    with open_socket(server.port) as page:
        with suppress(ConnectionClosed):
            for each in [*data.draw(st.lists(message, max_size=3)), "the end"]:
                page.send(each)
            while True:
                page.recv(10)
        assert page.close_code in (1009, 4401, 4404, 4422)
    assert not caplog.records


def places(value):
    inside = value.keys() if isinstance(value, dict) else range(len(value))
    for key in inside:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.parametrize(
    "name", ["proof-1.toml", "proof-2.toml", "history-1-full.toml", "evening-1.toml"]
)
@thorough(80)
@given(st.data())
def test_any_change_to_a_file_is_read_or_refused(name, data):
    record = tomllib.loads((STORED / name).read_text(encoding="utf-8"))
    whole, key = data.draw(st.sampled_from([*places(record)]))
    words = st.sampled_from(["", "As", "p1 fold", "p9", "guts", "Jk Jk"]) | st.text(max_size=5)
    values = st.integers(-2, 2**70) | st.booleans() | words
    whole[key] = data.draw(values | st.lists(values, max_size=3) | st.just({}))
    if data.draw(st.booleans()):
        del whole[key]
    text = tomli_w.dumps(record).encode()
    for read in verify, prial.loads, lambda it: review_file(it, 1, 0, None):
        try:
            assert read(text)
        except prial.PrialError as error:
            assert 0 < len(str(error)) < 600  # noqa: PT017
