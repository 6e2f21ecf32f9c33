"""`prial serve`, and the hosting page's set-ups, run for real on loopback."""

import re
import shutil
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import psutil
import pytest
import segno
from browsing import Visitor
from commands import posix_only
from helpers import ROOT
from servers import heard, opened, play_out, running, serve, until

from prial._evening.hosted import seating
from prial._evening.hosted.table import MOST_GAMES
from prial._web.http.addresses import check_public_url, likeliest_first
from prial._web.http.limits import Limits

pytestmark = pytest.mark.slow


def block(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.search(f"```{language}\n(.*?)```", text, re.S)[1]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_it_says_how_to_let_phones_in_and_leaves_nothing_behind(stop):
    with serve("--pace", "0") as (process, served, said):
        assert "make host" in said
        (ann,) = served.playing("indian-poker", people=1, bots=1)
        play_out([ann])
        children = psutil.Process(process.pid).children()
        assert children
        process.send_signal(stop)
        logged = process.stderr.read()
        until(lambda: all(not it.is_running() or it.status() == "zombie" for it in children))
    assert ann.link not in logged
    assert stop != signal.SIGINT or (process.returncode, logged) == (0, "")


def test_the_printed_code_holds_the_printed_address():
    with serve("--public-url", "HTTPS://Example.org:443/prial") as (_, served, said):
        assert "open https://example.org/prial/\n" in said
        ann = served.open()
        for prefix in "", "/prial":  # whether or not the proxy strips it
            invitation = served.http.get(f"{prefix}/page/tables/{ann.link}/invitation").json()
            assert invitation["url"] == f"https://example.org/prial/#/t/{ann.link}"
        assert served.http.get("/prial").headers["location"] == "/prial/"
    halves = [line[2:] for line in said.splitlines() if "█" in line]
    dark = [[it not in lit for it in line] for line in halves for lit in ("▀█", "▄█")]
    code = segno.make("https://example.org/prial/", error="m", micro=False)
    assert dark[:-1] == [[*map(bool, row)] for row in code.matrix_iter(border=2)]


def test_a_host_at_the_servers_own_screen_hands_out_the_networks_address(tmp_path, server):
    with running(tmp_path, lan_url="http://192.168.1.20:8357/") as served:
        link = served.open().link
        invitation = served.http.get(f"/page/tables/{link}/invitation").json()
    assert invitation == {"url": f"http://192.168.1.20:8357/#/t/{link}", "reachable": True}
    assert not server.http.get(f"/page/tables/{server.open().link}/invitation").json()["reachable"]


def test_the_home_network_comes_before_containers_and_tunnels():
    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("tun0", "10.8.0.2")]
    assert likeliest_first(found[:2]) == ["172.17.0.1"]
    found += [("eth0", "10.0.0.5"), ("wlan0", "192.168.1.20"), ("eth1", "169.254.3.3")]
    assert likeliest_first(found) == ["192.168.1.20", "10.0.0.5"]


@pytest.mark.parametrize("home", ["192.168.178.23", "10.0.0.5"])
def test_the_home_network_comes_before_a_virtual_one_with_a_plain_name(home):
    found = [("Ethernet 2", "192.168.56.1"), ("Local Area Connection* 2", "192.168.137.1")]
    assert likeliest_first([*found, ("Wi-Fi", home)]) == [home, "192.168.56.1", "192.168.137.1"]


@pytest.mark.parametrize(
    ("flags", "can", "words"),
    [(["--lan"], True, "is kept awake"), (["--lan"], False, "cannot keep"), ([], True, "")],
)
def test_the_computer_is_kept_awake_while_it_serves_phones(
    prial_command, monkeypatch, flags, can, words
):
    happened = []

    @contextmanager
    def awake(on_fail):
        happened.append(on_fail)
        yield SimpleNamespace(active=can)
        happened.append("released")

    monkeypatch.setattr("wakepy.keep.running", awake)
    monkeypatch.setattr("prial._web.http.server.serve", lambda *_: happened.append("served"))
    said = prial_command("serve", "--port", 0, *flags).words
    assert happened == (["pass", "served", "released"] if flags else ["served"])
    assert (words in said, "awake" in said) == (True, bool(flags))


def is_waiting(seat):
    with seat.spectator().socket() as page:
        return heard(page)["table"]["players"][seat.number]["here"]


