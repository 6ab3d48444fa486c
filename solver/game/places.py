"""Who takes which place in a round, and what that pays."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from solver.game.rules import Score
from solver.game.setup import Setup
from solver.game.ties import ROLL

# The groups of level seats, from the place at stake on: after 7, 9, 7 it is ((1,), (0, 2)). A bust
# that takes no place is left out, and so may be any group that is behind all of `Setup.places`.
Finish = tuple[tuple[int, ...], ...]
Chances = Sequence[Fraction]


def finish_of(setup: Setup, scores: Sequence[Score]) -> Finish:
    merits = list(map(setup.rules.merit, scores))
    busts_count = setup.goal.prize_for_bust is None
    seats = [seat for seat, score in enumerate(scores) if score or busts_count]
    seats.sort(key=merits.__getitem__, reverse=not setup.goal.last_at_stake)
    return tuple([tuple(level) for _, level in groupby(seats, merits.__getitem__)])


def tied_seats(finish: Finish) -> tuple[int, ...]:
    """The seats that are tied for the place at stake, if any are."""
    return finish[0] if finish and len(finish[0]) > 1 else ()


def expected_prizes(setup: Setup, finish: Finish, play_off: Chances = ()) -> dict[int, Fraction]:
    """What each seat of the finish can expect for its place.

    Where the tied seats play a round of their own, `play_off` has each one's chance to take the
    place at stake. Those who do not take it share the next places evenly.
    """
    prizes, expected = setup.prizes, dict[int, Fraction]()
    for level in finish:
        expected.update(zip(level, setup.ties.share(prizes[len(expected) :][: len(level)])))
    if play_off:
        runner_up = ROLL.share(prizes[1 : len(play_off)])[0]
        for seat, chance in zip(finish[0], play_off, strict=True):
            expected[seat] = chance * prizes[0] + (1 - chance) * runner_up
    return expected


def next_roll_off(setup: Setup, finish: Finish, places: int = 0) -> tuple[int, ...]:
    """The level seats that still have to roll for a place, if there are any.

    `places` is `setup.places`, from a caller that has it already.
    """
    at_stake = finish[: places or setup.places] if setup.ties.rolls_off else ()
    return next((level for level in at_stake if len(level) > 1), ())


def put_ahead(finish: Finish, seat: int) -> Finish:
    """The finish once a seat has taken the first of the places that it shared."""
    at = next(at for at, level in enumerate(finish) if seat in level)
    others = tuple([other for other in finish[at] if other != seat])
    return (*finish[:at], (seat,), others, *finish[at + 1 :])


def roll_offs(
    setup: Setup, finish: Finish, play_off: Chances = (), places: int = 0
) -> Iterator[tuple[Finish, Fraction]]:
    """Each way in which the roll-offs can end, with its chance."""
    places = places or setup.places
    level = next_roll_off(setup, finish, places)
    if not level:
        yield finish[:places], Fraction(1)
        return
    for seat, chance in zip(level, play_off or [Fraction(1, len(level))] * len(level), strict=True):
        for settled, later_chance in roll_offs(setup, put_ahead(finish, seat), places=places):
            yield settled, chance * later_chance
