"""Finding the places in a Markdown text that `refresh` fills, and laying an answer out for one.

A place is what lies between `<!-- scc-solve odds --pick crew -->` and `<!-- /scc-solve -->`. In
MDX, the comments are `{/* scc-solve odds --pick crew */}` and `{/* /scc-solve */}`.

Where a closing comment and the next opening one are both missing, the two that are left look like
a pair, with the writer's own text between them. So text is replaced only if it is a placeholder of
one plain word, or begins and ends as an answer to this very command does.
"""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

_NEW_BLOCK = "\f"  # in `Markdown._prose`, this stands before a paragraph, an item or a table's cell
_OURS = r"(?:<!-+|\{\s*/[\\*_]+)[\s>]*(?P<closes>/\s*)?(?i:scc[-_]solve)"
_END = r"-*-->|\*/\s*\}"
_MARK = re.compile(
    r"\\[\\`<{]"  # an escaped character, which opens nothing
    rf"|(?<!`)(`+)(?!`)[^{_NEW_BLOCK}]+?(?<!`)\1(?!`)"  # code within a block
    rf"|{_OURS}(?P<command>(?:(?!<!--|\{{/\*|{_END}).)*)(?P<end>{_END})?"
    r"|<!--.*?-->",  # somebody else's comment
    re.DOTALL,
)
# Blocks that CommonMark does not know: a footnote, a definition, a box and MkDocs's tabs.
_OTHER_BLOCK = re.compile(r"[ \t>]*(\[[!^]|:|!!!|\?\?\?|=== )")
_MARGIN = re.compile(r"\ufeff?(?:[ \t>]|[-*+][ \t]|[0-9]{1,9}[.)][ \t])*")  # of quotes and lists
_INDENT = re.compile(r"^((?: ?> ?)*)(?: {4}| {0,3}\t)+", re.MULTILINE)
_LINE_END = re.compile(r"\r\n|\r|\n")
_GAP = r"(?:[ \t]|[\r\n][ \t>]*)*+"  # spaces, line ends, and the margins after those
_PLACEHOLDER = re.compile(
    r"(&lt;|\\?>)?[\w.,:/%?+=~{}()\u2013\u2014\u2026-]*", re.ASCII
)  # `...`, `54.00%`
_ASSUMED = "what was assumed"  # as in "To win the round; 3 players; basic rules."
_KINDS = {  # of the blocks that are not tables, by a pattern for the whole block
    "card": r"([-*+] +\*\*[^*]+\.\*\*\s*)+",
    "code": r"```.*",
    "bold": r"\*\*[^*]+\*\*",
    _ASSUMED: r"(For|To|Each) [^.]*; .*\.",
    "paragraph": r"[^-*+#].*",
    "other": r".*",
}
_NOT_CLOSED = "this comment is not closed. Put <!-- /scc-solve --> after its answer."
_MORE_THAN_AN_ANSWER = (
    "what follows this comment may be more than its answer, so text would be lost. Put "
    "<!-- /scc-solve --> before any text of your own, or delete all between the two comments."
)


class BadComment(Exception):
    """A comment that cannot be followed, with the number of its line."""

    def __init__(self, line: int, reason: str) -> None:
        self.line, self.reason = line, reason


