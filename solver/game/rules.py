"""The rules of one turn. The solver, the checker and the state of play all read them here.

They say four things: how dice fall (`throws`), what a throw sets aside (`set_aside`), which dice a
player may keep (`moves`), and what stopping scores (`score`).
"""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod
from typing import Any, NamedTuple

from solver.errors import QuestionError
from solver.game.dice import Dice, orders, subsets, with_total, without
from solver.numerals import exact, listed

Cargo = Dice
Keep = Cargo | None  # a move: the cargo dice that a re-roll leaves lying, or STOP
Score = Fraction | int

STOP = None
BUST = Fraction(0)  # every cargo scores more than 0
REROLLS = ("both", "one", "any", "none", "locked")

# Each shortcut names the rules that it holds for. So a new rule switches the shortcuts off, and is
# read the plain way, until it is added here. A rule that gives `Position` a field is never added.
SHORTCUT_RULES = frozenset(
    {"dice", "faces", "rolls", "sequence", "reroll", "bonus", "low"}
    | {"any_order", "weights", "cargo_score"}
)
SHORTCUT_REROLLS = frozenset({"both", "one", "any", "none", "locked"})
_FEW_DICE, _FEW_POSITIONS = 8, 150  # so few are quick to list, and need no shortcut


class Position(NamedTuple):
    """A moment in a turn.

    `held` are the dice set aside, in the order of the sequence. `cargo` is None until they are the
    whole crew. Once a player has picked dice up for a re-roll, `cargo` has only the kept ones.

    The fields after `rolls_left` are the position's memory: what the rules remember of earlier
    re-rolls. `Rules.pick_up` sets them. With their defaults, the cargo has just come with the crew.
    """

    held: Dice
    cargo: Cargo | None
    rolls_left: int
    locked: Dice = ()

    def with_rolls_left(self, rolls_left: int) -> "Position":
        return tuple.__new__(Position, (*self[:2], rolls_left, *self[3:]))  # `_replace` is slow

    @property
    def memory(self) -> dict[str, Any]:
        """What is remembered, by the name of its field: `{"locked": (5,)}`, or nothing."""
        fields = zip(self._field_defaults.items(), self[3:], strict=True)
        return {name: value for (name, default), value in fields if value != default}

    def memory_in_words(self) -> str:
        """`5 locked`, or no words where nothing is remembered."""
        return memory_in_words(self.memory)

    def in_words(self) -> str:
        """The dice of a position with a cargo: `cargo 2,5 (5 locked)`."""
        cargo = f"cargo {listed(self.cargo or ())}"
        return f"{cargo} ({self.memory_in_words()})" if self.memory else cargo

    def as_options(self) -> dict[str, object]:
        """The options that give this position. None gives what a new rule remembers, so that goes
        under `memory`, as pairs of a field and its value."""
        options: dict[str, object] = (
            {"held": self.held} if self.cargo is None else {"cargo": self.cargo}
        )
        if self.locked:
            options["locked"] = self.locked
        if memory := self._replace(locked=()).memory:
            options["memory"] = tuple(memory.items())
        return options | {"rolls_left": self.rolls_left}


MEMORY = tuple(Position._field_defaults)  # the names of the fields that remember


def memory_in_words(memory: Mapping[str, Any]) -> str:
    """Dice stand before their name, and a number after it: `5 locked`, `rerolls 1`."""
    return ", ".join(
        f"{listed(value)} {name}" if isinstance(value, tuple) else f"{name} {exact(value)}"
        for name, value in memory.items()
    )


