"""The size of a round, estimated from its settings without listing its states.

A size counts operations and bytes, and `limits.size` prices them. The work is the number of states
times the work for one, which grows with the `bits` of the integers. The constants are fitted to
measured runs.
"""

from itertools import groupby
from math import comb, inf, prod

from solver.engine.many_rounds import MOST_BULK_MOVES
from solver.engine.turn_size import TurnSize
from solver.game.setup import Setup
from solver.game.styles import Styles
from solver.limits.size import Size, capped, fractions, products, stored

LOOP_PLAYS = 6  # to find a loop's limit and prove it. One that takes longer is timed as it runs.


class RoundSize:
    """The counts behind a round's size. `states` has the number of states by seat.

    `variety` is in how many ways the labels can fall on one sheet of scores: 1 where the sheet does
    not tell players apart, and infinite where it names their seats.
    """

    def __init__(self, setup: Setup, variety: float = 1) -> None:
        self.setup, self.players, self.places = setup, setup.players, setup.places
        self.turn = TurnSize(setup.rules, setup.watches_dice)
        self.bits = self.turn.bits * setup.players
        # A leader can leave any number of rolls, and those turns are on average half as long.
        limits = (setup.rules.rolls + 1) / 2 if setup.leader_sets_rolls and not setup.scores else 1
        self.states = {
            seat: self._sheets(seat, variety) * (limits if seat else 1)
            for seat in range(setup.seat, setup.players)
        }
        self.total = sum(self.states.values())

    def _sheets(self, played: int, variety: float) -> float:
        """About how many different sheets there are after so many turns."""
        scores, lines = self.turn.scores, min(played, self.places)
        nameless = capped(comb(scores + lines - 1, lines)) * (played - lines + 1)
        every_list = capped(scores ** min(played - self.setup.seat, 99))
        if variety == 1 or not played or nameless >= 1e12:
            return min(nameless, every_list)
        # Some players are ahead of the last place that counts, and any of the rest may share it.
        named = (
            comb(played, n) * scores ** (n + 1) / (n + 1) * 2.0 ** (played - n)
            for n in range(lines)
        )
        return min(sum(named), nameless * variety, every_list)

    def building(self) -> Size:
        """The work to list the states and their transitions."""
        transitions = self.total * self.turn.scores
        return Size(transitions * 1.5, transitions * 3 * self.places) + stored(3 * transitions)

    def play(self, ending_bits: float = 0, stake_bits: float = 0, columns: float = 0) -> Size:
        """One solve in plain Python, with endings and stakes of so many bits.

        `columns` is the length of a match's vectors. Leave it 0 for a lone round.
        """
        turn, size = self.turn, Size()
        for seat, states in self.states.items():
            bits = ending_bits + turn.bits * (self.players - seat)
            finished = seat / 2 if ending_bits else 0
            width = columns or self.players - seat + self.places + 2 + finished
            each = Size(steps=turn.scores / 2) + products(turn.scores * width / 2, bits, turn.bits)
            each += products(columns or 2, bits, stake_bits)
            if self.setup.styles[seat].plays_for_goal:
                each += turn.sweep(bits + stake_bits)
            size += states * each + stored(states * width, bits)
        policies = min(self.total, turn.positions * turn.rules.rolls * 20)
        return (
            size
            + policies * turn.sweep()
            + stored(policies * turn.positions * turn.rules.rolls / 5)
        )

    def bulk_play(self, stake_bits: float, columns: float = 0) -> Size:
        """The share of one solve in a `Batch` of many."""
        turn, plain = self.turn, self.play(0, stake_bits, columns)
        moves = turn.moves * turn.rules.rolls
        # Under a new rule the moves may differ from roll to roll, and then there is no batch.
        if moves > MOST_BULK_MOVES or not turn.rules.has_shortcuts:
            return plain
        styles = self.setup.styles
        choosing = sum(n for seat, n in self.states.items() if styles[seat].plays_for_goal)
        filtering = Size(terms=self.total / 2 + choosing * (moves / 40 + columns / 12))
        # With several places to play for, or in a lone round, few states turn out alike.
        new_vectors = 0.003 * self.places**2 if columns else 0.2
        # In a long turn, some moves differ by less than a float can tell, and are solved plainly.
        unsure = min(0.6, max(0, turn.bits - 80) / 1400) * turn.rules.has_choices
        mixing = Size(steps=(self.total + 3 * choosing) / 4 * new_vectors * turn.scores)
        return filtering + mixing + unsure * Size(*plain.counts)


