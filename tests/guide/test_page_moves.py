"""A reader follows an exported page to the letter, and `advise` has to call each move best."""

import re
import shlex
from fractions import Fraction
from functools import partial
from html import unescape

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import solver
from solver.cli.app import parsed
from solver.guide import folder
from tests.games import house_rules
from tests.guide import card_reader
from tests.guide.test_export import page
from tests.naive.rules import Rules

GAMES = [
    {"players": 3},
    {"players": 2},
    {"players": 3, "goal": "pot", "repeats": 1},
    {"players": 3, "goal": "avoid-last"},
    {"players": 3, "goal": "points", "bust_prize": -1, "ties": "first"},
    {"players": 2, "leader_sets_rolls": True},
    {"players": 3, "opponents": "ahead"},
    {"players": 2, "first_to": 2},
    {"players": 2, "scoring": "cargo", "rounds": 2},
    {"target": 5},
    {"payout": "3=5,4=-1,6=2"},
]
NUMBER = r"\d+(?:[./]\d+)?"
DICE = r"\d+(?:,\d+)*"
EXAMPLE = (
    r"(?:best average|first of (\d) players|against a score of (\S+)), with a cargo of (\S+) and "
    r"(\d+) rolls? left, your [a-z ]+ is (\S+) if you stop and (\S+) if you re-roll"
)
ANY_MOVE_WILL_DO = (
    "always stop|any cargo|nothing helps|all moves|only .* helps|.*nothing else helps"
)


def dice(text):
    return tuple(map(int, text.split(",")))


