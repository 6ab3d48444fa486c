"""The pages of an export, and their files in any format."""

from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from pathlib import PurePath

from solver.answers.question import Question
from solver.answers.result import Result
from solver.game.setup import Setup
from solver.guide.explain import GAME, introduction
from solver.guide.game_page import game_page
from solver.guide.games import GameAnswers, Topic
from solver.guide.page import ExportPage, Fact, NamedPicture, PagePart
from solver.guide.sayings import sayings_page
from solver.guide.strategy_page import strategy_page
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
from solver.output.folder import Content, Drawing
from solver.output.formats import file_content, write
from solver.output.notation import Notation
from solver.plots.model import Picture
from solver.version import __version__

PAGE_FORMATS = {  # with the name of the index, whose suffix all the pages have
    "markdown": "README.md",
    "html": "index.html",
    "latex": "index.tex",
    "text": "README.txt",
}
FACTS = "-exact.csv"  # ends the name of the data file beside a page
_TITLE = f"{GAME}: tables and odds"
_LATEX_MAIN = "all-pages.tex"
_STYLE = (
    "body{font-family:system-ui,sans-serif;line-height:1.45;max-width:50em;margin:2em auto;"
    "padding:0 1em}table{border-collapse:collapse;margin:1em 0}td,th{border-bottom:1px solid #ddd;"
    "overflow-wrap:break-word;max-width:34em}caption{text-align:left;font-weight:bold}"
    "pre{white-space:pre-wrap}img{max-width:min(100%,30em)}"
    "@media print{body{font-size:8.5pt;line-height:1.2;max-width:none;"
    "margin:0}table{font-size:inherit;margin:0}h1,h2,p{margin:.5em 0}tr{break-inside:avoid}}"
)


def files(topics: Sequence[Topic], house: Setup, format: str, command: str) -> dict[str, Content]:
    """Each file's content, by its name. `house` is one turn under the house rules, and `command`
    is the one that writes the files."""
    answers = cache(GameAnswers)
    games = [game_page(topic, answers) for topic in track(topics)]
    pages = [strategy_page(topics, house, answers), sayings_page(house, answers), *games]
    about = Result(Question("export", house))  # a document needs a result, which no page shows

    def text(title: str, parts: Sequence[PagePart], format: str) -> str:
        return _text(Document(_blocks(title, parts), about, list), title, format)

    if format not in PAGE_FORMATS:
        data, contents = _for_programs(pages, format)
        listing = [introduction(house.rules), *contents, *_index_sources(format, command)]
        return {f"README-{format}.md": text(_TITLE, listing, "markdown")} | data
    index = PAGE_FORMATS[format]
    suffix = PurePath(index).suffix
    contents = [
        introduction(house.rules),
        say("These pages say when to stop and what the odds are. Start with the strategy card."),
        Bullets([Bullet(page.title, page.remark, page.name + suffix) for page in pages]),
        *_index_sources(format, command),
    ]
    found: dict[str, Content] = {index: text(_TITLE, contents, format)}
    for page in track(pages):
        parts = list(page.parts())
        found[page.name + suffix] = text(page.title, _with_sources(page, parts, command), format)
        found[page.name + FACTS] = _facts_file(
            [part for part in parts if isinstance(part, Fact)], about
        )
        pictures = (p for p in parts if isinstance(p, NamedPicture) and format != "text")
        found |= {named.figure.path: _drawing(named.picture) for named in pictures}
    return found | ({_LATEX_MAIN: _latex_main(pages)} if format == "latex" else {})


def _drawing(picture: Picture) -> Drawing:
    def draw() -> bytes:
        from solver.plots.draw import draw

        return draw(picture, "png")

    return Drawing(picture.digest(), draw)


def _for_programs(
    pages: Sequence[ExportPage], format: str
) -> tuple[dict[str, Content], list[Block]]:
    """One file for each answer, with the keys or columns of its own command, and their list."""
    found: dict[str, Content] = {}
    contents: list[Block] = []
    for page in pages:
        named = {f"{name}.{format}": document for name, document in page.data().items()}
        for name, document in named.items():
            in_floats = isinstance(document.result, Result) and document.result.in_floats
            found[name] = file_content(document, format, Notation(in_floats=in_floats))
        contents += [Heading(page.title), Bullets([Bullet(name, "", name) for name in named])]
    return found, contents


def _index_sources(format: str, command: str) -> Iterator[Block]:
    yield Heading("Sources")
    if format == "latex":
        yield say(f"Compile {_LATEX_MAIN}, or input a page into a document that loads graphicx.")
    yield say(
        f"This command of scc-solve {__version__} writes these files, and undoes any edit to them:"
    )
    yield Line(command)


def _with_sources(page: ExportPage, parts: Sequence[PagePart], command: str) -> list[PagePart]:
    """The page with its commands moved to its foot. One with none cites the export's `command`."""
    commands = dict.fromkeys(part.text for part in parts if isinstance(part, Line))
    return [
        *(part for part in parts if not isinstance(part, Line)),
        Heading("Sources"),
        say(
            f"The figures come from these commands of scc-solve {__version__}. Unless the text "
            "says otherwise, they assume that everybody plays their best."
        ),
        Line("\n".join(commands) or command),
        Bullets([Bullet("Exact values", "a spreadsheet of figures to cite", page.name + FACTS)]),
    ]


def _facts_file(facts: Sequence[Fact], about: Result) -> str:
    records: list[Record] = [
        {
            "figure": name,
            "value": Number(value),
            "command": question.command_line(),
            "version": __version__,
        }
        for name, value, question in facts
    ]
    notation = Notation(in_floats=any(fact.question.setup.in_floats for fact in facts))
    return write(Document([], about, lambda: records), "csv", notation)


def _blocks(title: str, parts: Sequence[PagePart]) -> list[Block]:
    """A page names no option, so it has no hints."""
    shown = (part for part in parts if not isinstance(part, Fact))
    blocks = [part.figure if isinstance(part, NamedPicture) else part for part in shown]
    blocks = [b._replace(hint="") if isinstance(b, Paragraph) else b for b in blocks]
    return [Heading(title, 1), *blocks]


def _text(document: Document, title: str, format: str) -> str:
    text = write(document, format)
    if format != "html":
        return text
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n</head>\n"
        f"<body>\n{text}</body>\n</html>\n"
    )


def _latex_main(pages: Sequence[ExportPage]) -> str:
    inputs = "".join(f"\\clearpage\\input{{./{page.name}}}\n" for page in pages)
    return (
        "\\documentclass{article}\n\\usepackage{graphicx}\n"
        "\\usepackage[hmargin=3cm,vmargin=1.7cm]{geometry}\n\\begin{document}\n"
        f"\\input{{./index}}\n{inputs}\\end{{document}}\n"
    )
