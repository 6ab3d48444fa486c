"""A reader follows an exported page to the letter, and `advise` has to call each move best."""

import re
from fractions import Fraction
from functools import partial
from html import unescape

import pytest
from hypothesis import assume, example, given, settings, strategies as st

import solver
from tests.games import house_rules
from tests.guide.test_export import page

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
COUNTS = ["no", "one", "two", "three", "four", "five", "six"]
EXAMPLE = (
    r"(?:test is|first of (\w+) players, with|score of (\S+), with) a cargo of (\S+) and (\w+) "
    r"rolls? left(?:. You score|, your chance to win is) (\S+) if you stop,? and (?:average )?(\S+)"
)


def by_rolls_left(words, left):
    """The part of `7 or more (8 with two rolls left)` that holds with so many rolls left."""
    first, _, later = words.partition(" (")
    for own, count in re.findall(r"(?:^|, )(.+?) with (\w+)", later):
        if COUNTS.index(count) <= left:
            first = (
                re.sub(r"[\d./]+", own, first, count=1)
                if own[-1].isdigit() and " " not in own
                else own
            )
    return first


class Reader:
    """Knows the rules of the game and the page's words, and nothing of how the page was made."""

    def __init__(self, rules):
        self.rules, self.sign, self.checked = rules, -1 if rules.get("low") else 1, 0
        self.cargoes = {at.cargo for at in solver.table(**rules).positions}

    def stops(self, words, cargo, to_beat):
        if re.search("any cargo|nothing helps", words):
            return True
        if re.search("no cargo|nothing|never", words):
            return False
        if words in ("beat it", "match it"):
            return self.sign * (sum(cargo) - to_beat) >= (words == "beat it")
        if "+".join(map(str, cargo)) in re.findall(r"\d+(?:\+\d+)+", words):
            return True
        measures = cargo if re.search("both dice|every die", words) else [sum(cargo)]
        if re.search("score|worth", words):
            measures = [(self.rules.get("cargo_score") or {}).get(cargo, sum(cargo))]
        assert ("or less" if self.sign > 0 else "or more") not in words
        limit = Fraction(re.search(r"\d+(?:[./]\d+)?", words)[0])
        return all(self.sign * (measure - limit) >= 0 for measure in measures)

    def keeps(self, words, cargo):
        if re.fullmatch("re-roll (both dice|the cargo die|the whole cargo)", words):
            return ()
        limit = re.search(r"\d+", words)
        others = cargo[1:] if re.search("keep the higher|re-roll the lowe", words) else cargo[:-1]
        return tuple(die for die in others if not limit or self.sign * (die - int(limit[0])) >= 0)

    def follow(self, ask, left, stop_words, keep_words, to_beat=None):
        """Try one instruction on every cargo."""
        for cargo in self.cargoes:
            stops = self.stops(stop_words, cargo, to_beat)
            keep = cargo if stops else self.keeps(keep_words, cargo)
            (at,) = ask(cargo=cargo, rolls_left=left).positions
            assert keep in [move.keep for move in at.moves if move.best], (ask, cargo, left)
            self.checked += 1

    def sentence(self, ask, stop, otherwise):
        for left in range(1, self.rules["rolls"]):
            self.follow(ask, left, by_rolls_left(stop, left), by_rolls_left(otherwise, left))

    def chart(self, ask, game, caption, table, otherwise):
        """The players in between get scores that are not the one to look up."""
        header, _, *rows = ([c.strip() for c in r.split("|")[1:-1]] for r in table.split("\n"))
        used = re.search(r"leader used (\d+)", caption)
        leader = {"leader_used": int(used[1])} if used else {}
        rolls = leader.get("leader_used", self.rules["rolls"])
        scores = sorted(solver.odds(**self.rules | {"rolls": 1}).distribution, key=self.merit)
        for name, *cells in rows:
            ends = [0 if end == "bust" else Fraction(end) for end in name.split(" to ")]
            for place in range(min(map(scores.index, ends)), max(map(scores.index, ends)) + 1):
                score, step = scores[place], 1 if header[0].startswith("Worst") else -1
                other = scores[max(0, min(place + step, len(scores) - 1))]
                for heading, cell in zip(header[1:], cells, strict=True):
                    after = 0 if "last" in heading else COUNTS.index(heading.split()[0].lower())
                    earlier = [score, *[other] * (game["players"] - 2 - after)]
                    limits = re.split(r" \(|, ", cell.removesuffix(")"))
                    for left in range(1, rolls):
                        seat = partial(ask, scores=earlier, **leader)
                        self.follow(seat, left, limits[:left][-1], otherwise, score)

    def merit(self, score):
        return score != 0, self.sign * score


def read(page, rules, game):
    """Follow all that a page gives as best play. Gives the number of moves."""
    reader = Reader(rules)
    for section in page.split("\n## Playing ")[1:]:
        heading, *blocks = section.partition("\n## ")[0].strip().split("\n\n")
        ask = solver.Game(**rules, **{} if "average score" in heading else game).solve().advise
        for before, block in zip([heading, *blocks], blocks):
            rule = re.search(
                r"(?:^S|(?:first|turn|players), s)top (.*?)\.(?: Otherwise (.*?)\.)?(?: |$)", block
            )
            if rule:
                reader.sentence(ask, rule[1], rule[2] or "")
            elif re.match(r"\| (Best|Worst) so far", block):
                otherwise = re.search(r"When you do not stop, (.*?)\.", section)
                reader.chart(ask, game, before, block, otherwise and otherwise[1])
    return reader.checked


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
        if "Does not apply" in section:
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
            game = {"players": COUNTS.index(players)} if players else {}
            game |= {"players": 2, "scores": to_beat} if to_beat else {}
            left = COUNTS.index(left)
            moves = solver.advise(**rules, **game, cargo=cargo, rolls_left=left).positions[0].moves
            values = {move.action: move.value for move in reversed(moves)}
            assert is_rounded(values["stop"], stop) and is_rounded(values["reroll"], reroll)
            checked += 1
    return checked


def test_the_guides_sayings_are_what_they_say():
    sayings = page("table-advice.md")
    assert read_sayings(sayings, {}) == 6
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
        ("shifting-cargo", {"reroll": "one"}, {"players": 4}),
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
        patch.setattr("solver.plots.draw.draw", lambda *_: b"")
        names = solver.export(place, **rules, **game).files
    for name in names:
        if name.endswith(".md"):
            read((place / name).read_text(encoding="utf-8"), rules, game)
    read_sayings(page("table-advice.md", place), rules)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rules", "right", "wrong"),
    [
        ("basic", {}, "| 6 (8) |", "| 6 (7) |"),
        ("basic", {}, "(9 with two", "(8 with two"),
        ("shifting-cargo", {"reroll": "one"}, "re-roll the lower die", "re-roll the higher die"),
    ],
)
def test_the_reader_notices_a_wrong_move(name, rules, right, wrong):
    text = page(f"{name}.md")
    assert right in text
    with pytest.raises(AssertionError):
        read(text.replace(right, wrong), {"rolls": 3} | rules, {"players": 4})
