"""The formulas that are refused, with the reason and the nearest question to ask."""

from solver.answers.stopping import thresholds
from solver.engine.seat_turn import MoveValues
from solver.engine.solve import solve_turn
from solver.errors import QuestionError
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.numerals import counted

# The rules under which each derivation is known to hold. Any other rule is refused by name.
_IN_FACES = {"dice", "faces", "rolls", "sequence", "reroll", "bonus", "low", "any_order"}
_FOR_ONE_DIE = _IN_FACES | {"weights", "cargo_score"}
_DERIVED_FOR = {"faces": _IN_FACES, "rolls": _FOR_ONE_DIE, "bonus": _FOR_ONE_DIE}
_REROLLS = {"both", "one", "any", "none", "locked"}
_LEFTS = range(1, 6)  # the rolls left for which a refusal shows best play


def check_rules(quantity: str, symbol: str, rules: Rules) -> None:
    others = sorted(rules.changes - _DERIVED_FOR[symbol])
    others += [f"reroll {rules.reroll}"] * (rules.reroll not in _REROLLS)
    if others:
        raise unknown_rule(quantity, symbol, f"--{others[0].replace('_', '-')}")


def unknown_rule(quantity: str, symbol: str, option: str) -> QuestionError:
    return QuestionError(
        f"formula {quantity} --symbol {symbol}: scc-solve has no closed form in {symbol} under "
        f"{option}. Leave that out, choose another --symbol, or ask odds for the exact values."
    )


def changing_play(quantity: str, symbol: str, rules: Rules) -> QuestionError:
    """Why there is no formula where best play depends on the symbol, in terms for a class."""
    cure = "There is one with --reroll none"
    if symbol == "faces":
        why = "which cargoes are worth a re-roll depends on the faces"
    elif quantity == "pgf":
        why = "it is derived only for a turn in which no re-roll ever pays"
    else:
        why = (
            f"with more rolls left, a cargo may have to be better to stop on{_stopping(rules)}, "
            "and each change of play starts a new formula"
        )
        cure += ", and with --bonus 1, where play never changes" * (rules == Rules())
    values = "faces=6..12" if symbol == "faces" else "rolls=1..10"
    return QuestionError(
        f"formula {quantity} --symbol {symbol}: scc-solve has no closed form for this, because "
        f"{why}. {cure}. For a table of exact means, use compare --vary {values}."
    )


def _stopping(rules: Rules) -> str:
    """The first changes of the worst total to stop on, where totals describe best play."""
    if not rules.plays_by_total:
        return ""
    turn = solve_turn(Setup(rules._replace(rolls=_LEFTS.stop)))
    first_left: dict[int | None, int] = {}
    for left, rule in thresholds(MoveValues(turn), _LEFTS).items():
        first_left.setdefault(rule.stop_at if rule else None, left)
    changes = [f"{total} with {counted(left, 'roll')} left" for total, left in first_left.items()]
    return f" ({', '.join(changes[:3])})" if len(changes) > 1 else ""
