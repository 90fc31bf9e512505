"""Advice is in the terms of the interface in use."""

import re
import shlex
from dataclasses import replace

import numpy as np
import pytest

import stepper
from stepper.data import swamping
from stepper.text import LANGUAGES, InputError, Words
from stepper.text.options import Option

INTERFACES = ["python", "command", "player"]


@pytest.mark.parametrize(
    ("option", "said"),
    [
        (Option("sep", ";"), ['sep=";"', '--sep ";"', "“Separator: ;”"]),
        (Option("sep", " "), ['sep=" "', '--sep " "', "“Separator: space”"]),
        (Option("header", 3), ["header=3", "--header 3", "“Header row: 3”"]),
        (Option("header", False), ["header=False", "--no-header", "“Header row: none”"]),
        (Option("point_names"), ["point_names=…", "--point-names", "“Columns → Name”"]),
        (Option("columns"), ["columns=[…]", "--columns", "“Columns”"]),
        (Option("standardise", True), ["standardise=True", "--standardise", "“Standardise”"]),
        (
            Option("metric", "euclidean"),
            ['metric="euclidean"', "--set metric=euclidean", "“Distance: euclidean”"],
        ),
    ],
)
def test_an_option_is_said_in_three_ways(option, said):
    assert [option.say(Words("en", interface)) for interface in INTERFACES] == said


@pytest.mark.parametrize("sheet", ["2학기 성적", 'the "new" one', "$HOME", "a`b`", "{x}", "a\\b"])
def test_a_users_text_stays_text(sheet):
    python, command, _ = (Option("sheet", sheet).say(Words("ko", it)) for it in INTERFACES)
    assert eval(f"dict({python})") == {"sheet": sheet}
    assert shlex.split(command) == ["--sheet", sheet]
    assert not re.search("[$`]", re.sub("'.*'", "", command))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_an_error_advises_the_interfaces_own_option(load, lang):
    with pytest.raises(InputError) as caught:
        load("a\tb\n1,234\t5\n")
    python, command, player = (caught.value.message.say(Words(lang, it)) for it in INTERFACES)
    assert 'decimal=","' in python and '--decimal ","' in command
    assert Words(lang)("messages.option.labels.decimal") in player and "=" not in command + player


def test_a_swamping_column():
    data = stepper.load("wine")
    share = np.var(data.X[:, -1]) / data.X.var(axis=0).sum()
    assert f"“proline” makes up {share:.2%}" in str(swamping(data))
    assert "--standardise" in swamping(data).say(Words("ko", "command"))
    harmless = [stepper.load(data, standardise=True), stepper.load("iris")]
    harmless += [stepper.load([[1, 5], [9, 5]]), replace(data, canvas=np.eye(2))]
    assert list(map(swamping, harmless)) == [None] * 4
