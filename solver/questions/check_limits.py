"""How large a check may be. Costs are whole microseconds, so that no size overflows a float."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import accumulate
from math import comb, perm

from solver.check.situations import is_anonymous
from solver.game.crew import Crew
from solver.game.errors import QuestionError
from solver.game.goals import Win
from solver.game.match import is_over
from solver.game.setup import Setup, rotated
from solver.game.sizes import most_scores, position_count, reroll_count
from solver.game.standings import arrangements, possible_gains, rounds_to_go
from solver.questions.limits import seconds

_SECOND = 10**6
_BUDGET = 50 * _SECOND
_SOLVES = 4  # each command whose answer is checked solves the game anew
_LIFT = "lift the limit with --unlimited."


def admit_verify(setup: Setup) -> None:
    if not setup.unlimited and verify_cost(setup) > _BUDGET:
        raise QuestionError(
            "verify visits every cargo in every situation of every round, and here that is past "
            f"its limit of about a minute. Use {_smaller(setup)}, try simulate, or {_LIFT}"
        )


def admit_tail(setup: Setup, tail: int | None) -> None:
    """How long play changes with the pot is only known once the pot is solved."""
    replays = 0 if tail is None else (tail - int(setup.prizes[0])) // setup.players
    if not setup.unlimited and replays * _round_cost(setup, replays) > _BUDGET:
        raise QuestionError(
            f"Best play changes up to a pot of {tail:,} antes, which takes verify past its limit "
            f"of about a minute. Add --repeats 20, or {_LIFT}"
        )


def admit_games(setup: Setup, games: int, tables: int) -> None:
    """`tables` is the number of starts from which the games are played."""
    if not setup.unlimited and simulate_cost(setup, games * tables) > _BUDGET:
        fewer = (n for n in (10**6, 10**5, 10**4, 1000, 100, 10) if n < games)
        fits = next((n for n in fewer if simulate_cost(setup, n * tables) <= _BUDGET), None)
        raise _too_long(games, f"--games {fits}" if fits else _smaller(setup))


def turn_budget(setup: Setup, games: int) -> Callable[[int], None]:
    """Stops games that turn out far longer than was foreseen, for ties have no upper bound."""
    most = 3 * _BUDGET // _turn_cost(setup)

    def spend(turns: int) -> None:
        if turns > most and not setup.unlimited:
            raise _too_long(games, "fewer --games or --repeats 10")

    return spend


def _too_long(games: int, cure: str) -> QuestionError:
    return QuestionError(
        f"--games {games}: these would pass the limit of about a minute. Use {cure}, or {_LIFT}"
    )


def _smaller(setup: Setup) -> str:
    if setup.goal.is_match:
        return "a shorter match or fewer --players"
    fewer = ["--players"] * (setup.players > 1) + ["--repeats"] * bool(setup.repeats)
    return f"fewer {', '.join([*fewer, '--dice'])} or --rolls"


def verify_cost(setup: Setup) -> int:
    rules = setup.rules
    cargoes, landings = position_count(rules), reroll_count(rules)
    moves = cargoes + landings
    throws = comb(rules.dice + rules.faces, rules.faces) * (5 + rules.dice // 3)
    table = 3 * landings + (30 * cargoes + (12 + _gcd_cost(_bits(setup, 1))) * moves) * rules.rolls
    if (cost := throws + table) > _BUDGET:
        return cost
    each = _round_cost(setup, _longest(setup))
    cost += each * _rounds(setup, _BUDGET // each) + _tie_breaks(setup)
    return cost if cost > _BUDGET else cost + int(_SOLVES * _SECOND * seconds(setup))


def _situations(setup: Setup, seat: int) -> int:
    """Roughly, the lists of earlier scores that the checker tells apart."""
    scores, free = most_scores(setup.rules), seat - setup.seat
    placed = min(setup.places, free)
    level = free - placed + 1  # as many as can share the last of the places
    holders = level if is_anonymous(setup) else perm(free, max(placed - 1, 0)) * (2**level - 1)
    limits = setup.rules.rolls if setup.leader_sets_rolls and free and not setup.scores else 1
    lists: int = min(scores**free, comb(scores + placed - 1, placed) * holders)
    return lists * limits


def _bits(setup: Setup, depth: int) -> int:
    """The length of the numbers after so many rounds."""
    rules = setup.rules
    return depth * setup.players * rules.dice * rules.rolls * rules.faces.bit_length()


def _gcd_cost(bits: int) -> int:
    return bits // 300 + (bits // 1200) ** 2


def _round_cost(setup: Setup, depth: int) -> int:
    rules, players, bits = setup.rules, setup.players, _bits(setup, depth)
    cargoes, moves = position_count(rules), position_count(rules) + reroll_count(rules)
    endings = most_scores(rules) * (10 + players * (1 + bits // 4000))
    turn = 50 + endings + (cargoes + moves // 2) * (rules.rolls - 1) * (1 + bits // 4000)
    if is_anonymous(setup):  # a layout that serves many rounds costs next to nothing
        turn += most_scores(rules) * 6 * setup.places
    turns = _total(turn * _situations(setup, seat) for seat in range(setup.seat, players))
    finishes: int = perm(players, setup.places) * 2 ** min(players - 1, 40) * (setup.goal.is_match)
    return 2000 + turns + (10 + finishes) * players * (5 + _gcd_cost(bits))


def _total(costs: Iterable[int]) -> int:
    """A sum that stops once it is too large."""
    total = 0
    for total in accumulate(costs):
        if total > _BUDGET:
            break
    return total


def _length(setup: Setup) -> int:
    """The most rounds that can still count."""
    return rounds_to_go(setup) if setup.goal.is_match else 1


def _longest(setup: Setup) -> int:
    """How many rounds' worth of digits the longest number has."""
    if not setup.tie_rule.can_repeat:
        return _length(setup)
    return _length(setup) * (setup.players if setup.repeats is None else 1 + setup.repeats)


