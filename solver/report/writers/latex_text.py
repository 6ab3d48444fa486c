"""Text in LaTeX: escaped, with places to break a long number, and its width on the page."""

import re

_LONG_WORD = re.compile(r"\S{41,}")
_PIECE = 10  # characters between the places where a long word may break
_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",
        "*": "{*}",
        "\n": " ",
        "\0": r"\allowbreak{}",
    }
)
_POINTS = {  # upper bounds, in 10-point Computer Modern
    **dict.fromkeys(" .,:;'ijlf!|", 3.4),
    **dict.fromkeys("()rst-", 4.0),
    **dict.fromkeys("0123456789/acegoz", 5.0),
    **dict.fromkeys("bdhknpquvxy", 5.6),
    **dict.fromkeys("MW", 10.3),
}
_OTHER_POINTS, _BOLD = 8.4, 1.22


def escaped(text: str, strong: bool = False, quotes: bool = True) -> str:
    text = _with_breaks(text).translate(_ESCAPES).replace("--", "-{}-")
    if quotes:
        text = re.sub(r'"([^"]*)"', r"``\1''", text)
    return rf"\textbf{{{text}}}" if strong and text else text


def paragraph(text: str, strong: bool = False) -> str:
    return rf"{{\raggedright {escaped(text, strong)}\par}}\smallskip"


def width(text: str, strong: bool) -> float:
    """The most points that the text takes on one line."""
    return sum(_POINTS.get(char, _OTHER_POINTS) for char in text) * (_BOLD if strong else 1)


def least_width(text: str, strong: bool) -> float:
    """The width of its longest part that cannot be broken."""
    return max(width(part, strong) for part in re.split("[ \0]", _with_breaks(text)))


def _with_breaks(text: str) -> str:
    """A NUL marks each place where a long word may break."""
    return _LONG_WORD.sub(lambda word: "\0".join(re.findall(f".{{1,{_PIECE}}}", word[0])), text)