class Reader:
    """Knows the rules of the game and the page's words, and nothing of how the page was made."""

    def __init__(self, rules):
        self.rules, self.sign = rules, -1 if rules.get("low") else 1
        self.positions, self.checked = solver.table(**rules).positions, 0

    def stops(self, words, cargo, to_beat=None):
        """Whether the words say to stop, or None if they own up to not saying."""
        if "some others" in words or "depends" in words:
            return None
        if re.match(ANY_MOVE_WILL_DO, words):
            return True
        if re.match("always re-roll|never stop|nothing: always", words):
            return False
        if words in ("beat it", "match it"):
            return self.sign * (sum(cargo) - to_beat) >= (words == "beat it")
        limit, exceptions = re.search(rf"({NUMBER})(.*)", words).groups()
        if cargo in map(dice, re.findall(DICE, exceptions)):
            return True
        measures = [sum(cargo)]
        if "every die" in words:
            measures = cargo
        elif "scores" in words:
            measures = [(self.rules.get("cargo_score") or {}).get(cargo, sum(cargo))]
        assert ("or less" if self.sign > 0 else "or more") not in words
        return all(self.sign * (measure - Fraction(limit)) >= 0 for measure in measures)

    def keeps(self, words, cargo, stop_words):
        rule, *exceptions = words.split("; ")
        for exception in exceptions:
            cargoes, kept = re.fullmatch("with (.*) keep (.*)", exception).groups()
            if cargo in map(dice, cargoes.split(" or ")):
                return () if kept == "nothing" else dice(kept)
        if re.fullmatch("re-roll (both dice|the cargo die|the whole cargo)", rule):
            return ()
        if "the advice for your cargo" in rule:
            return None
        limit = re.search(r"\d+", stop_words if "fall short" in rule else rule)
        spares_lowest = re.search("keep the higher|the lowest|re-roll the lower", rule)
        others = cargo[1:] if spares_lowest else cargo[:-1]
        if "fall short" in rule:
            others = cargo
        return tuple(die for die in others if not limit or self.sign * (die - int(limit[0])) >= 0)

    def follow(self, ask, left, stop_words, keep_words, to_beat=None):
        """Try one instruction on every cargo."""
        for cargo in {at.cargo for at in self.positions}:
            stops = self.stops(stop_words, cargo, to_beat)
            if stops is not None:
                keep = cargo if stops else self.keeps(keep_words, cargo, stop_words)
                self.check(ask, keep, cargo=cargo, rolls_left=left)

    def check(self, ask, keep, **position):
        (at,) = ask(**position).positions
        if keep is not None:
            assert keep in [move.keep for move in at.moves if move.best], (ask, position)
            self.checked += 1

    def sentence(self, ask, text):
        """`stop on a total of 7 or more with 1 roll left, and ... Otherwise re-roll both dice.`"""
        advice, _, otherwise = text.partition(". Otherwise ")
        clauses = re.findall(r"(.*?) with (\d+)(?: to (\d+))? rolls? left(?:, and |, )?", advice)
        for words, first, last in clauses or [(advice, 1, self.rules["rolls"] - 1)]:
            for left in range(int(first), int(last or first) + 1):
                self.follow(ask, left, words, otherwise.partition(".")[0])

    def moves_table(self, ask, header, rows):
        """A row names cargoes, or under locked dice the locked ones and the others."""
        for row in rows:
            cells = dict(zip(header, row, strict=True))
            for at in self.positions:
                locked, cell = at.locked or (), cells.get(_heading(at.rolls_left))
                free = list(at.cargo)
                for die in locked:
                    free.remove(die)
                if not cell or not _names(cells, at.cargo, locked, tuple(free)):
                    continue
                keep = at.cargo if cell.startswith("Stop") else locked
                if cell.startswith("Keep"):
                    keep = tuple(sorted(locked + dice(cell.removeprefix("Keep "))))
                where = {"locked": locked} if locked else {}
                self.check(ask, keep, cargo=at.cargo, rolls_left=at.rolls_left, **where)

    def chart(self, ask, game, caption, header, rows, key):
        used = re.search(r"leader used (\d+)", caption)
        leader = {"leader_used": int(used[1])} if used else {}
        lefts = range(1, leader.get("leader_used", self.rules["rolls"]))
        scores = self.scores(leader.get("leader_used"))
        others = max(self.scores(), key=self.merit) if "the best score there is" in key else 0
        usual_keep = re.search(r"When you do not stop, (.*?)\.", key)
        for name, *cells in rows:
            ends = [0 if end == "bust" else Fraction(end) for end in name.split(" to ")]
            keep = cells.pop() if header[-1] == "Otherwise" else usual_keep and usual_keep[1]
            for score in scores:
                if not self.merit(ends[0]) <= self.merit(score) <= self.merit(ends[-1]):
                    continue
                for heading, cell in zip(header[1:], cells):
                    where = f"{caption} {heading}"
                    after = re.search(r"(\d+) players? after you", where)
                    between = game["players"] - 2 - (int(after[1]) if after else 0)
                    seat = partial(ask, scores=[score, *[others] * between], **leader)
                    if only := re.search(r"(\d+) rolls? left", where):
                        by_left = {int(only[1]): cell}
                    else:
                        by_left = dict(zip(lefts, cell.split(", ") * len(lefts)))
                    for left, words in by_left.items():
                        self.follow(seat, left, words, keep, score)

    def merit(self, score):
        return score != 0, self.sign * score

    def scores(self, used=None):
        """What a turn can score, or one that takes so many rolls."""
        rolls, bonus = self.rules["rolls"], self.rules.get("bonus", 0)
        plain = solver.odds(**self.rules | {"rolls": 1, "bonus": 0}).distribution
        spare = range(rolls) if used is None else [rolls - used]
        scores = {score + bonus * n for score in plain if score for n in spare}
        return scores | {0} if used in (None, rolls) else scores


def _heading(left):
    return f"{left} roll{'s' if left > 1 else ''} left"