class Place(NamedTuple):
    """The `old` answer lies in the text from `start` on."""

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
        """What is to lie between the comments, for an answer that is one figure."""
        if _words(self.old) == _words(figure):
            return self.old
        parts = re.fullmatch(rf"({_GAP})(.*?)({_GAP})", self.old, re.DOTALL)
        lead, old, trail = parts.groups() if parts and parts[2] else ("", "", "")
        if not _can_be_the_figure(old, figure):
            raise BadComment(self.line, _MORE_THAN_AN_ANSWER)
        # GitHub reads no Markdown on a line that begins with a comment, so the sentence moves down.
        if self.begins_line and not _LINE_END.search(lead):
            lead = self.line_end + self._margin if self.after.strip() or self.leads_text else lead
        return lead + figure + trail

    def with_blocks(self, markdown: str) -> str:
        """What is to lie between the comments, for tables and paragraphs."""
        if not self.begins_line or self.after.strip():
            reason = "a whole answer needs lines of its own. For one figure, add --pick KEY."
            raise BadComment(self.line, reason)
        if _words(self.old) == _words(markdown):
            return self.old
        if not _can_be_the_answer(self.old, markdown):
            raise BadComment(self.line, _MORE_THAN_AN_ANSWER)
        lines = [(self._margin + line).rstrip() for line in ["", *markdown.splitlines(), ""]]
        return self.line_end.join(["", *lines, self._margin])

    @property
    def _margin(self) -> str:
        """What a new line begins with, to stay in the same list item, quote or box."""
        return re.sub(r"[^>\t]", " ", self.before.removeprefix("\ufeff"))


def _words(markdown: str) -> list[str]:
    """The words and cell borders of a text, without what a formatter may change: padding, line
    breaks, blank lines, the signs of bullets, and the way in which a character is escaped."""
    text = re.sub(r"([\r\n][\s>]*|^)([-*+] )?", " ", markdown)
    words = re.findall(r"\||[^\s|]+", html.unescape(re.sub(r"\\(\W|_)", r"\1", text)))
    return ["-" if re.fullmatch(":?-+:?", word) else word for word in words]


def _can_be_the_figure(old: str, new: str) -> bool:
    """Whether `old` is no more than an earlier value of a figure, or a placeholder for it."""
    if _PLACEHOLDER.fullmatch(old):
        return True
    begins_alike = re.findall("[A-Za-z]+", old)[:1] == re.findall("[A-Za-z]+", new)[:1]
    leaves_its_block = re.search(r"(?<!\\)\||\n[ \t>]*([-*+#]|[0-9]+[.)] |\r?\n)", old)
    runs_on = _words(old)[: len(_words(new))] == _words(new)
    has_more_sentences = len(re.findall(r"[.!?]\s", old)) > len(re.findall(r"[.!?]\s", new))
    has_more_words = " " not in new and len(_words(old)) > 1
    has_more = leaves_its_block or runs_on or has_more_sentences or has_more_words
    return begins_alike and not (has_more or _PLACEHOLDER.fullmatch(new))


def _can_be_the_answer(old: str, new: str) -> bool:
    """Whether `old` is no more than an earlier answer of tables and paragraphs, or a placeholder.

    Other rules, or another release, can add or drop blocks. But the answer still has the same
    outline down to its first table or card, and it ends as soon as it has said what was assumed.
    """
    if _PLACEHOLDER.fullmatch(old.strip(" \t\r\n>")):
        return True
    olds, news = _outline(old), _outline(new)
    known_by = (n for n, kind in enumerate(news) if kind.startswith(("|", "card")))
    opening = 1 + next(known_by, len(news))
    ends_once = olds[-1:] == news[-1:] == [_ASSUMED] and _ASSUMED not in olds[:-1]
    begins_alike = olds[:opening] == news[:opening]
    has_own_kind = any(kind in olds and kind not in news for kind in ("foreign", "other"))
    return olds == news or (begins_alike and ends_once and not has_own_kind)


def _outline(markdown: str) -> list[str]:
    """The kind of each block, but for a citation. A table is known by its first two headings."""
    text = re.sub(r"(?m)^[ \t>]*|[ \t]*$", "", _LINE_END.sub("\n", markdown))
    text = re.sub(r"```text\n.*scc-solve.*\n```", "", text)
    return [_kind(block.strip()) for block in text.split("\n\n") if block.strip()]


def _kind(block: str) -> str:
    if re.search(r"(?<![\\`])`(?!`)|\]\(|<[A-Za-z/]", block):  # no answer has code, links or tags
        return "foreign"
    if block.startswith("|"):
        return re.sub(r"[\s0-9]", "", "|".join(block.split("|")[:3]))
    return next(kind for kind, shape in _KINDS.items() if re.fullmatch(shape, block, re.DOTALL))