@posix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_waiting_requests_are_answered_and_the_server_stops_in_silence(stop):
    with serve() as (process, served, _), ThreadPoolExecutor() as thread:
        ann, bob = served.playing("guts")
        with opened(ann):
            waiting = thread.submit(bob.send, "GET", "?after=99")
            until(lambda: is_waiting(bob))
            process.send_signal(getattr(signal, stop))
            assert waiting.result().status_code == 200
            assert process.stderr.read() == ""


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--public-url", "example.org"], "must be like https://"),
        (["--public-url", "https://example.org/?a"], "must be like https://"),
        (["--public-url", "https://example.org/api"], "which Prial uses"),
        (["--lan", "--host", "127.0.0.1"], "not both"),
        (["--port", "70000"], "65535"),
        (["--data", "file"], "Cannot keep tables"),
    ],
)
def test_bad_flags(prial_command, tmp_path, flags, cause):
    (tmp_path / "file").touch()
    result = prial_command("serve", *flags)
    assert (result.status, cause in result.err) == (2, True)


def test_a_port_in_use(prial_command, server):
    assert "is in use" in prial_command("serve", "--port", server.port).err


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def caddy(folder, port, upstream):
    """The manual's Caddyfile, kept to loopback and with a certificate of Caddy's own."""
    local = "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects"
    config = block("hosting.md", "caddyfile").replace(
        "{", f"{{\n{local}\ndefault_bind 127.0.0.1", 1
    )
    config = config.replace("example.org", f"kitchen.test:{port}").replace("8357", str(upstream))
    (folder / "Caddyfile").write_text(config)
    with (folder / "caddy.log").open("w") as log:
        process = subprocess.Popen(["caddy", "run"], cwd=folder, stderr=log)
    try:
        until(lambda: [*folder.rglob("kitchen.test.crt")])
        yield
    finally:
        process.kill()
        process.wait()


@pytest.mark.skipif(not shutil.which("caddy"), reason="It needs Caddy: 'sudo apt install caddy'.")
def test_https_and_sockets_through_the_proxy_under_a_prefix(tmp_path, browser):
    port, upstream = free_port(), free_port()
    url = f"https://kitchen.test:{port}/prial"
    with caddy(tmp_path, port, upstream):
        ann = Visitor(browser, url, ignore_https_errors=True)
        with running(tmp_path / "tables", port=upstream, public_url=check_public_url(url)):
            ann.page.goto(url)
            ann.page.get_by_label("Your name").fill("Ann")
            ann.tap("Open a table")
            link = ann.page.get_by_label("The table\u2019s link").input_value()
            assert link == ann.page.url
            ann.tap("Add a bot: easy")
            ann.tap("Start with 2 players")
            assert ann.wait() == "choose"
            assert ann.errors == []
        address = f"api/tables/{link.rpartition('/')[2]}"
        assert ann.page.evaluate(f"fetch('{address}').then(it => it.status)") == 502
        ann.context.close()
        until(lambda: "connection refused" in (tmp_path / "caddy.log").read_text())
    assert link.rpartition("/")[2] not in (tmp_path / "caddy.log").read_text()


@pytest.mark.skipif(not shutil.which("sqlite3"), reason="It needs 'sudo apt install sqlite3'.")
def test_the_manuals_backup_is_private_and_restores_with_nothing_else_lost(tmp_path):
    folder, manual = tmp_path / "prial-tables", (ROOT / "docs" / "hosting.md").read_text("utf-8")
    back_up, restore = re.findall("```sh\n(.*?)```", manual.partition("## What is kept")[2], re.S)
    with serve(data=folder) as (_, served, _):  # which is killed, and so leaves its log behind
        ann, _ = served.playing("guts")
        before = ann.look()
        subprocess.run(back_up, shell=True, check=True)
        ann.answer("in")
    assert (tmp_path / "tables-copy.sqlite").stat().st_mode & 0o077 == 0
    (folder / "last-evening.toml").write_text("kept")
    subprocess.run(restore, shell=True, check=True)
    with running(folder) as restored:
        assert ann.at(restored).look() == before
    assert (folder / "tables.sqlite").stat().st_mode & 0o077 == 0
    assert (folder / "last-evening.toml").read_text() == "kept"


def test_the_api_pages_example(server, capsys, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    names = {}
    exec(block("api.md", "python").replace("8357", str(server.port)), names)
    names["http"].close()
    assert sum(map(int, re.findall(r"\d+", capsys.readouterr().out))) == 200


def test_the_hosting_page_states_every_limit():
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8").partition("## Limits")[2]
    limits = {name: it for name, it in vars(Limits()).items() if name not in ("history", "pings")}
    numbers = [it[0] if isinstance(it, tuple) else it for it in limits.values()]
    for number in *numbers, seating.LONGEST_NAME, seating.LONGEST_REMARK, MOST_GAMES:
        assert re.search(rf"(?<![\d,]){number:,}(?!,?\d)", page)
