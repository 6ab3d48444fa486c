"""How large a verification or a simulation is, and the refusal of one that is too large."""

from collections.abc import Callable
from math import comb, log2, perm
from typing import NamedTuple

from solver.check.proof.situations import is_anonymous
from solver.engine.match_size import seating_count
from solver.engine.size import game_size
from solver.engine.summed.size import round_counts
from solver.errors import QuestionError
from solver.game.crew import Crew
from solver.game.setup import Setup
from solver.game.standings import rounds_to_go
from solver.game.turn_counts import turn_counts
from solver.limits.refusal import A_MINUTE, past_limit
from solver.limits.size import MOST_SECONDS, Size, capped, fractions, products

_SOLVES = 4  # each command whose answer is checked solves the game anew


# Refusals


def admit_verify(setup: Setup) -> None:
    if not setup.unlimited and not verify_size(setup).fits:
        reason = past_limit(A_MINUTE, f"Use {_smaller(setup)}, try simulate")
        work = "verify visits every cargo in every situation of every round"
        raise QuestionError(f"{work}, and here that is {reason}")


def admit_tail(setup: Setup, steady_pot: int | None) -> None:
    """Refuse a pot in which best play changes over more replays than can be checked.

    `steady_pot` is the pot from which on play stays the same. It is only known once the pot is
    solved, so `admit_verify` cannot allow for it.
    """
    replays = 0 if steady_pot is None else (steady_pot - int(setup.prizes[0])) // setup.players
    if (
        replays > 1
        and not setup.unlimited
        and not verify_size(setup._replace(repeats=replays)).fits
    ):
        reason = past_limit(A_MINUTE, "Add --repeats 20")
        raise QuestionError(
            f"Best play changes up to a pot of {steady_pot:,} antes, which takes verify {reason}"
        )


def admit_games(setup: Setup, games: int, tables: int) -> None:
    """Refuse too long a simulation. It plays `games` from each of `tables` starts."""
    if not setup.unlimited and not simulate_size(setup, games * tables).fits:
        fewer = (n for n in (10**6, 10**5, 10**4, 1000, 100, 10) if n < games)
        fits = next((n for n in fewer if simulate_size(setup, n * tables).fits), None)
        raise _too_long(games, f"--games {fits}" if fits else _smaller(setup))


def turn_budget(setup: Setup, games: int) -> Callable[[int], None]:
    """A function that takes the turns played so far, and refuses once they are far too many.

    Ties can repeat without end, so games may run much longer than was estimated.
    """
    most = 3 * MOST_SECONDS / Size(steps=turn_steps(setup)).seconds

    def spend(turns: int) -> None:
        if turns > most and not setup.unlimited:
            raise _too_long(games, "fewer --games or --repeats 10")

    return spend


def _too_long(games: int, cure: str) -> QuestionError:
    return QuestionError(f"--games {games}: these would go {past_limit(A_MINUTE, f'Use {cure}')}")


def _smaller(setup: Setup) -> str:
    """The options that would make the game smaller, in words for a refusal."""
    if setup.goal.is_match:
        return "a shorter match or fewer --players"
    fewer = ["--players"] if setup.players > 1 else []
    if setup.repeats:
        fewer.append("--repeats")
    return f"fewer {', '.join([*fewer, '--dice'])} or --rolls"


# Sizes


class RoundsAhead(NamedTuple):
    """How many `different` rounds can come up in a game, and how many it plays `in_a_row`."""

    different: float = 1
    in_a_row: int = 1


def rounds_ahead(setup: Setup) -> RoundsAhead:
    if not setup.goal.is_match:
        return RoundsAhead()
    if setup.goal.sums_cargo:
        return RoundsAhead(*round_counts(setup))
    return RoundsAhead(seating_count(setup), rounds_to_go(setup))


def verify_size(setup: Setup) -> Size:
    """The size of checking a game, and of solving it for each command that is checked."""
    rounds = rounds_ahead(setup)
    # Under lookahead, every later round is solved on its own.
    solves = _SOLVES + (0 if setup.lookahead.whole_match else rounds.different)
    return _proof_size(setup, rounds) + solves * game_size(setup)