class Rules(NamedTuple):
    """Everything that decides how a turn is played and scored."""

    dice: int = 5
    faces: int = 6
    rolls: int = 3
    sequence: Dice = (6, 5, 4)
    reroll: str = "both"
    bonus: Fraction = Fraction(0)
    low: bool = False
    any_order: bool = False
    weights: tuple[int, ...] | None = None  # by face, in lowest terms; None for fair dice
    cargo_score: Mapping[Cargo, Fraction] | None = None  # the cargoes that do not score their total

    # How dice fall

    @property
    def die_ways(self) -> int:
        """The equally likely ways in which one die falls. A face has as many as its weight."""
        return sum(self.weights) if self.weights else self.faces

    def weight(self, face: int) -> int:
        return self.weights[face - 1] if self.weights else 1

    def ways(self, dice: Dice) -> int:
        """The ways to throw just these dice, out of `die_ways ** len(dice)`."""
        return orders(dice) * prod(map(self.weight, dice)) if self.weights else orders(dice)

    def throws(self, count: int) -> list[tuple[Dice, int]]:
        """Each throw of so many dice, with its ways."""
        every = combinations_with_replacement(range(1, self.faces + 1), count)
        return [(dice, self.ways(dice)) for dice in every]

    # What a throw sets aside

    def set_aside(self, held: Dice, thrown: Iterable[int]) -> tuple[Dice, Cargo | None]:
        """What is held after a throw, and the cargo if that is the whole crew."""
        loose, crew = sorted([*held, *thrown]), []
        for face in self.sequence:
            if face in loose:
                loose.remove(face)
                crew.append(face)
            elif not self.any_order:
                break
        return tuple(crew), tuple(loose) if len(crew) == len(self.sequence) else None

    def in_hand(self, position: Position) -> int:
        """How many dice are about to be thrown. With a whole cargo on the table, none is."""
        return self.dice - len(position.held) - len(position.cargo or ())

    def throw(self, position: Position, thrown: Dice) -> Position:
        """The position after the dice in hand have fallen."""
        held, kept, left = position.held, position.cargo, position.rolls_left
        if kept is None:
            return Position(*self.set_aside(held, thrown), left - 1)
        return Position(held, tuple(sorted(kept + thrown)), left - 1, *position[3:])

    # Which dice a player may keep

    def keep_sizes(self, position: Position) -> range:
        """How many of the cargo dice that are not locked a re-roll may leave lying."""
        if not position.rolls_left or self.reroll == "none":
            return range(0)
        if self.reroll == "both":
            return range(1)
        free = self.cargo_size - len(position.locked)
        return range(free - 1 if self.reroll == "one" else 0, free)

    def moves(self, position: Position) -> list[Keep]:
        """Every legal move with a cargo, in the order that settles equal ones: STOP first."""
        cargo, locked = position.cargo or (), position.locked
        keeps = subsets(without(cargo, locked) if locked else cargo, self.keep_sizes(position))
        if locked:
            keeps = [tuple(sorted(locked + keep)) for keep in keeps]
        if len(keeps) > 1:
            keeps.sort(key=self._preference, reverse=True)
        return [STOP, *keeps]

    def _preference(self, keep: Cargo) -> tuple[int, list[int]]:
        return len(keep), [self.sign * face for face in self.best_first(keep)]

    @property
    def locks(self) -> bool:
        """Whether a die that a re-roll keeps is locked for the rest of the turn."""
        return self.reroll == "locked"

    def pick_up(self, position: Position, keep: Cargo) -> Position:
        """The position once the dice for a re-roll are in hand, with all that it remembers."""
        return Position(position.held, keep, position.rolls_left, keep if self.locks else ())

    # What stopping scores

    def score(self, position: Position) -> Score:
        cargo = position.cargo
        if cargo is None:
            return BUST
        points = self.cargo_score.get(cargo, sum(cargo)) if self.cargo_score else sum(cargo)
        left = position.rolls_left
        return points + self.bonus * left if left and self.bonus else points

    @property
    def sign(self) -> int:
        """Multiplying a face, a total or a score by this makes the better one the larger."""
        return -1 if self.low else 1

    def merit(self, score: Score) -> tuple[bool, Score]:
        """A sort key under which the better score is the larger, and a bust is worst."""
        return score != 0, self.sign * score

    def best_first(self, dice: Dice) -> Dice:
        return dice if self.low else dice[::-1]

    def worst_die(self, cargo: Cargo) -> int:
        return self.best_first(cargo)[-1]

    # What can come up

    @property
    def start(self) -> Position:
        return Position((), None, self.rolls)

    def stages(self) -> list[Dice]:
        """Everything that can be held short of a whole crew, from nothing on."""
        stages: list[Dice] = [()]
        for held in stages:
            for face in dict.fromkeys(without(self.sequence, held)):
                more, cargo = self.set_aside(held, (face,))
                if cargo is None and more not in stages:
                    stages.append(more)
        return stages

    def cargoes(self) -> Iterator[Cargo]:
        return combinations_with_replacement(range(1, self.faces + 1), self.cargo_size)

    def cargoes_of(self, total: int) -> Iterator[Cargo]:
        return with_total(total, self.cargo_size, self.faces)

    def position(self, cargo: Cargo, rolls_left: int) -> Position:
        """The position of a cargo that has just come with the crew."""
        return Position(self.sequence, cargo, rolls_left)

    def positions(self, rolls_left: int) -> list[Position]:
        """Every position with a cargo that can arise. Those that remember nothing come first."""
        if not self.has_shortcuts:
            return list(_reached(self)[rolls_left])
        positions = [Position(self.sequence, cargo, rolls_left) for cargo in self.cargoes()]
        if self.locks and rolls_left < self.rolls - 1:
            positions += [
                Position(self.sequence, cargo, rolls_left, locked)
                for cargo in self.cargoes()
                for locked in sorted(subsets(cargo, range(1, self.cargo_size)))
            ]
        return positions

    def can_arise(self, position: Position) -> bool:
        """Whether some play leads to a position with a cargo. One with memory takes a re-roll."""
        if not self.has_shortcuts:
            return position in _reached(self)[position.rolls_left]
        return not position.locked or position.rolls_left < self.rolls - 1

    @property
    def remembers(self) -> set[str]:
        """The fields of a position's memory that these rules use."""
        if not self.has_shortcuts:
            return {name for position in self.positions(0) for name in position.memory}
        return {"locked"} if self.locks else set()

    def refuse_new_memory(self, part: str) -> None:
        """For a part of the program that can show locked dice, and no other memory."""
        if unknown := sorted(self.remembers - {"locked"}):
            reason = f"{part} cannot follow a rule that remembers {', '.join(unknown)}."
            raise self.refusal(f"{reason} Leave it out, or ask table.")

    def refusal(self, reason: str) -> QuestionError:
        """A refusal that names the new rules."""
        flags = " ".join(f"--{name.replace('_', '-')}" for name in self.new_rules)
        return QuestionError(f"{flags}: {reason}", options=self.new_rules)

    def scores_with(self, rolls_left: int) -> set[Score]:
        """Every score of stopping with so many rolls left."""
        if self.scores_by_total and not self.is_small:
            return {self.score(self.position(cargo, rolls_left)) for cargo in _one_a_total(self)}
        return set(map(self.score, self.positions(rolls_left)))

    def scores(self) -> list[Fraction]:
        """Every score that a turn can give, from the bust up to the best."""
        alike = self.has_shortcuts and not self.bonus and not self.is_small
        lefts = range(1 if alike else self.rolls)
        scores = {score for left in lefts for score in self.scores_with(left)}
        return [BUST, *map(Fraction, sorted(scores, reverse=self.low))]

    @property
    def cargo_size(self) -> int:
        return self.dice - len(self.sequence)

    @property
    def cargo_count(self) -> int:
        return comb(self.cargo_size + self.faces - 1, self.cargo_size)

    @property
    def totals(self) -> range:
        return range(self.cargo_size, self.cargo_size * self.faces + 1)

    # When shortcuts hold

    @property
    def changes(self) -> set[str]:
        """The names of the rules that are not the usual ones."""
        return {
            name
            for name, value, usual in zip(self._fields, self, _USUAL)
            if value is not usual and value != usual
        }

    @property
    def is_small(self) -> bool:
        return self.dice <= _FEW_DICE and self.cargo_count * self.rolls <= _FEW_POSITIONS

    @property
    def new_rules(self) -> list[str]:
        """The names of the rules in force that the shortcuts do not know."""
        unknown = sorted(self.changes - SHORTCUT_RULES)
        return unknown if self.reroll in SHORTCUT_REROLLS else [*unknown, "reroll"]

    @property
    def has_shortcuts(self) -> bool:
        return not self.new_rules

    @property
    def scores_by_total(self) -> bool:
        """Whether cargoes of one total score the same, and a higher total scores more."""
        return self.has_shortcuts and not self.cargo_score

    @property
    def plays_by_total(self) -> bool:
        """Whether cargoes of one total have the same moves too: no die can be kept."""
        return self.scores_by_total and self.reroll in ("both", "none")

    @property
    def has_choices(self) -> bool:
        return self.rolls > 1 and self.reroll != "none"


