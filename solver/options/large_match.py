"""--floats and --lookahead: how a match is solved. Their defaults follow the answer's format."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from solver.engine.effort import first_quick, slowness, ways_to_solve
from solver.game.lookahead import AUTO, WHOLE_MATCH
from solver.game.setup import Setup
from solver.options.given import Given
from solver.options.output import Output

_FOR_PEOPLE = ("text", "markdown", "html", "latex")
_SURE_DIGITS = 8  # places of a percentage that floats are sure to get right


class Audience(NamedTuple):
    """What the audience of an answer needs. A program needs neither of the shortcuts."""

    takes_floats: bool = False  # only rounded values are shown
    takes_auto: bool = False  # a player is waiting for advice
    wants_fractions: bool = False  # with --exact


_AUDIENCE = ContextVar("audience", default=Audience())  # noqa: B039


@contextmanager
def answering(audience: Audience) -> Iterator[None]:
    """Answer the questions that are asked inside this block for that audience."""
    token = _AUDIENCE.set(audience)
    try:
        yield
    finally:
        _AUDIENCE.reset(token)


def audience_of(command: str, output: Output) -> Audience:
    is_rounded = output.format in _FOR_PEOPLE and (output.digits or 0) <= _SURE_DIGITS
    is_exact = output.exact or output.cite or command in ("verify", "export", "graph")
    takes_floats, is_text = is_rounded and not is_exact, output.format == "text" and not output.pick
    advises = command in ("advise", "table", "review", "play")
    return Audience(takes_floats, takes_floats and is_text and advises, output.exact)


def bar_to_floats(given: Given) -> str:
    """The option that rules out floats and a short lookahead, if one is given."""
    no_floats = "" if given.switch("floats", True) else given.quote("floats")
    return "--exact" if _AUDIENCE.get().wants_fractions else no_floats


def read_way_to_solve(given: Given, setup: Setup) -> Setup:
    """A match with its lookahead and its kind of numbers settled."""
    audience, wants_floats = _AUDIENCE.get(), given.switch("floats")
    name = given.text("lookahead", AUTO if audience.takes_auto else WHOLE_MATCH.name)
    if other := bar_to_floats(given):
        if wants_floats or name not in (AUTO, WHOLE_MATCH.name):
            reason = f"its values are in floats, which {other} rules out. Give only one of them."
            raise given.refusal("floats" if wants_floats else "lookahead", reason)
        return setup
    ways = ways_to_solve(setup, floats=wants_floats or audience.takes_floats or name == AUTO)
    if wants_floats and setup.goal.sums_cargo:
        del ways[0]  # the whole match in fractions
    if name != AUTO:
        return first_quick([way for way in ways if way.lookahead.name == name])
    chosen, zeros = first_quick(ways), (0,) * setup.players
    from_start = chosen._replace(standings=zeros, played=0, scores=(), leader_used=None)
    return chosen._replace(auto=not chosen.lookahead.whole_match or slowness(from_start) > 1)
