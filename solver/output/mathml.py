"""An equation as MathML, which browsers and notebooks set by themselves."""

from html import escape

import sympy

from solver.output.document import Math
from solver.output.equations import Expr, any_length, pieces

_MATH_SIGNS = {"<=": "&#8804;", "<": "&lt;", "==": "="}


@any_length()
def as_html(math: Math) -> str:
    *cases, (last, _) = pieces(math.expression)
    right = _mathml(last)
    if cases:
        rows = [(_mathml(value), _mathml_condition(test)) for value, test in cases]
        rows.append((right, "<mtext>otherwise</mtext>"))
        cell = '<mtd style="text-align:left">{}</mtd>'.format
        table = "\n".join(f"<mtr>{cell(value)}{cell(test)}</mtr>" for value, test in rows)
        right = f'<mrow><mo>{{</mo><mtable displaystyle="true">\n{table}\n</mtable></mrow>'
    name = f"<mtext>{escape(math.name)}</mtext>"
    equation = f'<math displaystyle="true">{name}<mo>=</mo>{right}</math>'
    return f'<div style="overflow-x:auto;padding:.5em 0">{equation}</div>'


def _mathml_condition(relation: Expr) -> str:
    sign = f"<mo>{_MATH_SIGNS[relation.rel_op]}</mo>"
    return f"<mtext>if&#160;</mtext>{_mathml(relation.lhs)}{sign}{_mathml(relation.rhs)}"


def _mathml(part: Expr) -> str:
    """sympy's own printer runs the digits of two factors together, so this one is ours."""
    if part.is_Add:
        first, *others = part.as_ordered_terms()
        signed = (_mathml(t) if _is_negative(t) else f"<mo>+</mo>{_mathml(t)}" for t in others)
        return _mathml(first) + "".join(signed)
    if _is_negative(part):
        return f"<mo>&#8722;</mo>{_factor(-part)}"
    if part.is_Symbol or part.is_Integer:
        return f"<mi>{part}</mi>" if part.is_Symbol else f"<mn>{part}</mn>"
    if part.is_Rational:
        return _pair("mfrac", f"<mn>{part.p}</mn>", f"<mn>{part.q}</mn>")
    factors = part.as_ordered_factors()
    if below := [1 / f for f in factors if f.is_Pow and f.exp.is_negative]:
        above = [f for f in factors if not (f.is_Pow and f.exp.is_negative)]
        if above and above[0].is_Rational:
            above[0], below = sympy.Integer(above[0].p), [sympy.Integer(above[0].q), *below]
        return _pair("mfrac", _product(above), _product(below))
    if part.is_Mul:
        return _product(factors)
    base = _mathml(part.base) if part.base.is_Symbol or part.base.is_Integer else _fenced(part.base)
    return _pair("msup", base, _mathml(part.exp))


def _is_negative(part: Expr) -> bool:
    return bool(part.as_coeff_Mul()[0] < 0)


def _product(factors: list[Expr]) -> str:
    shown = [factor for factor in factors if factor != 1] or [sympy.Integer(1)]
    return _mathml(shown[0]) if len(shown) == 1 else "<mo>&#8901;</mo>".join(map(_factor, shown))


def _factor(part: Expr) -> str:
    return _fenced(part) if part.is_Add else _mathml(part)


def _fenced(part: Expr) -> str:
    return f"<mrow><mo>(</mo>{_mathml(part)}<mo>)</mo></mrow>"


def _pair(tag: str, first: str, second: str) -> str:
    return f"<{tag}><mrow>{first}</mrow><mrow>{second}</mrow></{tag}>"