def _names(cells, cargo, locked, free):
    """Whether a row of a table of moves is about a position."""
    if "Cargo" in cells:
        named = cells["Cargo"].split(" or ")
        return not locked and (cargo in map(dice, named) or str(sum(cargo)) in named)
    if cells["Locked"].startswith("any"):
        fits = len(locked) == len(cargo) - len(dice(cells["Not locked"].split(" or ")[0]))
    else:
        fits = locked in map(dice, cells["Locked"].split(" or "))
    return fits and free in map(dice, cells["Not locked"].split(" or "))


def read(page, rules, game):
    """Follow every instruction under the headings on how to play. Gives the number of moves."""
    reader = Reader(rules)
    for section in page.split("\n## Playing ")[1:]:
        heading, *blocks = section.partition("\n## ")[0].strip().split("\n\n")
        options = {} if "average score" in heading else game
        ask = solver.Game(**rules, **options).solve().advise
        for number, block in enumerate(blocks):
            if found := re.match(
                r"(?:If you go first[^,]*, )?((?:stop|always|any|only|nothing|all) .*)", block, re.I
            ):
                reader.sentence(ask, found[1][0].lower() + found[1][1:])
            elif block.startswith("|"):
                header, _, *rows = (
                    [c.strip() for c in r.split("|")[1:-1]] for r in block.split("\n")
                )
                if header[0].endswith("so far"):
                    key = next(
                        text for text in [*blocks[number:], ""] if text[:1] not in ("|", "*")
                    )
                    reader.chart(ask, game, blocks[number - 1], header, rows, key)
                else:
                    reader.moves_table(ask, header, rows)
    return reader.checked


def read_card(page, rules):
    """The rules to remember are not always best, so the page has to state their true cost."""
    section = page.partition("## The rules to remember")[2].partition("\n## ")[0]
    if not section:
        return 0
    (command,) = re.findall(r"^scc-solve card (.*)", page, re.MULTILINE)
    settings = solver.card(**parsed("card", shlex.split(command))).settings
    known = {name: settings[name] for name in ("goal", "players") if name in settings}
    sentences = re.findall(r"^- \*\*(.*)\*\*$", section, re.MULTILINE)
    style = card_reader.Reader(sentences, Rules(**rules, **known, repeats=0)).keep
    players = settings.get("players", 1)
    if players == 1:
        cost = solver.odds(**settings).value - solver.odds(**settings | {"styles": style}).value
    else:
        best, cost = solver.round(**settings).values, 0
        for seat in range(players):
            styles = [style if each == seat else "best" for each in range(players)]
            cost += (
                best[seat] - solver.round(**settings | {"styles": styles}).values[seat]
            ) / players
    if "cost you nothing" in section:
        assert cost == 0
    else:
        verb, figure, points = re.search(
            r"(lower|raise) your .* by (<?[\d.]*\d)( perc)?", unescape(section)
        ).groups()
        assert (cost > 0) == (verb == "lower")
        assert is_rounded(abs(cost) * (100 if points else 1), figure)
    return len(sentences)


def is_rounded(value, figure):
    """Whether a figure such as `7.97`, `13.1%` or `<0.01` stands for the value."""
    digits = figure.strip("<>%")
    gap = value * (100 if "%" in figure else 1) - Fraction(digits)
    if figure[0] in "<>":
        return (gap < 0) == (figure[0] == "<")
    return abs(gap) <= Fraction(1, 2 * 10 ** len(digits.partition(".")[2]))