_USUAL = Rules()


@lru_cache(16, typed=True)
def _one_a_total(rules: Rules) -> list[Cargo]:
    return [next(rules.cargoes_of(total)) for total in rules.totals]


@lru_cache(16)
def _reached(rules: Rules) -> list[dict[Position, None]]:
    """By rolls left, every position with a cargo, found by playing every move and every throw.

    Each dictionary is an ordered set, which begins with the cargoes as they come with the crew.
    """
    throws = {count: rules.throws(count) for count in range(1, rules.cargo_size + 1)}
    levels: list[dict[Position, None]] = []
    for rolls_left in reversed(range(rules.rolls)):
        hands = {
            rules.pick_up(position, keep)
            for position in (levels[-1] if levels else ())
            for keep in rules.moves(position)
            if keep is not STOP
        }
        thrown = {rules.throw(at, dice) for at in hands for dice, _ in throws[rules.in_hand(at)]}
        fresh = [rules.position(cargo, rolls_left) for cargo in rules.cargoes()]
        if fault := _outside_frame(rules, fresh, thrown):
            raise rules.refusal(
                f"the solver cannot follow a rule under which {fault}. Leave it out."
            )
        levels.append(dict.fromkeys([*fresh, *sorted(thrown)]))
    return levels[::-1]


def _outside_frame(rules: Rules, fresh: list[Position], thrown: set[Position]) -> str | None:
    """How the rules break the frame that every solver relies on, if they do.

    `fresh` are the cargoes as they come with the crew, and `thrown` what re-rolls lead to. All have
    the same rolls left.
    """
    left = fresh[0].rolls_left
    for held in rules.stages():
        before, lacking = Position(held, None, left + 1), without(rules.sequence, held)
        for at in fresh:
            dice = tuple(sorted(lacking + (at.cargo or ())))
            if rules.throw(before, dice) != at:
                return "some cargo cannot come with the crew, or remembers how it came"
        for face in range(1, rules.faces + 1):
            after = rules.throw(before, (face,) * rules.in_hand(before))
            if after.memory or (after.cargo is None and rules.score(after) != BUST):
                return "something is remembered or scored before the crew is complete"
    for at in (*fresh, *thrown):
        if at.cargo is None or rules.score(at) <= 0:
            return "a turn with a crew can be a bust, or score 0 or less"
        if STOP not in rules.moves(at):
            return "a player with a cargo may not stop"
    return None
