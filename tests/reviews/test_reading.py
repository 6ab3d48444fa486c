"""The record as people type it, and as no play can give it."""

import codecs
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import solver
from solver import QuestionError
from solver.reviews.rows import MOST_BYTES, MOST_LINES

STORED = Path(__file__).with_name("stored-1.txt")
STORED_EVENING = STORED.with_name("stored-2.txt")
STORED_SHEET = STORED.with_name("stored-3.csv")
STORED_RULES = {"reroll": "any", "first_to": 3, "variant": "admirals-choice"}
NIGHT = "Zoë: 63321 5421 66\nBob: 65424 [4]6\nCy: bust\nZoë: 9\n"


def test_the_stored_format_still_opens():
    result = solver.review(STORED, **STORED_RULES)
    moves = [(m.line, m.player, m.cargo, m.rolls_left, m.played.keep) for m in result.decisions]
    assert moves == [
        (4, "Ann", (1, 2), 1, ()),
        (5, "Bob", (2, 4), 2, (4,)),
        (5, "Bob", (4, 6), 1, (4, 6)),
        (9, "Cy", (1, 2), 2, ()),
        (9, "Cy", (3, 6), 1, (3, 6)),
        (15, "Ann", (5, 5), 2, (5, 5)),
    ]
    figures = [(p.name, round(float(p.cost), 6), round(float(p.luck), 6)) for p in result.players]
    assert figures == [
        ("Ann", 0.0, 0.40346),
        ("Bob", 0.033058, -0.062469),
        ("Cy", 0.017155, 0.094035),
    ]
    last = solver.advise(cargo="5,5", rolls_left=2, players=3, standings="2,0,0", **STORED_RULES)
    assert result.decisions[-1].played in last.positions[0].moves


@pytest.mark.parametrize(
    "turn",
    [
        "6,3,3,2,1 5,4,2,1 [2]6",
        "6-3-3-2-1   5-4-2-1  [2]-6",
        "6, 3, 3, 2, 1  5, 4, 2, 1  [2], 6",
        "63321, 5421, [2]6.",
        "63321-5421-[2]6",
        "6 3 3 2 1 / 5 4 2 1 / [ 2 ] 6",
        "6 3 3 2 1, 5 4 2 1, (2) 6",
        "6 3 3 2 1  5 4 2 1  [2]6",
        "6\u20133\u20133\u20132\u20131\t5421\xa0[2]6  # phew: at last",
        "12336 12456 [2]6",
        "63321 [6]5421 [6542]6",
        "\uff16\uff13\uff13\uff12\uff11 5421[2]6",
    ],
)
def test_a_turn_as_people_type_it(review, turn):
    assert review(turn, reroll="any") == review("63321 5421 [2]6", reroll="any")


@pytest.mark.parametrize(
    "data",
    [
        NIGHT.replace("\n", "\r\n").encode("utf-8-sig"),
        NIGHT.replace("\n", "\r").encode("cp1252"),
        NIGHT.replace("\n", "\u2028").encode(),
        NIGHT.encode("utf-16"),
        NIGHT.encode("cp1252") + b"\x1a",
        NIGHT.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + NIGHT.encode("utf-16-be"),
        NIGHT.replace("Zoë: 9", "  \u200eZOE\u0308 : 9.0  ").replace("bust", "Bust!").encode(),
        NIGHT.replace("bust", "0").encode(),
        NIGHT.replace("bust", "11223 11223 11223 bust").encode(),
    ],
)
def test_a_file_as_editors_save_it(review, data):
    assert review(data, reroll="any") == review(NIGHT, reroll="any")


@pytest.mark.parametrize(
    "typed, full, options",
    [
        ("65424 65446", "65424 [4]6", {"reroll": "one"}),
        ("65444 6", "65444 [4]6", {"reroll": "any"}),
        ("65424 [4]1 6", "65424 [4]1 [4]6", {"reroll": "locked"}),
        ("654125 [5]34 [4]6", "654125 [5]34 [45]6", {"reroll": "locked", "dice": 6}),
        ("12-11-10-1-2 3-12", "12,11,10,1,2 3,12", {"faces": 12}),
        ("7.5", "15/2", {"bonus": "1/2"}),
    ],
)
def test_a_short_form_that_leaves_no_doubt(review, typed, full, options):
    assert review(typed, **options) == review(full, **options)


