"""The files of an export, in any format."""

from collections.abc import Iterator, Sequence
from html import escape

from solver.game.variants import VARIANTS
from solver.game.wording import in_words, rules_in_words
from solver.questions.export import Almanac
from solver.report import write
from solver.report.document import Block, Document, Heading, Line, Links, say
from solver.report.export.card import card_page
from solver.report.export.folder import Content
from solver.report.export.page import Page, Part, Plotted
from solver.report.export.sayings import sayings_page
from solver.report.export.variants import variant_page

_SUFFIXES = {"markdown": "md", "latex": "tex", "text": "txt"}
_INDEXES = {
    "markdown": "README.md",
    "html": "index.html",
    "latex": "index.tex",
    "text": "README.txt",
}
_LONGEST = {"latex": 60}  # characters in a fraction; a printed page cannot scroll
_TITLE = "Ship, Captain, Crew: tables and odds"
_STYLE = (
    "body{font-family:system-ui,sans-serif;line-height:1.45;max-width:50em;margin:2em auto;"
    "padding:0 1em}table{border-collapse:collapse;margin:1em 0}td,th{border-bottom:1px solid #ddd;"
    "overflow-wrap:break-word;max-width:34em}caption{text-align:left;font-weight:bold}"
)


def suffix(format: str) -> str:
    return "." + _SUFFIXES.get(format, format)


def files(almanac: Almanac, format: str, command: str) -> dict[str, Content]:
    """Each file's content, by its name. `command` is the one that writes them."""
    filed = dict.fromkeys(game.variants for game in almanac.games)
    variants = [variant_page(almanac, names, _LONGEST.get(format, 2000)) for names in filed]
    pages = [card_page(almanac), sayings_page(almanac.sayings), *variants]
    if format not in _INDEXES:
        return _for_programs(almanac, pages, format, command)
    links = Links([(page.title, page.name + suffix(format), page.remark) for page in pages])
    found: dict[str, Content] = {}
    found[_INDEXES[format]] = _text(
        almanac, _TITLE, list(_index(almanac, [links], command)), format
    )
    for page in pages:
        found[page.name + suffix(format)] = _text(almanac, page.title, page.parts, format)
        plots = (part for part in page.parts if isinstance(part, Plotted) and format != "text")
        found |= {plot.figure.path: plot.picture for plot in plots}
    return found


def _for_programs(
    almanac: Almanac, pages: Sequence[Page], format: str, command: str
) -> dict[str, Content]:
    """One file for each answer, as its own command would write it."""
    found: dict[str, Content] = {}
    contents: list[Block] = []
    for page in pages:
        named = {name + suffix(format): document for name, document in page.data.items()}
        found |= {name: write(document, format) for name, document in named.items()}
        contents += [Heading(page.title), Links([(name, name, "") for name in named])]
    index = _text(almanac, _TITLE, list(_index(almanac, contents, command)), "markdown")
    return {f"README-{format}.md": index} | found


def _index(almanac: Almanac, contents: Sequence[Block], command: str) -> Iterator[Block]:
    yield say(
        f"Best play and its odds, for {rules_in_words(almanac.house.rules)} and for each named "
        "variant. Every figure is computed exactly, and rounded only to be shown."
    )
    for variant, option in almanac.left_out.items():
        yield say(f"{VARIANTS[variant].title} is left out, for it contradicts {option}.")
    for game in almanac.games:
        if game.refusal:
            yield say(f"No value is given for this game: {in_words(game.setup)}. {game.refusal}")
    yield from contents
    yield say("This command writes these files, and undoes any edit to them:")
    yield Line(command)


def _text(almanac: Almanac, title: str, parts: Sequence[Part], format: str) -> str:
    blocks = [part.figure if isinstance(part, Plotted) else part for part in parts]
    text = write(Document([Heading(title, 1), *blocks], almanac.sayings, list), format)
    if format != "html":
        return text
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n</head>\n"
        f"<body>\n{text}</body>\n</html>\n"
    )
