"""The pocket advisor: where it was written, what advice it holds, and what to do with it."""

from solver.output.document import Block, Cell, Document, Record, Table, say
from solver.output.wording import capitalised, rules_in_words
from solver.questions.page import Page


def view(page: Page) -> Document:
    record: Record = {"path": page.path, "size": page.size, "values": page.values}
    rules = rules_in_words(page._asked.setup.rules)
    blocks: list[Block] = [
        say(f"Wrote {page.path}.", tone="strong"),
        say(f"It holds {page.values:,} values in {round(page.size / 1000):,} kB; {rules}."),
        _most_players(page),
        say("For more players it keeps the score, and advises for a simpler goal."),
        say("The rules, --goal and --players that you give get their room first."),
        say("Open it in a browser. It needs no network.", tone="quiet"),
    ]
    return Document(blocks, page, lambda: [record])


def _most_players(page: Page) -> Table:
    goals = next(iter(page.most_players.values()))
    rows: list[list[Cell]] = [
        [capitalised(rules), *by_goal.values()] for rules, by_goal in page.most_players.items()
    ]
    return Table(["Rules", *goals], rows, "The most players with advice, by goal")
