"""What a command says to arguments that it cannot use."""

import pytest


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rules gutz", "Did you mean guts?"),
        ("rules", "Name a game"),
        ("rules guts -o gost=true", "Did you mean ghost?"),
        ("rules guts -o ghost=maybe", "ghost must be true or false, not 'maybe'"),
        ("rules guts -o ante", "as in ante=1"),
        ("rules guts -o ante=two", "ante must be a whole number, not 'two'"),
        ("rules guts -o ante=1 -o ante=2", "given twice"),
        ("rank As As Kd", "The card As is given twice."),
        ("rank", "Missing argument"),
        ("replay nowhere.toml", "Cannot read nowhere.toml: no such file"),
        ("replay .", "Cannot read ."),
        ("play crash --players 5", "Crash is for 2 to 4 players, not 5."),
        ("play --players 40", "from 2 to 17"),
        ("play --players many", "--players"),
        ("play bragg --chips 2", "needs 3 chips to start, and you have 2."),
        ("play --bots eazy", "Did you mean easy?"),
        ("play -n A -n A", "Two players are called 'A'."),
        ("play -n A,B,C -p 2", "3 people are named"),
        ("play -o ante=2", "Options belong to a game"),
        ("play guts --dealers-choice", "not both"),
        ("play --sed 1", "--seed"),
        ("resume", "There is no evening to resume."),
        ("plya", "play"),
        ("guts", "prial play guts"),
        ("play guts gost=true", "Did you mean ghost?"),
    ],
)
def test_bad_input_exits_with_one_message(prial_command, arguments, message):
    result = prial_command(*arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err