def _rounds(setup: Setup, most: int) -> int:
    """The rounds that can follow, but for tie-breaks. Counting stops soon after `most`."""
    seatings = setup.players if len(set(setup.styles)) > 1 and setup.starter.shift else 1
    replays = 1 + (setup.repeats or 0) if setup.ties.replays else 1
    if setup.goal.is_match:
        return replays * seatings * _standings(setup, most // (replays * seatings))
    if not setup.ties.replays or setup.repeats is not None:
        return replays
    return 1 + 2 * seatings if setup.goal.ante else seatings + bool(setup.scores)


def _standings(setup: Setup, most: int) -> int:
    if not most:
        return 1
    seats = range(setup.players)
    gains = {each for pattern in possible_gains(setup) for each in arrangements(pattern)}
    gains.discard((0,) * setup.players)
    level = {rotated(setup.standings, seat) for seat in seats if not seat or setup.starter.shift}
    count, played = 0, setup.played
    while level and (count := count + len(level)) <= most:
        played += 1
        after = {tuple(map(sum, zip(standings, gain))) for standings in level for gain in gains}
        level = {standings for standings in after if not is_over(setup, standings, played)}
    return count


def _tie_breaks(setup: Setup) -> int:
    if not setup.ties.plays_off:
        return 0
    styles, depth = len(set(setup.styles)), setup.repeats or setup.players
    whole = setup._replace(goal=Win(), scores=())
    return (setup.repeats or 1) * _total(
        min(styles**size, comb(setup.players, size) * (size if setup.goal.is_match else 1))
        * _round_cost(whole._replace(players=size), depth)
        for size in range(2, setup.players + 1)
    )


def simulate_cost(setup: Setup, games: int) -> int:
    """The dice, and the solving of each round that the games come to."""
    rounds = games * _length(setup) * _repeats(setup)
    cost = 20 * games + rounds * (20 + _turn_cost(setup) * setup.players)
    if setup.goal.is_match and cost <= _BUDGET:
        each = _round_cost(setup, _longest(setup)) // 3
        cost += each * min(int(rounds), _rounds(setup, _BUDGET // each))
    return int(cost) if cost > _BUDGET else int(cost + 3 * _SECOND * Fraction(seconds(setup)))


def _turn_cost(setup: Setup) -> int:
    """Past a few players, the same scores seldom come twice, and each policy is looked up."""
    rules = setup.rules
    return rules.rolls * (2 + rules.dice // 3) + (setup.players > 4) * (10 + setup.players)


def _repeats(setup: Setup) -> Fraction:
    """How often a round is played until it is decided. Busts tie, so their chance says most."""
    if not setup.tie_rule.can_repeat:
        return Fraction(1)
    players = 2 if setup.ties.plays_off else setup.players
    crew = max(float(Crew(setup.rules).chance((), setup.rules.rolls)), 1e-12)
    if setup.goal.last_at_stake:
        decided = crew**players + players * (1 - crew) * crew ** (players - 1)
    else:
        decided = 1 - (1 - crew) ** players
    usual = Fraction(1.2 / max(decided, 1e-12))
    return usual if setup.repeats is None else min(usual, Fraction(setup.repeats + 1))
