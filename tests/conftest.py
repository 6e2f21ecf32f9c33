import io
import os
from collections import defaultdict
from dataclasses import dataclass

import pytest
from browsing import Visitor, find_chromium, launch
from hypothesis import settings
from playwright.sync_api import sync_playwright
from servers import ROOMY, running

import prial
from prial._cli.main import run

# A test that takes most games takes only these in `make test`, and the rest in `make test-slow`.
FEW = "three-card-brag", "teen-patti", "crash", "guts", "draw-poker", "bragg", "stud-high-low"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def words(self):
        """The output without its line breaks."""
        return " ".join(self.out.split())


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("prial._cli.files.user_data_path", lambda *_, **__: tmp_path / "data")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def prial_command(capsys, monkeypatch):
    def command(*arguments, typing=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typing)))
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return command


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its tables wait between games until a player is ready."""
    with running(tmp_path_factory.mktemp("tables"), ROOMY) as served:
        yield served


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        pytest.skip(
            "The browser tests need Chromium: 'sudo apt install chromium', or on macOS and Windows"
            " install Chrome and set PRIAL_CHROMIUM to its path."
        )
    # The page is reached by a name, so that it gets no more trust than on a home network.
    with sync_playwright() as playwright:
        yield launch(playwright, "--host-resolver-rules=MAP kitchen.test 127.0.0.1")


@pytest.fixture
def visitor(browser, server):
    """Makes separate browsers, none of which may log an error."""
    made = []

    def visitor(*arguments, port=server.port, **how):
        made.append(Visitor(browser, f"http://kitchen.test:{port}", *arguments, **how))
        return made[-1]

    yield visitor
    errors = [error for it in made for error in it.errors]
    for it in made:
        it.context.close()
    assert errors == []


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    games_tried = defaultdict(set)
    for item in items:
        games_tried[item.function] |= _games_of(item)
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if len(games_tried[item.function]) > 2 * len(FEW) and _games_of(item).isdisjoint(FEW):
            item.add_marker("slow")


def _games_of(item):
    given = item.callspec.params.values() if hasattr(item, "callspec") else ()
    return {it for it in given if isinstance(it, str)} & {*prial.GAMES}


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _unless_skips_are_banned((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _unless_skips_are_banned((yield))


def _unless_skips_are_banned(report):
    if report.skipped and os.environ.get("PRIAL_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped: {report.longrepr}"
    return report
