"""An equation as text or LaTeX. This imports sympy, so a writer loads it only when it has one."""

import sympy
from sympy.printing.precedence import PRECEDENCE

from solver.formulas.symbols import LATEX_NAMES, Expr, Latex, any_length, as_text
from solver.formulas.symbols import as_latex as standard_latex
from solver.report.document import Math

_BRACED_PIECES = 16  # more of them, or longer ones, would run off a page
_BRACED_LENGTH = 110


def pieces(expression: Expr) -> list[tuple[Expr, Expr]]:
    """Its cases, to be tried in order. A plain expression is one case, whose condition is true."""
    if isinstance(expression, sympy.Piecewise):
        return [tuple(piece) for piece in expression.args]
    return [(expression, sympy.true)]


def _condition(relation: Expr) -> str:
    return f"{as_text(relation.lhs)} {relation.rel_op} {as_text(relation.rhs)}"


def text_lines(math: Math) -> list[str]:
    """Never wrapped, so that it can be pasted into a program."""
    cases = pieces(math.expression)
    if len(cases) == 1:
        return [f"{math.name} = {as_text(math.expression)}"]
    tests = [f"if {_condition(test)}:" for _, test in cases[:-1]] + ["otherwise:"]
    width = max(map(len, tests))
    rows = (f"  {test:<{width}}  {as_text(value)}" for test, (value, _) in zip(tests, cases))
    return [f"{math.name} =", *rows]


def as_markdown(math: Math) -> str:
    """In a fence, because between `$$` signs GitHub reads backslashes and stars as Markdown."""
    return f"```math\n{_latex_name(math)} = {standard_latex(math.expression)}\n```"


@any_length()
def as_latex(math: Math) -> str:
    """It needs no package, and a long formula breaks across lines and pages."""
    name, latex = _latex_name(math), _Breakable().doprint
    *cases, (last, _) = pieces(math.expression)
    rows = [(latex(value), rf"\mbox{{if }} {latex(test)}") for value, test in cases]
    rows.append((latex(last), r"\mbox{otherwise}" if cases else ""))
    if 1 < len(rows) <= _BRACED_PIECES and max(len(value) for value, _ in rows) <= _BRACED_LENGTH:
        body = " \\\\[2ex]\n".join(rf"\displaystyle {value} & {test}" for value, test in rows)
        return (
            f"\\[ {name} = \\left\\{{ \\begin{{array}}{{ll}}\n{body}\n\\end{{array}} \\right. \\]"
        )
    lines = (
        rf"$\displaystyle {name} = {value}$" + rf" \quad ${test}$" * bool(test)
        for value, test in rows
    )
    opening = r"\begin{flushleft}\lineskiplimit=1ex \lineskip=1ex"
    return "\n".join([opening, "\n\n".join(lines), r"\end{flushleft}"])


def _latex_name(math: Math) -> str:
    name, _, variables = math.name.removesuffix(")").partition("(")
    italic = (LATEX_NAMES.get(sympy.Symbol(v), v) for v in variables.split(", "))
    return r"\mathrm{" + name.replace(" ", r"\ ") + f"}}({', '.join(italic)})"


class _Breakable(Latex):
    """TeX breaks no line inside a fraction or between sized brackets, so long sums get neither."""

    def _print_Mul(self, product: Expr) -> str:
        long = [factor for factor in product.args if _is_long_sum(factor.as_base_exp()[0])]
        if not long:
            return str(super()._print_Mul(product))
        short = sympy.Mul(*(factor for factor in product.args if factor not in long))
        front = [self.parenthesize(short, PRECEDENCE["Mul"], strict=True)] if short != 1 else []
        long.sort(key=lambda factor: bool(factor.as_base_exp()[1].is_negative))
        return " ".join([*front, *map(self._bracketed, long)])

    def _print_Pow(self, power: Expr) -> str:
        if _is_long_sum(power.base):
            return self._bracketed(power)
        return str(super()._print_Pow(power))

    def _bracketed(self, factor: Expr) -> str:
        base, power = factor.as_base_exp()
        raised = "" if power == 1 else f"^{{{self._print(power)}}}"
        return rf"\Bigl({self._print(base)}\Bigr){raised}"


def _is_long_sum(expression: Expr) -> bool:
    return bool(expression.is_Add) and len(expression.args) > 2
