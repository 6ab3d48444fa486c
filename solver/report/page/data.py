"""What the page's scripts read, as plain data. lookup.js is the other end."""

from fractions import Fraction

from solver.game.numerals import exact, listed
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.wording import rules_in_words, value_name
from solver.questions import page
from solver.questions.page import Book
from solver.questions.page_values import crew_chances, entries
from solver.questions.table import Threshold
from solver.report.document import Number
from solver.report.notation import Notation
from solver.report.page.packing import PLACES, Packing
from solver.report.views.phrases import score_name
from solver.report.views.table import short_rule, stop_rule

Data = dict[str, object]


def packed(book: Book) -> str:
    """Solve a book. A row holds a seat's values, and then the numbers of its stop rules."""
    packing = _packing(book)
    numbers = {threshold: n for n, threshold in enumerate(_thresholds(book.rules))}
    return packing.text(
        code
        for values, thresholds in entries(book)
        for code in (*packing.codes(values), *map(numbers.__getitem__, thresholds.values()))
    )


def packed_length(book: Book) -> int:
    return _packing(book).length(book.seat_count() * _row_length(book))


def house_data(house: Rules, texts: dict[Book, str]) -> Data:
    """`texts` are the packed books."""
    return {
        "house": {
            **{name: getattr(house, name) for name in ("dice", "faces", "rolls", "low")},
            "sequence": house.sequence,
            "words": _house_words(house),
        },
        "offered": {
            "goal": [goal.name for goal in page.GOALS],
            "players": list(range(2, page.MOST_PLAYERS + 1)),
            "reroll": page.rerolls(house),
            "bonus": [exact(bonus) for bonus in page.bonuses(house)],
        },
        "preset": {"reroll": house.reroll, "bonus": exact(house.bonus)},
        "places": PLACES,
        "crewChances": {
            f"{len(held)} {left}": Notation().number(Number(chance, chance=True, bare=True))
            for (held, _, left, _), chance in crew_chances(house).items()
        },
        "stopRules": [
            {"short": short_rule(house, threshold), "long": stop_rule(house, threshold)}
            for threshold in _thresholds(house)
        ],
        "keeps": {r: _keeps(house._replace(reroll=r)) for r in page.rerolls(house)},
        "games": {f"{g.reroll} {exact(g.bonus)}": _game(g, texts) for g in page.games(house)},
    }


def _house_words(house: Rules) -> str:
    """The house's own rules that cannot be changed on the page, if there are any."""
    basic = Rules()
    fixed = house._replace(reroll=basic.reroll, bonus=basic.bonus)
    return "" if fixed == basic else rules_in_words(fixed)


def _keeps(rules: Rules) -> Data:
    return {listed(cargo): keeps for cargo, keeps in page.cargo_keeps(rules).items()}


def _game(rules: Rules, texts: dict[Book, str]) -> Data:
    books = {goal.name: Book(rules, goal) for goal in page.GOALS}
    return {
        "scores": [score_name(score) for score in rules.scores()],
        "slots": _slots(rules),
        "books": {goal: _book(book) | {"codes": texts[book]} for goal, book in books.items()},
    }


def _slots(rules: Rules) -> dict[str, int]:
    """Where in a row to find each thing, by its name and the rolls left."""
    scores, lefts = {score: n for n, score in enumerate(rules.scores())}, page.lefts(rules)
    stops = {
        f"stop {total} {left}": scores[total + rules.bonus * left]
        for total in rules.totals
        for left in range(rules.rolls)
    }
    names = [f"held {len(held)} {left}" for held, _, left, _ in page.crewless(rules)]
    names += [f"keep {listed(keep)} {left}" for left in lefts for keep in page.keeps(rules)]
    names += [f"rule {left}" for left in lefts]
    return {"bust": 0} | stops | {name: n for n, name in enumerate(names, len(scores))}


def _book(book: Book) -> Data:
    setup, packing = Setup(book.rules, book.goal), _packing(book)
    first_rows: dict[str, int] = {}  # seats that differ only in their mark follow the scores' order
    for row, seat in enumerate(book.seats()):
        first_rows.setdefault(f"{seat.after} {seat.holders}", row)
    return {
        "valueName": value_name(setup),
        "isChance": setup.goal.is_chance,
        "firstRows": first_rows,
        "rowLength": _row_length(book),
        "bits": packing.bits,
        "one": packing.one,
    }


def _packing(book: Book) -> Packing:
    is_chance = book.goal.is_chance
    return Packing(book.slots(), Fraction(1) if is_chance else max(page.scores(book.rules)))


def _row_length(book: Book) -> int:
    return book.slots() + len(page.lefts(book.rules))


def _thresholds(rules: Rules) -> list[Threshold | None]:
    """Every stop rule that there can be."""
    by_total = [Threshold("total", total) for total in (None, *rules.totals)]
    by_die = [Threshold("worst-die", face) for face in (None, *range(1, rules.faces + 1))]
    return [None, *by_total, *by_die]
