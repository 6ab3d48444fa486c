"""How large a verification or a simulation is, and the refusal of one that is too large."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, combinations
from math import ceil, comb, inf, log, log2, perm, prod
from typing import NamedTuple

from solver.check.proof.situations import is_anonymous
from solver.engine.match_size import seating_count
from solver.engine.size import game_size
from solver.engine.solve import solve_turn
from solver.engine.summed.size import round_counts
from solver.errors import QuestionError
from solver.game.crew import Crew
from solver.game.functions import NamedFunction
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.standings import rounds_to_go
from solver.game.styles import SCORE, Style, Styles
from solver.game.turn_counts import turn_counts
from solver.limits.progress import is_watched, warn_if_long
from solver.limits.refusal import A_MINUTE, past_limit
from solver.limits.size import MOST_SECONDS, Size, capped, fractions, products

_SOLVES = 3  # for the claims, for the values of the seats, and for the turn of the mover
_FEW_REPEATS = 10
_LONG_GAME = 10_000  # rounds
_NEVER = 1e-30  # a chance, to divide by in place of a smaller one


# Refusals


def admit_verify(setup: Setup) -> None:
    if not (setup.unlimited or verify_size(setup).fits):
        reason = past_limit(A_MINUTE, f"Use {_smaller(setup)}, try simulate")
        work = "verify visits every cargo in every situation of every round"
        raise QuestionError(f"{work}, and here that is {reason}")
    if is_watched():
        warn_if_long("Checking the answer", verify_size(setup))


def admit_tail(setup: Setup, steady_pot: int | None) -> None:
    """Refuse a pot in which best play changes over more replays than can be checked.

    `steady_pot` is the pot from which on play stays the same. It is only known once the pot is
    solved, so `admit_verify` cannot allow for it.
    """
    replays = 0 if steady_pot is None else (steady_pot - int(setup.prizes[0])) // setup.players
    if replays > 1 and not (setup.unlimited or verify_size(setup._replace(repeats=replays)).fits):
        reason = past_limit(A_MINUTE, "Add --repeats 20")
        raise QuestionError(
            f"Best play changes up to a pot of {steady_pot:,} antes, which takes verify {reason}"
        )


def admit_games(setup: Setup, games: int, tables: int, exact_command: str) -> None:
    """Refuse too long a simulation. It plays `games` from each of `tables` starts.

    `exact_command` answers the same question without playing, for when fewer games are no cure.
    """
    if setup.unlimited or simulate_size(setup, games * tables).fits:
        if is_watched():
            warn_if_long("Playing these games", simulate_size(setup, games * tables))
        return
    if fewer := _games_that_fit(setup, games, tables):
        raise _too_long(games, f"--games {fewer}")
    cure = f"Ask {exact_command} for the exact values"
    if setup.tie_rule.can_repeat and (
        fewer := _games_that_fit(setup._replace(repeats=_FEW_REPEATS), games, tables)
    ):
        cure = f"Use --repeats {_FEW_REPEATS}" + (f" --games {fewer}" if fewer < games else "")
    cause = "this game is so large"
    if _rounds_played(setup) + _roll_off_throws(setup) > _LONG_GAME:
        cause = "busts or ties are so nearly certain here"
    raise QuestionError(
        f"--games {games}: {cause} that these would go {past_limit(A_MINUTE, cure)}"
    )


def _games_that_fit(setup: Setup, games: int, tables: int) -> int | None:
    """`games`, or else the largest of 10, 100 and so on below it that is within the limit."""
    counts = [games, *(10**power for power in range(6, 0, -1) if 10**power < games)]
    return next((n for n in counts if simulate_size(setup, n * tables).fits), None)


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
    played = capped(games) * _rounds_played(setup)
    size = Size(steps=20 * capped(games) + played * setup.players * turn_steps(setup))
    roll_off = _roll_off_throws(setup) * setup.players * (2 + setup.rules.dice / 3)
    roll_offs = 1 if setup.goal.sums_cargo else rounds.in_a_row
    size += Size(steps=capped(games) * roll_offs * roll_off)
    if setup.goal.sums_cargo or not setup.lookahead.whole_match:  # no round is solved again
        new_turns = min(played, rounds.different * turn_counts(setup.rules).scores) * setup.players
        size += Size(steps=new_turns * (80 if setup.lookahead.whole_match else 15))
    elif setup.goal.is_match:
        size += min(played, rounds.different) / 3 * _round_size(setup, rounds.in_a_row)
    elif setup.goal.ante:  # each size of the pot is solved, up to that of the longest game
        sizes = min(_rounds_played(setup) * (1 + log(games)), 1 + (setup.repeats or inf))
        size += sizes / 10 * _round_size(setup, 1)  # far quicker than checking it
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
    steps = (30 + 4 * ends + moves) / (min(1 + setup.places, 4) if setup.goal.is_match else 1)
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


# How long a game runs, when busts or ties hold it up


def _rounds_played(setup: Setup) -> float:
    """About how many rounds a game has, with its replays and tie-breaks."""
    in_a_row = rounds_ahead(setup).in_a_row
    if setup.players == 1 or setup.goal.solo:
        return in_a_row
    if not (setup.goal.sums_cargo or setup.repeats_busts):
        return in_a_row * _plays_of_a_round(setup)
    # A round in which all bust brings the end of a race no nearer.
    crew = Crew(setup.rules).chance((), setup.rules.rolls)
    wait = 1 / max(float(1 - (1 - crew) ** setup.players), _NEVER)
    if setup.repeats_busts:
        return in_a_row * wait * _plays_of_a_round(setup)
    if setup.rounds is not None or setup.first_to is None:
        return in_a_row
    room = setup.first_to - max(setup.totals(setup.scores))
    scores = setup.rules.scores()
    crews = capped(max(0, ceil(2 * room / (scores[1] + scores[-1]))))  # that the winner needs
    return max(in_a_row, crews * wait * min(crews, setup.players))


def _plays_of_a_round(setup: Setup) -> float:
    """About how often a round is played until its tie is settled, in full or as a tie-break."""
    if not setup.tie_rule.can_repeat:
        return 1
    decided = _chance_decided(setup, setup.styles)
    tied = 1 - decided
    if setup.goal.prize_for_bust is not None:  # busts tie with nobody
        all_bust = prod(_score_chances(setup.rules, style)[0] for style in setup.styles)
        tied = max(0, tied - all_bust)
    if setup.ties.plays_off:
        pairs = set(combinations(setup.styles, 2))
        decided = min(_chance_decided(setup, pair) for pair in pairs)
    return 1 + tied * min(1 / max(decided, _NEVER), setup.repeats or inf)


def _chance_decided(setup: Setup, styles: Styles) -> float:
    """The chance that just one of these players has the score nearest to the place at stake."""
    order = -1 if setup.goal.last_at_stake else 1
    counts = Counter(styles)
    chances = {style: _score_chances(setup.rules, style)[::order] for style in counts}
    behind = {style: [0, *accumulate(chances[style])] for style in counts}
    decided = 0.0
    for style, count in counts.items():
        others = counts - Counter([style])
        for rank, chance in enumerate(chances[style]):
            decided += count * chance * prod(behind[s][rank] ** n for s, n in others.items())
    return decided


@lru_cache(16)
def _score_chances(rules: Rules, style: Style) -> list[float]:
    """The chance of each score, from the bust up to the best. Play for the best average stands in
    for best play, and for a user's function."""
    if style.plays_for_goal or isinstance(style, NamedFunction):
        style = SCORE
    seat = solve_turn(Setup(rules, styles=(style,)))
    return [ways / seat.turn.denominator for ways in seat.policy.ways]


def _roll_off_throws(setup: Setup) -> float:
    """About how many throws of a roll-off come out level. That is many only with loaded dice."""
    rules = setup.rules
    if setup.players == 1 or setup.goal.solo or not (setup.goal.is_match or setup.ties.rolls_off):
        return 0
    alike = Fraction(sum(weight**2 for weight in rules.weights or ()), rules.die_ways**2)
    return 1 / min(1, max(rules.dice * float(1 - alike), _NEVER)) - 1
