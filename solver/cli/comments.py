"""Finding the places in a Markdown text that `refresh` fills, and laying an answer out for one.

A place is what lies between `<!-- scc-solve odds --pick crew -->` and `<!-- /scc-solve -->`.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

_LINE_END = re.compile(r"\r\n|\r|\n")
_MARK = re.compile(
    r"\\[\\`<]"  # an escaped character, which opens nothing
    r"|(?<!`)(`+)(?!`)(?:(?!\n[ \t]*\r?\n).)+?(?<!`)\1(?!`)"  # code within a paragraph
    r"|<!--\s*(?P<closes>/\s*)?scc-solve(?![\w-])(?P<command>(?:(?!<!--|-->).)*)(?P<end>-->)?"
    r"|<!--.*?-->",  # somebody else's comment
    re.DOTALL,
)
_MARGIN = re.compile(r"\ufeff?(?:[ \t>]|[-*+][ \t]|[0-9]{1,9}[.)][ \t])*")  # of quotes and lists


class BadComment(Exception):
    """A comment that cannot be followed, with the number of its line."""

    def __init__(self, line: int, reason: str) -> None:
        self.line, self.reason = line, reason


class Place(NamedTuple):
    """`start` and `end` are where the old answer lies in the text."""

    line: int
    command: str
    start: int
    end: int
    before: str  # what stands before the opening comment, on its line
    after: str  # what stands after the closing comment, on its line
    line_end: str  # as the file has them
    splits_paragraph: bool  # whether the opening comment begins a line in mid-paragraph

    @property
    def begins_line(self) -> bool:
        """Whether nothing but the margin of a list or a quote stands before the opening comment."""
        return bool(_MARGIN.fullmatch(self.before))

    def with_figure(self, figure: str) -> str:
        """GitHub reads no Markdown on a line that begins with a comment. So there, the figure and
        the rest of its sentence go on the next line."""
        return self._new_line + figure if self.begins_line and self.after.strip() else figure

    def with_blocks(self, markdown: str) -> str:
        """Tables and paragraphs need a blank line on each side."""
        if not self.begins_line or self.after.strip():
            reason = "a whole answer needs lines of its own. For one figure, add --pick KEY."
            raise BadComment(self.line, reason)
        lines = ["", *markdown.splitlines(), ""]
        blank = self.line_end + self._new_line.removeprefix(self.line_end).rstrip()
        return "".join(self._new_line + line if line else blank for line in lines) + self._new_line

    @property
    def _new_line(self) -> str:
        """A line end, and the margin that keeps the next line in the same list item or quote."""
        return self.line_end + re.sub(r"[^>\t]", " ", self.before.removeprefix("\ufeff"))


def places(text: str) -> Iterator[Place]:
    """Every pair of comments that is not inside code, in order."""
    ends = list(_LINE_END.finditer(text))
    starts = [0, *(end.end() for end in ends)]  # of the lines
    stops = [*(end.start() for end in ends), len(text)]
    in_code, paragraph_ends = _blocks(text)
    lines = (text[start:stop] for start, stop in zip(starts, [*starts[1:], len(text)]))
    prose = "".join("\n" * len(line) if n in in_code else line for n, line in enumerate(lines))

    def line_of(offset: int) -> int:
        return bisect_right(starts, offset) - 1

    opening = None
    for mark in _MARK.finditer(prose):
        if mark["command"] is None:
            continue
        if not mark["end"]:
            raise BadComment(line_of(mark.start()) + 1, "this comment has no end. Add -->.")
        if not mark["closes"]:
            if opening:
                break
            opening = mark
            continue
        if not opening:
            reason = "nothing is open to close here. Put <!-- scc-solve COMMAND --> before it."
            raise BadComment(line_of(mark.start()) + 1, reason)
        first, last = line_of(opening.start()), line_of(mark.end() - 1)
        before = text[starts[first] : opening.start()]
        yield Place(
            line=first + 1,
            command=opening["command"].strip(),
            start=opening.end(),
            end=mark.start(),
            before=before,
            after=text[mark.end() : stops[last]],
            line_end=ends[min(first, len(ends) - 1)][0] if ends else "\n",
            splits_paragraph=first in paragraph_ends and not before.strip(" \t>"),
        )
        opening = None
    if opening:
        reason = "this comment is not closed. Put <!-- /scc-solve --> after its answer."
        raise BadComment(line_of(opening.start()) + 1, reason)


def _blocks(text: str) -> tuple[set[int], set[int]]:
    """The lines, from 0, that are in blocks of code; and those that directly follow a paragraph."""
    from markdown_it import MarkdownIt

    in_code, paragraph_ends = set[int](), set[int]()
    for token in MarkdownIt().disable("inline").parse(text.removeprefix("\ufeff")):
        if token.map and token.type in ("fence", "code_block"):
            in_code.update(range(*token.map))
        elif token.map and token.type == "paragraph_open":
            paragraph_ends.add(token.map[1])
    return in_code, paragraph_ends