MATCH = {"first_to": 2}


@pytest.mark.parametrize(
    "text, options, reason",
    [
        ("A: 6542", {}, "With nothing set aside it has 5 dice"),
        ("A: 65427", {}, "no face 7"),
        ("A: 63321", {}, "no crew yet, with 2 rolls left"),
        ("A: 63321 542", {}, "it has 4 dice"),
        ("A: 63321 54211", {}, "With 6 set aside"),
        ("A: 65424 11 11 11", {}, "one throw too many"),
        ("A: 65424 [4]6", {}, "--reroll both, a re-roll keeps no die"),
        ("A: 65424 46", {"reroll": "one"}, r"keeps \[4\] or \[2\]"),
        ("A: 65424 65424 [24]", {"reroll": "both"}, "cannot be the next throw"),
        ("A: 65424 [5]6", {"reroll": "any"}, "cannot be the next throw"),
        ("A: 65424 [4]1 66", {"reroll": "locked"}, r"keeps \[4\]\."),
        ("A: 65424 66", {"reroll": "none"}, "the turn is over"),
        ("A: 65424 65446", {"reroll": "any"}, r"leaves open.*\[4\]6 or 46"),
        ("A: 65424 6", {"reroll": "any"}, r"leaves open.*\[4\]6 or \[2\]6"),
        ("A: 16", {"dice": 2, "sequence": 6, "bonus": 5}, "a score or a throw"),
        ("A: 65424 bust", {}, "these throws score 6"),
        ("A: 13", {}, "can score 13"),
        ("A: nine", {}, "this is no turn"),
        ("A:", {}, "the turn is missing"),
        (": 9", {}, "the name is missing"),
        ("Ann\x9b31m: 9", {}, "control characters"),
        ("A: 9\n9", {}, "has no name"),
        ("Ann: 9\nBob: 8\nAnn: 9\nBobb: 8", {}, "not among Ann and Bob. Did you mean Bob"),
        ("A: 9\nB: 8\nC: X\nB: 9\nA: 3", {}, "C is to play"),
        ("A: 9\nB: 8\nC: 7", {"players": 2}, "has 3 players, against --players 2"),
        ("A: 9\nB: 8\nA: 7", {"players": 3}, "has 2 players, against"),
        ("A: 9", {"players": 2, "leader_sets_rolls": True}, "the leader's throws"),
        ("A: 65466\nB: 11223 65466", {"leader_sets_rolls": True}, "too many for 1 roll"),
        ("A: 9\nB: 8\nA: 7", MATCH, "B is to play: the start rotates"),
        ("A: 9\nB: 9\nB: 7", MATCH, "first A and B roll off"),
        ("A: 9\nB: 9\nC: 7\nwinner: C", MATCH, "C neither won the last round nor leads"),
        ("A: 9\nB: 8\nB: 8\nstarter: A", MATCH, "the round is not over"),
        ("A: 9\nB: 8\nMatch 2", MATCH, "the match above is not over"),
        ("A: 9\nB: 8\nplayers: A, C", MATCH, "the match above is not over"),
        ("A: 9\nB: 8\nA: 9\nplayers: A, C", {}, "the round is not over"),
        ("A: 9\nB: 9\nplayers: A, C", {"ties": "turn"}, "a tie-break is due"),
        ("A: 3\nB: 3\nC: 3\nwinner: A", {"goal": "avoid-last"}, "such as loser: A"),
        ("A: 9\nB: 8\nplayers: A", {}, "not for 1 player"),
        ("A: 9\nB: 8\nplayers: A, a", {}, "each player once"),
        ("A: 9\nB: 9\nWinner: A and B", {}, "name one player"),
        ("A: 65466 = 11", {}, "these throws score 12"),
        ("A: 9\nB: 3\nC: 9\nB: 7", {"ties": "turn"}, "A is to play, in a tie-break"),
        ("A: " + "6" * 3000, {}, "past the limit"),
    ],
)
def test_a_bad_line_is_refused_with_its_number_and_text(review, text, options, reason):
    with pytest.raises(QuestionError, match=reason) as refusal:
        review(text, **options)
    assert f", line {len(text.splitlines())}, " in str(refusal.value)
    assert repr(text.splitlines()[-1][:20])[1:-1] in str(refusal.value)