def _proof_size(setup: Setup, rounds: RoundsAhead) -> Size:
    """The checker's own work: the table of one turn, every round, and every tie-break."""
    rules, players = setup.rules, setup.players
    moves = capped(turn_counts(rules).positions + turn_counts(rules).rerolls) * rules.rolls
    throws = capped(comb(rules.dice + rules.faces, rules.faces)) * len(rules.sequence)
    size = Size(steps=4 * throws + 15 * moves) + fractions(3 * moves, _bits(setup, 1))
    repeats = (1 + setup.repeats if setup.repeats else players) if setup.tie_rule.can_repeat else 1
    depth, count = rounds.in_a_row * repeats, rounds.different
    if setup.tie_rule.replays:
        orders = players if len(set(setup.styles)) > 1 and not setup.goal.is_match else 1
        count *= 1 + setup.repeats if setup.repeats else orders * (1 + 5 * setup.goal.ante)
    if setup.goal.sums_cargo:  # the turns of this round are shared with no other
        count += capped(turn_counts(rules).scores ** max(0, players - setup.seat - 1)) / players
    size += count * _round_size(setup, depth)
    for tied in range(2, players + 1 if setup.tie_rule.plays_off and size.fits else 0):
        groups = capped(min(len(set(setup.styles)) ** tied, comb(players, tied) * tied))
        size += groups * (setup.repeats or 1) * _round_size(setup.tie_break(range(tied)), repeats)
    return size


def simulate_size(setup: Setup, games: int) -> Size:
    """The size of throwing the dice, and of solving each round that the games come to."""
    rounds = rounds_ahead(setup)
    played = capped(games) * rounds.in_a_row * _plays_of_a_round(setup)
    size = Size(steps=20 * capped(games) + played * setup.players * turn_steps(setup))
    if setup.goal.sums_cargo or not setup.lookahead.whole_match:  # no round is solved again
        new_turns = min(played, rounds.different * turn_counts(setup.rules).scores) * setup.players
        size += Size(steps=new_turns * (80 if setup.lookahead.whole_match else 15))
    elif setup.goal.is_match:
        size += min(played, rounds.different) / 3 * _round_size(setup, rounds.in_a_row)
    return size + 2 * game_size(setup)


def turn_steps(setup: Setup) -> int:
    """The steps that one simulated turn takes."""
    rules = setup.rules
    # Past a few players, the same scores seldom come twice, so each policy is looked up anew.
    lookup = 10 + setup.players if setup.players > 4 else 0
    return 10 + rules.rolls * (2 + rules.dice // 3) + lookup


def _round_size(setup: Setup, depth: int) -> Size:
    """Checking one round whose values have the digits of `depth` rounds."""
    rules, players, bits = setup.rules, setup.players, _bits(setup, depth)
    positions, ends = capped(turn_counts(rules).positions), turn_counts(rules).scores
    moves = (positions + capped(turn_counts(rules).rerolls)) * (rules.rolls - 1)
    # The rounds of a match share their layout, and most of their turns repeat an earlier one.
    steps = (30 + 4 * ends + moves) / (min(1 + setup.places / 2, 2.5) if setup.goal.is_match else 1)
    turn = Size(steps) + products(ends * players + moves, bits, _bits(setup, 1) / players)
    situations = sum(_situations(setup, seat) for seat in range(setup.seat, players))
    finishes = (
        capped(perm(players, setup.places) * 2 ** (players - 1)) if setup.goal.is_match else 0
    )
    if setup.goal.sums_cargo:  # each turn is checked by itself, and rounds share their later turns
        turn += Size(steps=130 * ends) + fractions(4 * players, bits * players / 2)
        return players * 2 * (1 + rules.rolls * setup.leader_sets_rolls / 2) * turn
    return situations * turn + fractions((10 + finishes) * players, bits) + Size(steps=5000)


def _situations(setup: Setup, seat: int) -> float:
    """About how many lists of earlier scores the checker tells apart."""
    scores, free = turn_counts(setup.rules).scores, seat - setup.seat
    placed = min(setup.places, free)
    level = free - placed + 1  # as many as can share the last of the places
    holders = level if is_anonymous(setup) else perm(free, max(placed - 1, 0)) * (2**level - 1)
    limits = (
        (setup.rules.rolls + 1) / 2 if setup.leader_sets_rolls and free and not setup.scores else 1
    )
    return capped(min(scores**free, comb(scores + placed - 1, placed) * holders)) * limits


def _bits(setup: Setup, depth: int) -> float:
    """The length, in bits, of the exact values after `depth` rounds."""
    rules = setup.rules
    return depth * setup.players * rules.dice * rules.rolls * log2(rules.die_ways)


def _plays_of_a_round(setup: Setup) -> float:
    """About how often a round is played until it is decided.

    Long runs of ties come from players who all bust, so this goes by the chance of a crew.
    """
    if not (setup.tie_rule.can_repeat or setup.repeats_busts):
        return 1
    players = 2 if setup.ties.plays_off else setup.players
    crew = float(Crew(setup.rules).chance((), setup.rules.rolls))
    if setup.goal.last_at_stake:
        decided = crew**players + players * (1 - crew) * crew ** (players - 1)
    else:
        decided = 1 - (1 - crew) ** players
    usual = 1.2 / max(decided, 1e-12)
    return usual if setup.repeats is None else min(usual, setup.repeats + 1)
