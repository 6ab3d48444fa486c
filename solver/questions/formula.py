"""What is the closed form?"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

import sympy

from solver.answers.odds import turn_odds
from solver.answers.question import Asked
from solver.answers.result import OPTIONAL, Result, citation_line
from solver.errors import QuestionError
from solver.formulas import in_bonus, in_faces
from solver.formulas.in_bonus import Play, PolicyChange
from solver.formulas.in_rolls import InRolls
from solver.formulas.sizes import excess
from solver.formulas.symbols import BONUS, FACES, ROLLS, Z, generating, rational
from solver.game.frozen import FrozenDict
from solver.game.rules import Rules
from solver.numerals import listed
from solver.output.equations import Expr, as_latex, as_text
from solver.output.wording import rules_in_words
from solver.questions.no_formula import changing_play, check_rules

TITLES = {
    "crew": "The chance of a crew",
    "mean": "The mean score with best play",
    "pgf": "The generating function of the score with best play",
}
_CITED_LENGTH = 1000  # a longer formula is cited by its command alone


class Wanted(NamedTuple):
    """A formula to derive. With the crew `on_top`, it is the highest faces of any die."""

    quantity: str
    symbol: str | None
    rules: Rules
    on_top: bool = False

    @property
    def name(self) -> str:
        """The left side of its equation."""
        variables = ["z"] * (self.quantity == "pgf") + ([self.symbol] if self.symbol else [])
        return f"{self.quantity}({', '.join(variables)})"

    @property
    def question(self) -> str:
        return f"formula {self.quantity}" + (f" --symbol {self.symbol}" if self.symbol else "")

    @property
    def least(self) -> int:
        """The least value of the symbol for which there is such a game."""
        if self.symbol == "faces":
            return len(self.rules.sequence) if self.on_top else max(2, *self.rules.sequence)
        return int(self.symbol == "rolls")

    def rules_in_words(self) -> str:
        rules, basic = self.rules, Rules()
        if self.symbol != "faces":
            return rules_in_words(rules)
        others = rules_in_words(rules._replace(faces=basic.faces, sequence=basic.sequence))
        crew = "the three highest faces" if self.on_top else "-".join(map(str, rules.sequence))
        return f"{others}; the crew is {crew}"


@dataclass(frozen=True, repr=False)
class Formula(Result):
    """The answer of `formula`. `expression` is sympy's, and so is `holds`, the condition for it.

    A formula in the bonus has `breakpoints`, where the policy changes, and the `changes` there.
    """

    _wanted: Wanted = field(compare=False)
    expression: Expr
    latex: str
    holds: Expr
    mean_given_crew: Expr | None = field(default=None, metadata=OPTIONAL)
    breakpoints: tuple[Fraction, ...] | None = field(default=None, metadata=OPTIONAL)
    changes: tuple[PolicyChange, ...] | None = field(default=None, metadata=OPTIONAL)

    @property
    def settings(self) -> Mapping[str, object]:
        """The symbol's own setting is None, and so is a sequence that moves with the faces."""
        quantity, symbol, _, on_top = self._wanted
        free = ([symbol] if symbol else []) + ["sequence"] * on_top
        return FrozenDict({**self._asked.settings(), **dict.fromkeys(free), "quantity": quantity})

    def _headline(self) -> str:
        text = as_text(self.expression)
        formula = text if len(text) <= _CITED_LENGTH else f"a formula of {len(text):,} characters"
        where = "" if self.holds is sympy.true else f" for {as_text(self.holds)}"
        return f"{self._wanted.name} = {formula}{where}"

    def citation(self) -> str:
        quantity, symbol, rules, on_top = self._wanted
        own = dict(self._asked.own)
        if symbol == "faces":  # a fixed crew has to be named, even where it is the highest faces
            lone = len(rules.sequence) == 1 and rules.sequence[0] > 9  # 12 would be read as 1,2
            own |= {
                "faces": None,
                "sequence": None if on_top else listed(rules.sequence) + "," * lone,
            }
        command = self._asked._replace(own=own).command_line()
        about = f"{TITLES[quantity]}; {self._wanted.rules_in_words()}"
        return citation_line(f"{self._headline()}. {about}", command)


def formula(asked: Asked, wanted: Wanted) -> Formula:
    quantity, symbol, rules, _ = wanted
    if symbol:  # without one, the numbers come straight from the solver
        check_rules(quantity, symbol, rules)
    _admit(wanted, asked.setup.unlimited)
    changes = breakpoints = given_crew = None
    if symbol == "bonus" and quantity != "crew":
        expression, found = in_bonus.piecewise(rules, Play.mean if quantity == "mean" else Play.pgf)
        changes, breakpoints = tuple(found), tuple(dict.fromkeys(c.bonus for c in found))
    else:
        expression = _derived(asked, wanted)
    if quantity == "mean" and rules.low:
        crew = _derived(asked, wanted._replace(quantity="crew"))
        given_crew = sympy.piecewise_fold(expression / crew)
    latex, holds = as_latex(expression), _holds(wanted)
    return Formula(asked, wanted, expression, latex, holds, given_crew, breakpoints, changes)


def _derived(asked: Asked, wanted: Wanted) -> Expr:
    quantity, symbol, _, _ = wanted
    if symbol in ("faces", "rolls"):
        expression = _in_faces(wanted) if symbol == "faces" else _in_rolls(wanted)
        if expression is None:
            raise changing_play(quantity, symbol, wanted.rules)
        return expression
    turn = turn_odds(asked)
    if quantity == "crew":
        return rational(turn.crew)
    return generating((rational(score), chance) for score, chance in turn.distribution.items())


def _in_faces(wanted: Wanted) -> Expr | None:
    quantity, _, rules, on_top = wanted
    if quantity == "crew":
        return in_faces.crew(rules)
    if rules.has_choices:  # with enough faces, a re-roll outweighs any bonus
        return None
    return in_faces.mean(rules, on_top) if quantity == "mean" else in_faces.pgf(rules, on_top)


def _in_rolls(wanted: Wanted) -> Expr | None:
    formulas = InRolls(wanted.rules)
    if wanted.quantity == "crew":
        return formulas.crew()
    if wanted.quantity == "pgf":
        return formulas.pgf() if formulas.always_stops else None
    play = formulas.steady_play()
    return formulas.mean(play) if play else None


def _holds(wanted: Wanted) -> Expr:
    quantity, symbol, rules, _ = wanted
    if symbol is None:
        return sympy.true
    conditions = [{"faces": FACES, "rolls": ROLLS, "bonus": BONUS}[symbol] >= wanted.least]
    if quantity == "pgf" and symbol == "faces":
        conditions.append(sympy.Ne(Z, 1))
    if quantity == "pgf" and symbol == "rolls":
        conditions += [sympy.Ne(Z ** rational(rules.bonus), r) for r in InRolls(rules).ratios]
    return sympy.And(*conditions)


def _admit(wanted: Wanted, unlimited: bool) -> None:
    if not unlimited and (limit := excess(wanted.rules, wanted.quantity, wanted.symbol)):
        raise QuestionError(
            f"{wanted.question}: with {wanted.rules_in_words()}, this is past the limit of "
            f"{limit}. Ask about a smaller game, or lift the limit with --unlimited."
        )
