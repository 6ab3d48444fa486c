"""The size of a turn, counted from its rules."""

from math import comb, log2, prod

from solver.engine.shortcuts import DieByDieTable, TotalsTable, builder_for
from solver.game.rules import Rules
from solver.game.turn_counts import (
    turn_counts,
)
from solver.limits.size import Size, capped, fractions, products, stored


class TurnSize:
    """`positions`, `keeps` and `links` are those of the turn's cargo table. A link is one term in
    the value of a re-roll, or one re-roll to compare."""

    def __init__(self, rules: Rules, watches_dice: bool = False) -> None:
        self.rules, self.builder = rules, builder_for(rules, watches_dice)
        self.roll_bits = rules.dice * log2(rules.die_ways)
        self.bits = self.roll_bits * rules.rolls
        counts = turn_counts(rules)
        self.scores, self.keeps = counts.scores, capped(counts.keeps)
        self.listed, self.rerolls = capped(counts.positions), capped(counts.rerolls)
        by_score = rules.reroll in ("both", "none") and rules.has_shortcuts and not watches_dice
        self.positions = (
            len(rules.totals) + len(rules.cargo_score or ()) if by_score else self.listed
        )
        self.moves = self.positions * (1 + self.rerolls / self.listed)
        if self.builder is DieByDieTable:
            self.links = self.keeps * rules.faces
        else:
            self.links = self.positions + self.moves
        if not rules.has_shortcuts:
            self.links += self.keeps * capped(rules.cargo_count)  # memory multiplies the throws

    def sweep(self, payoff_bits: float = 0) -> Size:
        """One pass through the recurrence, backwards or forwards."""
        bits, numbers = payoff_bits + self.bits / 2, self.positions + self.keeps
        scaling = products(self.keeps + self.scores, bits, self.roll_bits)
        level = Size(steps=3, terms=4 * numbers) + products(self.links, bits) + scaling
        return self.rules.rolls * level

    def whole(self) -> Size:
        """Building the tables, solving the turn once, and stating its odds."""
        rules, numbers = self.rules, self.positions + self.keeps
        arrivals = products(
            rules.rolls * self._stages * self.positions, self.bits / 2, self.roll_bits
        )
        scoring = Size(steps=rules.rolls * len(rules.totals) * (8 if rules.bonus else 1))
        stating = fractions(5 * (self.scores + rules.rolls), self.bits) + stored(
            8 * self.scores, self.bits
        )
        kept = stored(rules.rolls * (numbers + self.positions), self.bits / 2) + stored(self.links)
        return self._table() + self._crew() + arrivals + scoring + 2 * self.sweep() + stating + kept

    def _table(self) -> Size:
        rules = self.rules
        if self.builder is TotalsTable:
            packed_bits = self.roll_bits * rules.dice * rules.faces
            counting = self._stages * products(self._count_terms, packed_bits / 3, rules.dice)
            powers = products(self._stages * rules.dice, packed_bits / 2, packed_bits / rules.dice)
            return counting + powers + Size(steps=len(rules.totals) * rules.cargo_size * 2)
        first_cargoes = self._stages * len(rules.sequence) * capped(rules.cargo_count)
        handfuls = self.listed + self.keeps
        size = Size(2 * handfuls, handfuls * 3 * rules.cargo_size + 2 * first_cargoes)
        if self.builder is DieByDieTable:
            return (
                size + Size(terms=3 * self.links) + stored(handfuls * (12 + rules.cargo_size / 2))
            )
        asked = 1 if rules.has_shortcuts else rules.rolls  # for the moves with so many rolls left
        scoring = self.listed * rules.rolls * (5 if rules.bonus else 1)
        steps = scoring + 4 * asked * self.rerolls + 5 * self.listed
        return size + Size(steps) + stored(self.listed * (10 + rules.rolls) + self.rerolls / 4)

    def _crew(self) -> Size:
        rules, stages = self.rules, self._stages
        if not rules.has_shortcuts:
            return Size(steps=5 * stages * capped(comb(rules.dice + rules.faces, rules.faces)))
        pairs = 3 ** min(len(rules.sequence), 50) if rules.any_order else stages * stages / 2
        rolling = products(rules.rolls * pairs * 3, self.bits / 2, self.roll_bits)
        return Size(steps=pairs * (stages + self._count_terms / 5) + stages * stages) + rolling

    @property
    def _stages(self) -> float:
        sequence = self.rules.sequence
        if self.rules.any_order:
            return capped(prod(sequence.count(face) + 1 for face in set(sequence)))
        return len(sequence)

    @property
    def _count_terms(self) -> float:
        """The terms in counting the throws that show some faces, on average half of the crew's."""
        return len(set(self.rules.sequence)) * self.rules.dice**2 / 4
