"""A closed form: how it is derived or refused, and its result. command.py has the options."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import comb
from typing import NamedTuple

import sympy

from solver.answers.moves import Move, move_name
from solver.answers.odds import turn_odds
from solver.answers.question import Question
from solver.answers.result import INTERNAL, OPTIONAL, Result, citation_line
from solver.errors import QuestionError
from solver.formulas import in_bonus, in_faces
from solver.formulas.in_bonus import Play, PolicyChange
from solver.formulas.in_rolls import InRolls
from solver.formulas.symbols import BONUS, FACES, ROLLS, Z, generating, rational
from solver.game.frozen import FrozenDict
from solver.game.rules import STOP, Keep, Rules
from solver.game.turn_counts import stage_count
from solver.limits.refusal import past_limit
from solver.numerals import listed
from solver.output.document import Block, Cell, Document, Math, Number, Record, Table, say
from solver.output.equations import Expr, as_latex, as_text, pieces
from solver.output.wording import capitalised, rules_in_words

TITLES = {
    "crew": "The chance of a crew",
    "mean": "The mean score with best play",
    "pgf": "The generating function of the score with best play",
}
MOST_TERMS = 2000
_CITED_LENGTH = 1000  # a longer formula is cited by its command alone

# The rules under which each derivation is known to hold. Any other rule is refused by name.
_IN_FACES = {"dice", "faces", "rolls", "sequence", "reroll", "bonus", "low", "any_order"}
_FOR_A_FIXED_DIE = _IN_FACES | {"weights", "cargo_score"}
_REROLLS = {"both", "one", "any", "none", "locked"}


class Wanted(NamedTuple):
    """A formula to derive: a `quantity` as a function of a `symbol`.

    `on_top` says that the crew is the three highest faces, however many faces a die has.
    """

    quantity: str
    symbol: str | None
    rules: Rules
    on_top: bool = False

    @property
    def variables(self) -> list[str]:
        symbols = [self.symbol] if self.symbol else []
        return ["z", *symbols] if self.quantity == "pgf" else symbols

    @property
    def question(self) -> str:
        return f"formula {self.quantity}" + (f" --symbol {self.symbol}" if self.symbol else "")

    @property
    def least(self) -> int:
        """The least value of the symbol for which there is such a game."""
        if self.symbol == "faces":
            return len(self.rules.sequence) if self.on_top else max(2, *self.rules.sequence)
        return 1 if self.symbol == "rolls" else 0

    @property
    def terms(self) -> int:
        """About how many terms the longest sum has, or for a formula in pieces how many pieces."""
        quantity, symbol, rules, _ = self
        crew, stages = len(rules.sequence), stage_count(rules)
        scores = len(rules.totals) + len(rules.cargo_score or ())
        bonuses = rules.rolls if rules.bonus or symbol == "bonus" else 1  # that a cargo can earn
        if symbol == "faces":
            powers, cargoes = rules.dice * rules.rolls, comb(rules.cargo_size + crew, crew)
            return stages * (powers * bonuses // 2 + cargoes if quantity == "pgf" else 1) + powers
        if quantity == "pgf":
            return scores * (crew if symbol == "rolls" else bonuses)
        if symbol == "bonus":
            limits = rules.faces if rules.reroll == "one" else scores  # to stop on, for each roll
            return limits * (rules.rolls - 1) if quantity == "mean" and rules.has_choices else 1
        return stages

    def rules_in_words(self) -> str:
        rules, basic = self.rules, Rules()
        if self.symbol != "faces":
            return rules_in_words(rules)
        others = rules_in_words(rules._replace(faces=basic.faces, sequence=basic.sequence))
        crew = "the three highest faces" if self.on_top else "-".join(map(str, rules.sequence))
        return f"{others}; the crew is {crew}"


def derive(question: Question, wanted: Wanted) -> "Formula":
    quantity, symbol, rules, _ = wanted
    if symbol:  # without one, the numbers come straight from the solver
        check_rules(quantity, symbol, rules)
    if not question.setup.unlimited and wanted.terms > MOST_TERMS:
        reason = past_limit(f"{MOST_TERMS:,} terms", "Ask about a smaller game")
        raise QuestionError(f"{wanted.question}: with {wanted.rules_in_words()}, this is {reason}")
    changes = breakpoints = given_crew = None
    if symbol == "bonus" and quantity != "crew":
        expression, found = in_bonus.piecewise(rules, Play.mean if quantity == "mean" else Play.pgf)
        changes, breakpoints = tuple(found), tuple(dict.fromkeys(c.bonus for c in found))
    else:
        expression = _expression(question, wanted)
    if quantity == "mean" and rules.low:
        crew = _expression(question, wanted._replace(quantity="crew"))
        given_crew = sympy.piecewise_fold(expression / crew)
    latex, holds = as_latex(expression), _holds(wanted)
    return Formula(question, wanted, expression, latex, holds, given_crew, breakpoints, changes)


def _expression(question: Question, wanted: Wanted) -> Expr:
    """A formula in the faces, in the rolls, or in no symbol but z."""
    if wanted.symbol == "faces":
        return _in_faces(wanted)
    if wanted.symbol == "rolls":
        return _in_rolls(wanted)
    turn = turn_odds(question)
    if wanted.quantity == "crew":
        return rational(turn.crew)
    return generating((rational(score), chance) for score, chance in turn.distribution.items())


def _in_faces(wanted: Wanted) -> Expr:
    quantity, _, rules, on_top = wanted
    if quantity == "crew":
        return in_faces.crew(rules)
    if rules.has_choices:  # with enough faces, a re-roll outweighs any bonus
        raise _no_closed_form(wanted, "which cargoes are worth a re-roll depends on the faces")
    return in_faces.mean(rules, on_top) if quantity == "mean" else in_faces.pgf(rules, on_top)


def _in_rolls(wanted: Wanted) -> Expr:
    formulas = InRolls(wanted.rules)
    if wanted.quantity == "crew":
        return formulas.crew()
    if wanted.quantity == "pgf":
        if formulas.always_stops:
            return formulas.pgf()
        raise _no_closed_form(wanted, "it is derived only for a turn in which no re-roll ever pays")
    if play := formulas.steady_play():
        return formulas.mean(play)
    raise _no_closed_form(wanted, "best play changes with the rolls left")


def _holds(wanted: Wanted) -> Expr:
    """The condition on the symbol, and on z, under which the formula holds."""
    quantity, symbol, rules, _ = wanted
    if symbol is None:
        return sympy.true
    conditions = [{"faces": FACES, "rolls": ROLLS, "bonus": BONUS}[symbol] >= wanted.least]
    if quantity == "pgf" and symbol == "faces":
        conditions.append(sympy.Ne(Z, 1))
    if quantity == "pgf" and symbol == "rolls":
        conditions += [sympy.Ne(Z ** rational(rules.bonus), r) for r in InRolls(rules).ratios]
    return sympy.And(*conditions)


def check_rules(quantity: str, symbol: str, rules: Rules) -> None:
    """Refuse, by name, a rule under which the formula in `symbol` is not known to hold."""
    others = sorted(rules.changes - (_IN_FACES if symbol == "faces" else _FOR_A_FIXED_DIE))
    if rules.reroll not in _REROLLS:
        others.append(f"reroll {rules.reroll}")
    if others:
        raise unknown_rule(quantity, symbol, f"--{others[0].replace('_', '-')}")


def unknown_rule(quantity: str, symbol: str, option: str) -> QuestionError:
    return QuestionError(
        f"formula {quantity} --symbol {symbol}: scc-solve has no closed form in {symbol} under "
        f"{option}. Leave that out, choose another --symbol, or ask odds for the exact values."
    )


def _no_closed_form(wanted: Wanted, why: str) -> QuestionError:
    """The refusal of a formula where best play changes with the symbol."""
    values = "faces=6..12" if wanted.symbol == "faces" else "rolls=1..10"
    return QuestionError(
        f"{wanted.question}: scc-solve has no closed form for this, because {why}. There is one "
        f"with --reroll none. For a table of exact means, use compare --vary {values}."
    )


@dataclass(frozen=True, repr=False)
class Formula(Result):
    """The answer of `formula`. `expression` is sympy's, and so is `holds`, the condition for it.

    A formula in the bonus has `breakpoints`, where the policy changes, and the `changes` there.
    """

    wanted: Wanted = field(compare=False, metadata=INTERNAL)
    expression: Expr
    latex: str
    holds: Expr
    mean_given_crew: Expr | None = field(default=None, metadata=OPTIONAL)
    breakpoints: tuple[Fraction, ...] | None = field(default=None, metadata=OPTIONAL)
    changes: tuple[PolicyChange, ...] | None = field(default=None, metadata=OPTIONAL)

    @property
    def settings(self) -> Mapping[str, object]:
        """The symbol's own setting is None, and so is a sequence that moves with the faces."""
        quantity, symbol, _, on_top = self.wanted
        free = [symbol] if symbol else []
        if on_top:
            free.append("sequence")
        return FrozenDict({**self.question.settings(), **dict.fromkeys(free), "quantity": quantity})

    def headline(self) -> str:
        text = as_text(self.expression)
        formula = text if len(text) <= _CITED_LENGTH else f"a formula of {len(text):,} characters"
        where = "" if self.holds is sympy.true else f" for {as_text(self.holds)}"
        return f"{self.wanted.quantity}({', '.join(self.wanted.variables)}) = {formula}{where}"

    def citation(self) -> str:
        quantity, symbol, rules, on_top = self.wanted
        own = dict(self.question.own)
        if symbol == "faces":  # a fixed crew has to be named, even where it is the highest faces
            sequence = listed(rules.sequence)
            if len(rules.sequence) == 1 and rules.sequence[0] > 9:
                sequence += ","  # a lone 12 would be read as 1,2
            own |= {"faces": None, "sequence": None if on_top else sequence}
        command = self.question._replace(own=own).command_line()
        about = f"{TITLES[quantity]}; {self.wanted.rules_in_words()}"
        return citation_line(f"{self.headline()}. {about}", command)

    def document(self) -> Document:
        wanted = self.wanted
        blocks: list[Block] = [say(TITLES[wanted.quantity], tone="strong")]
        blocks.append(Math(wanted.quantity, self.expression, wanted.variables))
        if self.mean_given_crew is not None:
            blocks.append(Math("mean given a crew", self.mean_given_crew, wanted.variables))
        if self.changes:
            blocks.append(_changes_table(wanted.rules, self.changes))
        blocks += map(say, _remarks(self))
        blocks.append(say(f"{capitalised(wanted.rules_in_words())}.", tone="quiet"))
        return Document(blocks, _for_json(self), lambda: _records(self))


