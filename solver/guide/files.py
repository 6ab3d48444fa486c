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
from solver.guide.games import Answers, GameAnswers, Topic
from solver.guide.page import ExportPage, Fact, NamedPicture
from solver.guide.sayings import sayings_page
from solver.guide.strategy_page import strategy_page
from solver.limits.progress import track
from solver.output import document as doc
from solver.output.document import Bullet, Bullets, Document, Heading, Line, say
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
_NO_RESULT = Result(Question("export", Setup()))  # a document needs one, which no page shows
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
    if format not in PAGE_FORMATS:
        data = _for_programs(topics, answers, format)
        links = Bullets([Bullet(name, "", name) for name in data])
        listing = [introduction(house.rules), links, *_index_sources(format, command)]
        return {f"README-{format}.md": _text(_TITLE, listing, "markdown")} | data
    games = [game_page(topic, answers) for topic in track(topics)]
    pages = [strategy_page(topics, house, answers), sayings_page(house, answers), *games]
    index = PAGE_FORMATS[format]
    suffix = PurePath(index).suffix
    contents = [
        introduction(house.rules),
        say("These pages say when to stop and what the odds are. Start with the strategy card."),
        Bullets([Bullet(page.title, page.remark, page.name + suffix) for page in pages]),
        *_index_sources(format, command),
    ]
    found: dict[str, Content] = {index: _text(_TITLE, contents, format)}
    for page in pages:
        found[page.name + suffix] = _text(page.title, _with_sources(page, command), format)
        found[page.name + FACTS] = _facts_file([p for p in page.parts if isinstance(p, Fact)])
        pictures = (p for p in page.parts if isinstance(p, NamedPicture) and format != "text")
        found |= {named.figure.path: _drawing(named.picture) for named in pictures}
    return found | ({_LATEX_MAIN: _latex_main(pages)} if format == "latex" else {})


def _drawing(picture: Picture) -> Drawing:
    def draw() -> bytes:
        from solver.plots.draw import draw

        return draw(picture, "png")

    return Drawing(picture.digest(), draw)


def _for_programs(topics: Sequence[Topic], answers: Answers, format: str) -> dict[str, Content]:
    """One file for each answer, with the keys or columns of its own command."""
    found: dict[str, Content] = {}
    for topic in track(topics):
        for game in map(answers, topic.setups):
            values = ("odds", game.odds) if game.setup.goal.solo else ("seats", game.seats)
            for kind, answer in ("policy", game.table), values:
                notation = Notation(in_floats=answer.in_floats)
                content = file_content(answer.document(), format, notation)
                found[f"{topic.stem(game)}-{kind}.{format}"] = content
    return found


def _index_sources(format: str, command: str) -> Iterator[doc.Block]:
    yield Heading("Sources")
    if format == "latex":
        yield say(f"Compile {_LATEX_MAIN}, or input a page into a document that loads graphicx.")
    yield say(
        f"This command of scc-solve {__version__} writes these files, and undoes any edit to them:"
    )
    yield Line(command)


def _with_sources(page: ExportPage, command: str) -> list[doc.Block]:
    """The page with its commands moved to its foot. One with none cites the export's `command`."""
    commands = dict.fromkeys(part.text for part in page.parts if isinstance(part, Line))
    shown = (part for part in page.parts if not isinstance(part, Line | Fact))
    blocks = (part.figure if isinstance(part, NamedPicture) else part for part in shown)
    return [
        *(b._replace(hint="") if isinstance(b, doc.Paragraph) else b for b in blocks),
        Heading("Sources"),
        say(
            f"The figures come from these commands of scc-solve {__version__}. Unless the text "
            "says otherwise, they assume that everybody plays their best."
        ),
        Line("\n".join(commands) or command),
        Bullets([Bullet("Exact values", "a spreadsheet of figures to cite", page.name + FACTS)]),
    ]


def _facts_file(facts: Sequence[Fact]) -> str:
    records: list[doc.Record] = [
        {"figure": name, "value": value, "command": question.command_line(), "version": __version__}
        for name, value, question in facts
    ]
    notation = Notation(in_floats=any(fact.question.setup.in_floats for fact in facts))
    return write(Document([], _NO_RESULT, lambda: records), "csv", notation)


def _text(title: str, blocks: Sequence[doc.Block], format: str) -> str:
    text = write(Document([Heading(title, 1), *blocks], _NO_RESULT, list), format)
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
