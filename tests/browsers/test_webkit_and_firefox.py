"""A game with a reload, in the two engines that the page's own tests do not use."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

# Browsers call home, so each runs with its server where loopback is the only network. Its
# processes have a namespace too, and so all end together.
ALONE = [
    *("unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--fork", "--kill-child"),
    *("sh", "-c", 'ip link set lo up && exec "$@"', "sh"),
]
NEEDS = {
    "webkit": (["WebKitWebDriver", "Xvfb", "dbus-run-session"], "webkit2gtk-driver xvfb dbus-x11"),
    "firefox": (["firefox-esr"], "firefox-esr"),
}


@pytest.mark.browser
@pytest.mark.parametrize("name", NEEDS)
def test_a_game_with_a_reload_and_each_kind_of_deal(name):
    programs, packages = NEEDS[name]
    if not all(map(shutil.which, [*programs, "unshare", "ip"])):
        pytest.skip(f"This needs {name} on Debian: 'sudo apt install {packages} iproute2'.")
    if subprocess.run([*ALONE, "true"]).returncode:
        pytest.skip("This needs a network namespace: allow 'unshare --map-root-user --net'.")
    script = Path(__file__).with_name("visit.py")
    variables = {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(
        [*ALONE, sys.executable, script, name], env=os.environ | variables, timeout=500
    )
    assert done.returncode == 0, f"See its output below, and the screenshots in {Path.cwd()}"
