"""Finding the places in a Markdown text that `refresh` fills, and laying an answer out for one.

A place is what lies between `<!-- scc-solve odds --pick crew -->` and `<!-- /scc-solve -->`.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

_NEW_BLOCK = "\f"  # in `Markdown._prose`, this ends the line before a paragraph, an item or a row
_OURS = r"<!---*\s*(?P<closes>/\s*)?scc-solve(?!-?\w)"
_MARK = re.compile(
    r"\\[\\`<]"  # an escaped character, which opens nothing
    rf"|(?<!`)(`+)(?!`)[^{_NEW_BLOCK}]+?(?<!`)\1(?!`)"  # code within a block
    rf"|{_OURS}(?P<command>(?:(?!<!--|-*-->).)*)(?P<end>-*-->)?"
    r"|<!--.*?-->",  # somebody else's comment
    re.DOTALL,
)
_MARGIN = re.compile(r"\ufeff?(?:[ \t>]|[-*+][ \t]|[0-9]{1,9}[.)][ \t])*")  # of quotes and lists
_LINE_END = re.compile(r"\r\n|\r|\n")
_NOT_CLOSED = "this comment is not closed. Put <!-- /scc-solve --> after its answer."


class BadComment(Exception):
    """A comment that cannot be followed, with the number of its line."""

    def __init__(self, line: int, reason: str) -> None:
        self.line, self.reason = line, reason


class Place(NamedTuple):
    """The old answer lies in the text from `start` on."""

    line: int
    command: str
    start: int
    old: str
    before: str  # what stands before the opening comment, on its line
    after: str  # what stands after the closing comment, on its line
    line_end: str  # as the file has them
    follows_text: bool  # whether a paragraph runs up to the line of the opening comment
    leads_text: bool  # whether there is text on the line after the closing comment

    @property
    def begins_line(self) -> bool:
        """Whether nothing but the margin of a list or a quote stands before the opening comment."""
        return bool(_MARGIN.fullmatch(self.before))

    @property
    def splits_paragraph(self) -> bool:
        return self.follows_text and not self.before.strip(" \t>")

    def with_figure(self, figure: str) -> str:
        """GitHub reads no Markdown on a line that begins with a comment. So there, the figure and
        the rest of its sentence go on the next line."""
        if any(not line.strip(" \t>") for line in _LINE_END.split(self.old)[1:-1]):
            raise BadComment(self.line, _NOT_CLOSED)  # one figure never spans paragraphs
        if self.begins_line and (self.after.strip() or self.leads_text):
            return self.line_end + self._margin + figure
        return figure

    def with_blocks(self, markdown: str) -> str:
        """Tables and paragraphs need a blank line on each side."""
        if not self.begins_line or self.after.strip():
            reason = "a whole answer needs lines of its own. For one figure, add --pick KEY."
            raise BadComment(self.line, reason)
        lines = [(self._margin + line).rstrip() for line in ["", *markdown.splitlines(), ""]]
        return self.line_end.join(["", *lines, self._margin])

    @property
    def _margin(self) -> str:
        """What a new line begins with, to stay in the same list item or quote."""
        return re.sub(r"[^>\t]", " ", self.before.removeprefix("\ufeff"))


class Markdown:
    """A text, parted into lines and blocks. Lines count from 0 inside it, and from 1 outside."""

    def __init__(self, text: str) -> None:
        from markdown_it import MarkdownIt

        self.text, self._ends = text, list(_LINE_END.finditer(text))
        self._starts = [0, *(end.end() for end in self._ends)]
        self._lines = _LINE_END.split(text)
        parser = MarkdownIt().enable("table").disable("inline")
        self._blocks = [
            (token.type, range(*token.map))
            for token in parser.parse(text.removeprefix("\ufeff"))
            if token.map
        ]

    def indented_comments(self) -> list[int]:
        """The lines of comments that count as code only because they are indented."""
        indented = (line for kind, lines in self._blocks if kind == "code_block" for line in lines)
        return [line + 1 for line in indented if re.search(_OURS, self._lines[line])]

    def places(self) -> Iterator[Place]:
        """Every pair of comments that is not inside code, in order."""
        opening = None
        for mark in _MARK.finditer(self._prose()):
            line = self._line_at(mark.start()) + 1
            if opening and mark[0].startswith("<!--") and not mark["closes"]:
                # No answer has a comment in it, so the text up to here is the writer's own.
                raise BadComment(self._line_at(opening.start()) + 1, _NOT_CLOSED)
            if mark["command"] is None:
                continue
            if not mark["end"]:
                raise BadComment(line, "this comment has no end. Add -->.")
            if not mark["closes"]:
                opening = mark
            elif opening:
                yield self._place(opening, mark)
                opening = None
            else:
                cure = "Put <!-- scc-solve COMMAND --> before it."
                raise BadComment(line, f"nothing is open to close here. {cure}")
        if opening:
            raise BadComment(self._line_at(opening.start()) + 1, _NOT_CLOSED)

    def _prose(self) -> str:
        """The text with blocks of code blanked out and the start of every block marked. Every
        character keeps its offset."""
        characters = list(self.text)
        for kind, lines in self._blocks:
            if lines.start:
                characters[self._starts[lines.start] - 1] = _NEW_BLOCK
            for line in lines if kind in ("fence", "code_block") else ():
                start, length = self._starts[line], len(self._lines[line])
                characters[start : start + length] = " " * length
        return "".join(characters)

    def _place(self, opening: re.Match[str], closing: re.Match[str]) -> Place:
        first, last = self._line_at(opening.start()), self._line_at(closing.end() - 1)
        next_line = self._lines[last + 1] if last + 1 < len(self._lines) else ""
        return Place(
            line=first + 1,
            command=re.sub(r"[\r\n\f][\s>]*", " ", opening["command"]).strip(),
            start=opening.end(),
            old=self.text[opening.end() : closing.start()],
            before=self.text[self._starts[first] : opening.start()],
            after=self._lines[last][closing.end() - self._starts[last] :],
            line_end=self._ends[min(first, len(self._ends) - 1)][0] if self._ends else "\n",
            follows_text=any(k == "paragraph_open" and n.stop == first for k, n in self._blocks),
            leads_text=bool(next_line.strip(" \t>")),
        )

    def _line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1
