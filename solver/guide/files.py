"""The pages of an export, and their files in any format."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape
from pathlib import PurePath

from solver.game.setup import Setup
from solver.guide.folder import FACTS, Content
from solver.guide.game_page import game_page
from solver.guide.games import Answers, Topic
from solver.guide.page import ExportPage, NamedPicture, PagePart
from solver.guide.sayings import sayings
from solver.guide.sayings_page import sayings_page
from solver.guide.strategy_page import card_page
from solver.limits.progress import track
from solver.output.document import (
    Block,
    Bullet,
    Bullets,
    Document,
    Heading,
    Line,
    Number,
    Paragraph,
    Record,
    say,
)
from solver.output.formats import file_content, write
from solver.version import __version__

PAGE_FORMATS = {  # with the name of the index, whose suffix all the pages have
    "markdown": "README.md",
    "html": "index.html",
    "latex": "index.tex",
    "text": "README.txt",
}
_TITLE = "Ship, Captain, Crew: tables and odds"
_LATEX_MAIN = "all-pages.tex"
_STYLE = (
    "body{font-family:system-ui,sans-serif;line-height:1.45;max-width:50em;margin:2em auto;"
    "padding:0 1em}table{border-collapse:collapse;margin:1em 0}td,th{border-bottom:1px solid #ddd;"
    "overflow-wrap:break-word;max-width:34em}caption{text-align:left;font-weight:bold}"
    "pre{white-space:pre-wrap}@media print{body{font-size:8.5pt;line-height:1.2;max-width:none;"
    "margin:0}table{font-size:inherit;margin:0}h1,h2,p{margin:.5em 0}tr{break-inside:avoid}}"
)


def pages(topics: Sequence[Topic], house: Setup, answers: Answers) -> list[ExportPage]:
    """Every page, in the order of the index. `house` is one turn under the house rules."""
    games = [game_page(topic, answers, topics[0]) for topic in track(topics)]
    return [card_page(topics, house, answers), sayings_page(sayings(house, answers)), *games]


def files(pages: Sequence[ExportPage], format: str, command: str) -> dict[str, Content]:
    """Each file's content, by its name. `command` is the one that writes them."""
    if format not in PAGE_FORMATS:
        return _for_programs(pages, format, command)
    index = PAGE_FORMATS[format]
    suffix = PurePath(index).suffix
    links = Bullets([Bullet(page.title, page.remark, page.name + suffix) for page in pages])
    found: dict[str, Content] = {index: _index(pages, [links], format, command)}
    for page in pages:
        found[page.name + suffix] = _text(page, [*page.parts, *_sources(page)], format)
        found[page.name + FACTS] = write(_document(page, []), "csv")
        pictures = (p for p in page.parts if isinstance(p, NamedPicture) and format != "text")
        found |= {named.figure.path: named.picture for named in pictures}
    return found | ({_LATEX_MAIN: _latex_main(pages)} if format == "latex" else {})


def _for_programs(pages: Sequence[ExportPage], format: str, command: str) -> dict[str, Content]:
    """One file for each answer, with the keys or columns of its own command."""
    found: dict[str, Content] = {}
    contents: list[Block] = []
    for page in pages:
        named = {f"{name}.{format}": document for name, document in page.data.items()}
        found |= {name: file_content(document, format) for name, document in named.items()}
        contents += [Heading(page.title), Bullets([Bullet(name, "", name) for name in named])]
    return {f"README-{format}.md": _index(pages, contents, "markdown", command)} | found


def _index(pages: Sequence[ExportPage], contents: list[Block], format: str, command: str) -> str:
    """The index: the first page's opening paragraph, the `contents`, and the command."""
    parts = [pages[0].parts[0], *contents]
    if format == "latex":
        parts.append(
            say(f"Compile {_LATEX_MAIN}, or input a page into a document that loads graphicx.")
        )
    parts += [
        say(
            "Every figure is computed exactly, and rounded only to be shown. This command of "
            f"scc-solve {__version__} writes these files, and undoes any edit to them:"
        ),
        Line(command),
    ]
    return _text(pages[0]._replace(title=_TITLE), parts, format)


def _sources(page: ExportPage) -> Iterator[Block]:
    remark = f"each figure and rule on this page, with its command in scc-solve {__version__}"
    yield Bullets([Bullet("Exact values to cite", remark, page.name + FACTS)])


def _document(page: ExportPage, blocks: Sequence[Block]) -> Document:
    """A page's blocks, with its facts as the records."""

    def records() -> Iterator[Record]:
        for about, value, command in page.facts:
            shown = value if isinstance(value, str) else Number(Fraction(value))
            rounded: Record = {"value_decimal": None} if isinstance(value, str) else {}
            source: Record = {"command": command, "version": __version__}
            yield {"figure": about, "value": shown, **rounded, **source}

    return Document(blocks, next(iter(page.data.values())).result, records)


def _text(page: ExportPage, parts: Sequence[PagePart], format: str) -> str:
    blocks = [part.figure if isinstance(part, NamedPicture) else part for part in parts]
    blocks = [b._replace(hint="") if isinstance(b, Paragraph) else b for b in blocks]
    text = write(_document(page, [Heading(page.title, 1), *blocks]), format)
    if format != "html":
        return text
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(page.title)}</title>\n<style>{_STYLE}</style>\n</head>\n"
        f"<body>\n{text}</body>\n</html>\n"
    )


def _latex_main(pages: Sequence[ExportPage]) -> str:
    inputs = "".join(f"\\clearpage\\input{{./{page.name}}}\n" for page in pages)
    return (
        "\\documentclass{article}\n\\usepackage{graphicx}\n"
        "\\usepackage[hmargin=3cm,vmargin=1.7cm]{geometry}\n\\begin{document}\n"
        f"\\input{{./index}}\n{inputs}\\end{{document}}\n"
    )