def read_sayings(page, rules):
    """A saying about cargoes is called true if `advise` agrees on all of them, for the best average
    and for the first to play. Each example has the values that `advise` gives."""
    checked = 0
    for saying, action, totals in [
        ("Re-roll on 4 or less", "reroll", range(5)),
        ("9 or more is too good to risk", "stop", range(9, 100)),
    ]:
        section = page.split(f'## "{saying}"')[1].partition("\n## ")[0]
        if "does not apply" in section:
            continue
        holds = [
            all(
                any(move.best and move.action == action for move in at.moves)
                for at in solver.table(**rules, **game).positions
                if sum(at.cargo) in totals and not at.locked
            )
            for game in ({}, {"players": 2}, {"players": 4})
        ]
        verdict = "True" if all(holds) else "Partly true" if any(holds) else "False"
        assert section.startswith(f"\n\n**{verdict}")
        examples = re.findall(EXAMPLE, unescape(section))
        assert len(examples) == section.count("if you stop") > 0
        for players, to_beat, cargo, left, stop, reroll in examples:
            game = {"players": 2, "scores": to_beat} if to_beat else {"players": players or None}
            moves = solver.advise(**rules, **game, cargo=cargo, rolls_left=left).positions[0].moves
            values = {move.action: move.value for move in reversed(moves)}
            assert is_rounded(values["stop"], stop) and is_rounded(values["reroll"], reroll)
            checked += 1
    return checked


def test_the_guides_card_and_sayings_are_what_they_say():
    card, sayings = (page(f"{name}.md") for name in ("strategy-card", "table-advice"))
    assert (read_card(card, {}), read_sayings(sayings, {})) == (5, 6)
    with pytest.raises(AssertionError):
        read_card(card.replace("to come, stop on 8", "to come, stop on 6"), {})
    for right, wrong in ("**True, unless you have", "**False, unless you have"), ("7.97", "7.99"):
        with pytest.raises(AssertionError):
            read_sayings(sayings.replace(right, wrong), {})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rules", "game"),
    [
        ("basic", {}, {"players": 4}),
        ("dropping-anchor", {"bonus": 1}, {"players": 4}),
        ("shifting-cargo-dropping-anchor", {"reroll": "one", "bonus": 1}, {"players": 4}),
        ("long-voyage", {}, {"players": 4, "goal": "pot"}),
        ("loser-drinks", {}, {"players": 4, "goal": "avoid-last"}),
        ("admirals-choice", {}, {"players": 3, "first_to": 3, "starter": "admiral"}),
    ],
)
def test_the_guides_own_pages_give_best_moves(name, rules, game):
    assert read(page(f"{name}.md"), {"rolls": 3} | rules, game) > 0


@pytest.mark.slow
@settings(max_examples=settings.default.max_examples // 2)
@given(
    rules=house_rules(faces=4, cargo=2).filter(lambda r: r["rolls"] > 1 and r["reroll"] != "none"),
    game=st.sampled_from(GAMES),
)
@example({"rolls": 3}, {"players": 3})
@example({"rolls": 3, "reroll": "locked"}, {"players": 3, "goal": "pot"})
@example({"rolls": 3, "reroll": "one", "bonus": 1}, {"players": 2})
@example({"rolls": 2, "reroll": "any", "dice": 6, "low": True}, {"players": 2})
@example({"rolls": 2, "reroll": "any", "cargo_score": {(1, 1): 13}}, {"players": 2})
def test_every_sentence_and_cell_gives_a_best_move(tmp_path_factory, rules, game):
    assume(not (rules.get("low") and "scoring" in game))
    place = tmp_path_factory.mktemp("export")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("solver.plots.phone.draw", lambda *_: b"")
        names = solver.export(place, **rules, **game).files
    pages = [name for name in names if name.endswith(".md")]
    for name in set(pages) - {f"{folder.TABLES}/README.md", f"{folder.TABLES}/table-advice.md"}:
        assert read((place / name).read_text(encoding="utf-8"), rules, game) > 0, name
    read_card(page("strategy-card.md", place), rules)
    read_sayings(page("table-advice.md", place), rules)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("right", "wrong"),
    [("or 4,5 |", "or 3,5 |"), ("re-roll the lower die. The", "re-roll the higher die. The")],
)
def test_the_reader_notices_a_wrong_move(right, wrong):
    text = page("shifting-cargo.md")
    assert right in text
    with pytest.raises(AssertionError):
        read(text.replace(right, wrong), {"rolls": 3, "reroll": "one"}, {"players": 4})
