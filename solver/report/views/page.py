"""The pocket advisor: where it was written, and what to do with it."""

from solver.game.wording import rules_in_words
from solver.questions.page import Page
from solver.report.document import Document, Record, say


def view(page: Page) -> Document:
    record: Record = {"path": page.path, "size": page.size, "values": page.values}
    rules = rules_in_words(page._asked.setup.rules)
    blocks = [
        say(f"Wrote {page.path}.", tone="strong"),
        say(f"It holds {page.values:,} values in {round(page.size / 1000):,} kB; {rules}."),
        say("Open it in a browser. It needs no network.", tone="quiet"),
    ]
    return Document(blocks, page, lambda: [record])
