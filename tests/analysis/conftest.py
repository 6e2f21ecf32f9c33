import json
import shlex

import pytest


@pytest.fixture
def advice(prial_command):
    def command(line):
        result = prial_command("advise", *shlex.split(line), "--json")
        assert (result.status, result.err) == (0, "")
        return json.loads(result.out)

    return command