def round_size(setup: Setup) -> Size:
    """The size of a round outside a match."""
    if setup.goal.solo:
        turn = TurnSize(setup.rules)
        limits = setup.rules.rolls if setup.leader_sets_rolls else 1
        return fractions(4 * setup.players * limits * turn.scores**2, turn.bits * setup.players / 2)
    if setup.tie_rule.replays:
        return _with_replays(setup)
    breaks, bits = tie_break_size(setup)
    variety = _variety(setup.styles, setup.places) if setup.tie_rule.plays_off else 1
    round = RoundSize(setup, variety)
    endings = fractions(setup.players**2 * variety * 2.0 ** min(setup.places, 99), bits)
    return breaks + round.building() + round.play(bits) + endings


def _with_replays(setup: Setup) -> Size:
    """The size of a lone round whose ties are replayed."""
    whole, players = RoundSize(setup.started_by(0)), setup.players
    ring = players if len(set(setup.styles)) > 1 and setup.starter.shift else 1
    plays = setup.repeats or LOOP_PLAYS * (1 + setup.goal.ante)
    bits = whole.bits * (setup.repeats or players * (1 + setup.goal.ante))
    replay = min(whole.bulk_play(bits / 2), whole.play(0, bits / 2), key=lambda size: size.seconds)
    replay += products(4 * players, bits, whole.bits) + Size(steps=200 * players)
    answer = fractions(2 * (players + whole.turn.scores), bits) + RoundSize(setup).play(0, bits)
    return whole.building() + ring * (2 * whole.play() + plays * replay) + answer


def tie_break_size(setup: Setup) -> tuple[Size, float]:
    """The size of all the rounds that tied players play among themselves, and the length of their
    chances in bits."""
    size, bits, groups = Size(), 0.0, _tied_groups(setup.styles)
    for players in range(2, setup.players + 1 if setup.tie_rule.plays_off else 0):
        tied = setup.tie_break(range(players))  # these stand for every group of their number
        round, smaller = RoundSize(tied, _variety(tied.styles, 1)), _tied_groups(tied.styles)
        if setup.repeats is None:  # each smaller tie-break brings its own denominator
            bits = round.turn.bits * sum(n * count for n, count in enumerate(smaller)) / 2
            plays = LOOP_PLAYS / 2 * round.play(bits / 2, bits / 2)
        else:
            bits = setup.repeats * round.bits
            plays = setup.repeats * round.play(bits / 2)
        answer = fractions(sum(smaller) * players * (setup.repeats or 1) / 3, bits)
        size += groups[players] * (round.building() + plays + answer)
        if size.seconds > 1e6:
            return Size(steps=inf), bits
    return size, bits


def _variety(styles: Styles, places: int) -> float:
    """About how many different sheets of styles stand behind one sheet of scores."""
    runs = [len(list(run)) + 1 for _, run in groupby(styles)]
    return capped(prod(runs) * len(set(styles)) ** (places - 1)) / (len(styles) + 1)


def _tied_groups(styles: Styles) -> list[float]:
    """For each number of players, how many different sequences of styles can be tied.

    For the styles (a, b, a) that is [1, 2, 3, 1]: the pairs are (a, b), (a, a) and (b, a).
    """
    rows = [1] + [0] * len(styles)
    ending_in: dict[str, list[int]] = {}
    for style in styles:
        longer, counted = [0, *rows[:-1]], ending_in.get(style, [0] * len(rows))
        rows = [old + new - twice for old, new, twice in zip(rows, longer, counted)]
        ending_in[style] = longer
    return list(map(capped, rows))