@pytest.mark.parametrize(
    "data, reason",
    [
        (b" \n", "is empty"),
        (b"\x89PNG\x81\x8d", "Save it as UTF-8"),
        ("Иван: 9\nЮля: 7".encode("cp1251"), "Save it as UTF-8"),
        ("太郎: 9\n花子: 7".encode("shift_jis"), "Save it as UTF-8"),
        (b"PK\x03\x04 and no more", "no workbook"),
        (b"Ann,Bob\n" + b"9" * 140_000, "2,000 characters"),
        (b"#" * (MOST_BYTES + 1), "1,000,000 bytes"),
        (b"9\n" * (MOST_LINES + 1), "20,000 turns"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused(review, data, reason):
    with pytest.raises(QuestionError, match=reason):
        review(data)


def test_lines_that_decide_nothing_may_be_left_out(review):
    def players(text, **options):
        return review(text, **options).players

    shared, won = players("A: 9\nB: 9\nB: 3"), players("A: 9\nB: 9\nwinner: A\nstarter: B\nB: 3")
    assert [each.luck for each in shared] == [each.luck for each in won]
    assert [each.result for each in (*shared, *won)] == [0.5, 0.5, 1, 0]
    admiral = {"first_to": 2, "starter": "admiral"}
    assert players("A: 9\nB: 8\nA: 3", **admiral) == players(
        "A: 9\nB: 8\nStarter: a\nA: 3", **admiral
    )
    shared = {"first_to": 2, "prizes": "1,1"}
    assert len(players("A: 9\nB: 9\nC: 3\nB: 3", **shared)) == 3


def test_a_bust_may_be_as_short_as_the_leader_made_it(review):
    result = review("A: 65411\nB: 11223", leader_sets_rolls=True)
    assert [player.result for player in result.players] == [1, 0]


def test_a_name_may_have_a_hash(review):
    text = "Player #1: 9 # good\nPlayer #2: 9\nwinner: player #2 # just\nPlayer #2: 4"
    assert [p.name for p in review(text, first_to=2).players] == ["Player #1", "Player #2"]


CLEAN = "Ann: 64331 5421\nBob: bust\nBob: 65411 23\nAnn: 9\n"


def figures(result):
    """All but the line numbers."""
    return result.players, [replace(move, line=0) for move in result.decisions]


def lines(text):
    return text.replace(" / ", "\n")


@pytest.mark.parametrize(
    "text",
    [
        "1. Ann: 64331 5421 / 2. Bob: bust / 3. Bob: 65411 23 / 4. Ann: 9",
        "1) Ann: 64331 5421 / 2) Bob: bust / 1) Bob: 65411 23 / 2) Ann: 9",
        "R1 Ann: 64331 5421 / R1 Bob: bust / R2 Bob: 65411 23 / R2 Ann: 9",
        "Round 1: Ann: 64331 5421 / Bob: bust / Round 2: Bob: 65411 23 / Ann: 9",
        "[20:15] Ann: 64331 5421 / [20:16] Bob: X / [20:18] Bob: 65411 23 / [20:19] Ann: 9",
        "3/4/26, 8:15 PM - Ann: 64331 5421 / 8:16pm Bob: X / 8:17 pm Bob: 65411 23 / 9:00 Ann: 9",
        "- Ann: 64331 5421 / - Bob: - / ----- / - Bob: 65411 23 / - Ann: 9",
        "Round 1 / Ann: 64331 5421 / Bob: NQ / == Round 2 == / Bob: 65411 23 / Ann: 9",
        "Ann: [6, 4, 3, 3, 1] [5, 4, 2, 1] / Bob: x / Bob: [[6,5,4,1,1],[2,3]] / Ann: 9",
        "Ann: ⚅⚃⚂⚂⚀ ⚄⚃⚁⚀ / Bob: \u2013 / Bob: ⚅ ⚄ ⚃ ⚀ ⚀, ⚁ ⚂ / Ann: 9",
        "Ann: 64331 5421 = 3 / Bob: 11223 11223 11223 NQ / Bob: 65411 23 (5) / Ann: 9",
        "players: Bob and Ann / Ann: 64331 5421 / Bob: 0 / Bob: 65411 23 / Ann: 9",
        "``` / Ann: 64331 5421 / Bob: bust / Bob: 65411 23 / Ann: 9 / Winner: Ann! / ```",
        "Ann,Bob / 64331 5421,bust / 9,65411 23",
        'Round;Ann;Bob / 1;"6,4,3,3,1 5,4,2,1";X / ;; / 2;9.0;65411 23',
        "#\tAnn\tBob\t / #1\t64331 5421\t-\t / # a remark / #2\t9\t65411 23\t",
        ",Ann,Bob,Winner / 0,64331 5421,0,Ann / 1,9,65411 23,Ann",
    ],
)
def test_a_record_as_people_keep_it(review, text):
    result, clean = review(lines(text)), review(CLEAN)
    assert (set(result.players), figures(result)[1]) == (set(clean.players), figures(clean)[1])
    assert not result.notes


@pytest.mark.parametrize(
    "text, passed_over",
    [
        (f"Players: 3 / Date: 12/3 / {CLEAN}Total: 12", [1, 2, 7]),
        (f"Friday night, at the Crown / 2026-03-12 / {CLEAN}Ann wins", [1, 2, 7]),
        (f"Friday 8:10 / {CLEAN}Totals / Ann: 12 / Bob: 5", [1, 6, 7, 8]),
        (f"Dice club: the last night / {CLEAN}Ann's total: 12", [1, 6]),
        ("Friday, late,, / Round,Ann,Bob / 1,64331 5421,X / 2,9,65411 23 / Total,12,5", [1, 5]),
        (f"12/3 / {CLEAN}Totals for the night / Ann: 12 / Bob: 5", [1, 6, 7, 8]),
        (f"12.03.26 / {CLEAN}Overall: / Ann: 12 / Bob: 5", [1, 6, 7, 8]),
        (
            "Nr;Ann;Bob / 1;64331 5421;X / 2;9;65411 23 / Total;12;5 / Mittel;6;2,5 / Platz;1;2",
            [4, 5, 6],
        ),
        ("Runde,Ann,Bob / 1,64331 5421,0 / 2,9,65411 23", [1]),
        ("No.;Ann;Bob;Pot / 1;64331 5421;X;$2 / 2;9;65411 23;$2 / Wins;2;0;", [1, 4]),
    ],
)
def test_titles_and_totals_are_passed_over_with_a_note(review, text, passed_over):
    result = review(lines(text))
    assert figures(result) == figures(review(CLEAN))
    (note,) = result.notes
    assert list(map(int, re.findall(r"line ([0-9]+),", note))) == passed_over


@pytest.mark.parametrize(
    "text, players",
    [
        ("Ann: 65466 / Bob: 65411 23 / Anne: 65444 / Bob: 65455", "Ann, Bob, Anne"),
        ("Zoë: 9 / Bob: 8 / Zoe: 7", "Zoë, Bob, Zoe"),
        ("Ann: 9 / Bob: 8 / A: 7", "Ann, Bob, A"),
        ("Ann 1: 9 / Bob 1: 8 / Ann 2: 7", "Ann 1, Bob 1, Ann 2"),
        ("Lane: 4 / Ann: 9 / Bob: 8 / Ann: 9 / Bob: 8", "Lane, Ann, Bob"),
        ("1: 9 / 2: 8 / 3: 7", "1, 2, 3"),
        ("May 9 / Ann: 8", "May, Ann"),
        ("Ann: 9 / Pot: 8 / Pot: 7 / Ann: 3", "Ann, Pot"),
        ("Ann,Pot / 9,8 / 3,7", "Ann, Pot"),
        ("Ann,Bob,Cy / 7,5,4 / 8,3,6", "Ann, Bob, Cy"),
    ],
)
def test_a_doubtful_name_is_refused_until_a_line_settles_it(review, text, players):
    with pytest.raises(QuestionError, match="on a first line such as players: "):
        review(lines(text))
    settled = review(lines(f"players: {players} / {text}"))
    assert ", ".join(player.name for player in settled.players) == players and not settled.notes


@pytest.mark.parametrize(
    "names",
    [
        ("Player 1", "Player 2"),
        ("50 Cent", "Bob"),
        ("1", "2"),
        ("Host", "Loser"),
        ("Smith, J", "X"),
    ],
)
def test_an_odd_name_is_a_name(review, names):
    result = review("{0}: 9\n{1}: 8\n{0}: 7\n{1}: 6".format(*names))
    assert tuple(player.name for player in result.players) == names and not result.notes


@pytest.mark.parametrize(
    "turn, options, scores",
    [
        ("65466 12", {}, (12, 3)),
        ("65466 - 12", {}, (12, 3)),
        ("654 11", {}, (11, 2)),
        ("65433 6", {"reroll": "one"}, (6, 9)),
    ],
)
def test_a_number_that_may_be_the_score_or_dice_is_refused(review, turn, options, scores):
    with pytest.raises(QuestionError) as refusal:
        review(turn, **options)
    cures = re.search("For the score write (.+), and for the dice (.+)", str(refusal.value))
    assert tuple(review(cure, **options).players[0].result for cure in cures.groups()) == scores


@pytest.mark.parametrize(
    "heading", ["# Played with seed 7. To review it:", "# scc-solve review evening-2.txt"]
)
def test_what_play_and_the_page_wrote_has_one_reading(review, heading):
    text = f"{heading} / Total: 65466 12 / 2 Ann: 9 / Ann (starts): 0 / Anne: 65456 11"
    results = [(p.name, p.result) for p in review(lines(text), goal="score").players]
    assert results == [("Total", 3), ("2 Ann", 9), ("Ann (starts)", 0), ("Anne", 2)]
    with pytest.raises(QuestionError, match="12 may be the score"):
        review(lines(f"{heading} / Ann: 65466 12 / Bob 9"))


def test_a_second_header_in_a_sheet_names_other_players(review):
    result = review(lines("Round,Ann,Bob / 1,9,8 / Round,Ann,Bob / 2,9,8 / Round,Cy,Ann / 1,9,8"))
    assert {player.name: player.result for player in result.players} == {
        "Ann": 2,
        "Bob": 0,
        "Cy": 1,
    }
    assert not result.notes


def test_tie_breaks_below_the_last_numbered_round_are_no_totals(review):
    sheet = "Round,A,B / 1,9,9 / again,3,4 / 2,5,5 / again,7,8"
    assert [player.result for player in review(lines(sheet), ties="turn").players] == [0, 2]


@pytest.mark.parametrize(
    "text, line, players",
    [
        ("A: 9 / B: 8 / A: 9 / B: 8 / Cy: 3 / A: 2 / B: 3 / Cy: 4", 3, "A, B, Cy"),
        ("A: 9 / B: 8 / Cy: X / B: 2 / A: 3 / A: 4 / B: 5", 4, "A, B"),
        ("A: 9 / B: 8 / Cy: X / Round 2 / A: 2 / B: 3 / Round 3 / B: 4", 5, "A, B"),
        ("A,B,Cy / 9,8,3 / 9,,3 / 4,,5", 3, "A, Cy"),
    ],
)
def test_the_refusal_gives_the_players_line_that_mends_the_record(review, text, line, players):
    with pytest.raises(QuestionError, match=f"above that round players: {players}$"):
        review(lines(text))
    mended = text.split(" / ")
    mended.insert(line - 1, f"players: {players}")
    assert len(review("\n".join(mended)).players) == 3


@pytest.mark.parametrize(
    "text, errors",
    [
        ("Ann: 13 / Bob: 8 / Bob: 65477 / Ann: 14 / Ann: nine", [[1, 4], [3], [5]]),
        ("Ann,Bob / 65424 [4]6,8 / 4,65413 [3]1 / 65415 [5]2,X", [[2, 3, 4]]),
        ("Ann: 9 / Bob: 8 / Ann: 7 / Cy: 4 / Ann: 5 / Cy: 4 / Ann: 5 / Cy: 4", [[4]]),
    ],
)
def test_each_cause_gives_one_error_with_its_lines(review, text, errors):
    with pytest.raises(QuestionError) as refusal:
        review(lines(text))
    cited = [re.findall(r"line ([0-9]+),", error) for error in str(refusal.value).split("\n")]
    assert [list(map(int, numbers)) for numbers in cited] == errors


@pytest.mark.parametrize(
    "options, turns",
    [
        ({}, "A: 3 / B: 4 / C: 5 / B: 65411 / C: 8 / A: 9"),
        ({"starter": "back"}, "A: 3 / B: 4 / C: 5 / C: 8 / A: 9 / B: 65411"),
        ({"starter": "back", "rounds": 2}, "A: 3 / B: 4 / C: 5 / C: 8 / A: 9 / B: 65411"),
        ({"starter": "fixed"}, "A: 3 / B: 4 / C: 5 / A: 9 / B: 65411 / C: 8"),
        ({"starter": "winner"}, "A: 3 / B: 4 / C: 5 / C: 8 / A: 9 / B: 65411"),
        ({"starter": "winner", "first_to": 2}, "A: 3 / B: 4 / C: 5 / C: 8 / A: 9 / B: 65411"),
        ({"first_to": 1}, "A: 3 / B: 4 / C: 5 / B: 65411 / C: 8 / A: 9"),
    ],
)
def test_the_starter_rule_orders_the_rows_of_a_sheet(review, options, turns):
    sheet = review("A,B,C\n3,4,5\n9,65411,8", **options)
    assert figures(sheet) == figures(review(lines(turns), **options))
    assert not any("--starter" in note for note in sheet.notes)
    assert ("--starter" in sheet.citation()) == ("starter" in options)


def test_the_stored_evening_still_opens():
    """Ann pays 1 + 1 + 1, Bob 1, Cy 1 + 1 + 1, and Dee 1 + 1. The pots are of 6 and 3 antes."""
    result = solver.review(STORED_EVENING, goal="pot")
    antes = [(player.name, player.result) for player in result.players]
    assert antes == [("Ann", 0), ("Bob", -1), ("Cy", -3), ("Dee", 4)] and not result.notes
    carried = solver.advise(cargo="1,1", rolls_left=2, players=3, goal="pot", pot=6)
    assert result.decisions[1].best[0] == carried.positions[0].moves[0]


def test_the_stored_sheet_still_opens(review):
    result = solver.review(STORED_SHEET, reroll="any")
    turns = (
        "Ann: 63321 5421 66 / Bob: 65424 [4]6 / Cy: bust / Bob: 9 / Cy: 65411 23 / Ann: 7 / "
        "players: Ann, Cy / Ann: 65455 / Cy: 11"
    )
    assert figures(result) == figures(review(lines(turns), reroll="any"))
    assert [(player.name, player.result) for player in result.players] == [
        ("Ann", 1),
        ("Bob", 1),
        ("Cy", 1),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "sample, options",
    [
        (STORED, {"reroll": "any"}),
        (STORED, STORED_RULES | {"first_to": 1}),
        (STORED_EVENING, {"goal": "pot"}),
        (STORED_SHEET, {"reroll": "any"}),
        (STORED_SHEET, {"reroll": "any", "first_to": 1, "starter": "winner"}),
    ],
)
def test_any_damage_gives_an_answer_or_a_named_refusal(review, sample, options):
    random, answers = Random(1), 0
    whole = re.sub(b"(?m)^#.*\n", b"", sample.read_bytes())
    scraps = [bytes([byte]) for byte in b'0123456789[](),;"=-:#/. \n\r\t\0\xffX']
    scraps += [b"", b"bust", b"Ann", b"1/0", b"9" * 500, "\u0663\u00b2".encode(), "⚅".encode()]
    scraps += [b"\nwinner: Ann\n", b"\nloser: Cy\n", b"starter:", b"\nplayers: Cy, Ann\n"]
    scraps += [b"players:", b"\nRound 2\n", b"\nTotal", b"1. ", b"R2 ", b"\nMatch 2\n"]
    for _ in range(150):
        data = bytearray(whole)
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(data) + 1)
            data[at : at + random.choice([0, 1, 1, 9, 60])] = random.choice(scraps)
        try:
            answers += bool(review(bytes(data), **options).render())
        except QuestionError as refusal:
            assert all("night.txt" in line for line in str(refusal).split("\n"))
    assert 5 < answers < 145


@pytest.mark.parametrize("header", ["Name,Wins,Points", "Player,Uno,Score"])
def test_a_table_of_totals_is_not_taken_for_one_round(tmp_path, header):
    (sheet := tmp_path / "sheet.csv").write_text(f"{header}\nAnn,3,7\nBob,2,9\n")
    with pytest.raises(solver.QuestionError, match="one round, or totals"):
        solver.review(sheet)
    sheet.write_text("Player,1,2\nAnn,3,7\nBob,2,9\n")
    assert [player.result for player in solver.review(sheet).players] == [1, 1]