def _remarks(formula: Formula) -> Iterator[str]:
    quantity, symbol, _, _ = wanted = formula.wanted
    if symbol:
        values = "bonus" if symbol == "bonus" else f"whole number of {symbol}"
        gaps = [" = ".join(map(as_text, gap.args)) for gap in formula.holds.atoms(sympy.Ne)]
        but = f", but is 0/0 where {' or '.join(sorted(gaps))}" if gaps else ""
        yield f"It holds for every {values} from {wanted.least} up{but}."
    if formula.changes:
        yield "The first case that fits applies. At each point of change both moves are best."
    if quantity == "pgf":
        yield "The coefficient of z to the power s is the chance of the score s. A bust scores 0."
    elif quantity == "mean":
        yield "The mean counts a bust as 0."


def _changes_table(rules: Rules, changes: Sequence[PolicyChange]) -> Table:
    def move(change: PolicyChange, keep: Keep) -> str:
        cargo = change.cargo or next(rules.cargoes_of(change.total))
        action = Move("stop" if keep is STOP else "reroll", keep or (), change.bonus, True)
        return move_name(cargo, action)

    rows = list[list[Cell]]()
    for change in changes:
        moves = move(change, change.below), move(change, change.above)
        locked = f" with the {listed(change.locked)} locked" if change.locked else ""
        cargo = listed(change.cargo) + locked if change.cargo else change.total
        rows.append([Number(change.bonus), change.rolls_left, cargo, *moves])
    columns = ["Bonus", "Rolls left", "Cargo", "Below it", "Above it"]
    return Table(columns, rows, "Where the best move changes")


def _for_json(formula: Formula) -> Formula:
    """The formula with its expressions as text. `str` would refuse very long numbers."""
    given_crew = formula.mean_given_crew
    return replace(
        formula,
        expression=as_text(formula.expression),
        mean_given_crew=None if given_crew is None else as_text(given_crew),
    )


def _records(formula: Formula) -> Iterator[Record]:
    """A row for each piece. The first whose `condition` is true applies."""
    for value, test in pieces(formula.expression):
        text = as_text(value)  # in brackets after a minus, or a spreadsheet would run it
        fields = {"expression": f"({text})" if text[0] == "-" else text, "condition": as_text(test)}
        yield {**fields, "holds": as_text(formula.holds), "latex": f"${as_latex(value)}$"}