class Markdown:
    """A text, parted into lines and blocks. Lines count from 0 inside it, and from 1 outside."""

    def __init__(self, text: str) -> None:
        from markdown_it import MarkdownIt

        self.text, self._ends = text, list(_LINE_END.finditer(text))
        self._starts = [0, *(end.end() for end in self._ends)]
        self._lines = _LINE_END.split(text)
        self._prose_lines = list(self._lines)  # with fenced code blanked out
        parser = MarkdownIt().enable("table").disable(["inline", "reference"])
        # CommonMark takes the body of a footnote or of an MkDocs box for indented code. So the text
        # is read again without such indents, which finds the blocks and the fences inside those.
        for is_again in False, True:
            prose = "\n".join(self._prose_lines).removeprefix("\ufeff")
            tokens = parser.parse(_INDENT.sub(r"\1", prose) if is_again else prose)
            self._blocks = [(token.type, range(*token.map)) for token in tokens if token.map]
            for token in tokens:
                if token.type == "fence" and token.map:
                    self._blank_fence(range(*token.map), token.markup)

    def _blank_fence(self, lines: range, fence: str) -> None:
        last = self._prose_lines[lines[-1]]
        is_closed = len(lines) > 1 and last.strip(" \t>").startswith(fence)
        for line in lines:
            if not is_closed and re.search(_OURS, self._prose_lines[line]):
                reason = f"the {fence} of line {lines.start + 1} hides this comment. Close it."
                raise BadComment(line + 1, reason)
            self._prose_lines[line] = " " * len(self._lines[line])

    def places(self) -> Iterator[Place]:
        """Every pair of comments that is not inside code, in order."""
        opening = None
        for mark in _MARK.finditer(self._prose()):
            line, is_ours = self._line_at(mark.start()) + 1, mark["command"] is not None
            if opening and (is_ours or mark[0].startswith("<!--")) and not mark["closes"]:
                # No answer has a comment in it, so the text up to here is the writer's own.
                raise BadComment(self._line_at(opening.start()) + 1, _NOT_CLOSED)
            if not is_ours:
                continue
            if not mark["end"]:
                end = "*/}" if mark[0].startswith("{") else "-->"
                raise BadComment(line, f"this comment has no end. Add {end}.")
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
        """The text with fenced code blanked out and the start of every block marked. Every
        character keeps its offset."""
        lines, ends = list(self._prose_lines), [end[0] for end in self._ends]
        firsts = {block.start for _, block in self._blocks}
        for row in (block.start for kind, block in self._blocks if kind == "tr_open"):
            lines[row] = re.sub(r"(?<!\\)\|", _NEW_BLOCK, lines[row])
        for line, end in enumerate(ends):
            if line + 1 in firsts or any(map(_OTHER_BLOCK.match, lines[line : line + 2])):
                ends[line] = _NEW_BLOCK * len(end)
        return "".join(line + end for line, end in zip(lines, [*ends, ""]))

    def _place(self, opening: re.Match[str], closing: re.Match[str]) -> Place:
        first, last = self._line_at(opening.start()), self._line_at(closing.end() - 1)
        next_line = self._lines[last + 1] if last + 1 < len(self._lines) else ""
        follows_text = any(k == "paragraph_open" and n.stop == first for k, n in self._blocks)
        return Place(
            line=first + 1,
            command=re.sub(r"[\r\n\f][\s>]*", " ", opening["command"]).strip(),
            start=opening.end(),
            old=self.text[opening.end() : closing.start()],
            before=self.text[self._starts[first] : opening.start()],
            after=self._lines[last][closing.end() - self._starts[last] :],
            line_end=self._ends[min(first, len(self._ends) - 1)][0] if self._ends else "\n",
            follows_text=follows_text and not _OTHER_BLOCK.match(self._lines[first - 1]),
            leads_text=bool(next_line.strip(" \t>")),
        )

    def _line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1
