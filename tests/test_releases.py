"""Every name, parameter, attribute, command and flag of the earlier releases is still there."""

import dataclasses
import inspect
import tomllib
from operator import attrgetter
from pathlib import Path

import pytest
from typer.main import get_command

import solver
from solver.cli.app import build_app

RELEASED = tomllib.loads(Path(__file__).with_name("releases.toml").read_text(encoding="utf-8"))


def released(section, name):
    """The words of an entry of releases.toml, with the shared lists spelt out."""
    words = RELEASED[section][name].split()
    return [each for word in words for each in RELEASED["shared"].get(word, word).split()]


def test_every_name_is_still_public():
    names = RELEASED["names"].split()
    assert set(names) - set(solver.__all__) == set()
    assert [name for name in names if not hasattr(solver, name)] == []


@pytest.mark.parametrize("name", RELEASED["parameters"])
def test_a_function_takes_every_parameter_that_it_took(name):
    words = released("parameters", name)
    by_position = words[: words.index("*")] if "*" in words else words
    parameters = inspect.signature(attrgetter(name)(solver)).parameters
    assert set(words) - {"*"} - parameters.keys() == set()
    in_order = [
        parameter.name
        for parameter in parameters.values()
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD and parameter.name != "self"
    ]
    assert in_order[: len(by_position)] == by_position


@pytest.mark.parametrize("name", RELEASED["attributes"])
def test_a_class_has_every_attribute_that_it_had(name):
    kind = getattr(solver, name)
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    attributes = {*dir(kind), *(field.name for field in fields)}
    assert set(released("attributes", name)) - attributes == set()


@pytest.mark.parametrize("name", RELEASED["commands"])
def test_a_command_parses_every_flag_that_it_had(name):
    command = get_command(build_app(name)).commands[name]
    unset = command.make_context(name, []).params
    for word in released("commands", name):
        typed = [word.removesuffix("="), "1"] if word.endswith("=") else [word]
        assert command.make_context(name, typed).params != unset, word


def test_the_program_has_the_flags_that_it_had():
    flags = {flag for parameter in get_command(build_app()).params for flag in parameter.opts}
    assert flags >= {"--version", "--install-completion", "--show-completion"}
