"""The record as people type it, and as no play can give it."""

import codecs
from pathlib import Path
from random import Random

import pytest

import solver
from solver import QuestionError
from solver.reviews.lines import MOST_BYTES, MOST_LINES

STORED = Path(__file__).with_name("stored-1.txt")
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
        ("A: 6542", {}, "The first has all 5 dice"),
        ("A: 65427", {}, "no face 7"),
        ("A: 63321", {}, "no crew yet, with 2 rolls left"),
        ("A: 63321 542", {}, "give the other 4 dice"),
        ("A: 63321 54211", {}, "With 6 set aside"),
        ("A: 65424 11 11 11", {}, "one throw too many"),
        ("A: 65424 [4]6", {}, "--reroll both, a re-roll keeps no die"),
        ("A: 65424 46", {"reroll": "one"}, r"keeps \[4\] or \[2\]"),
        ("A: 65424 [5]6", {"reroll": "any"}, "cannot be the next throw"),
        ("A: 65424 [4]1 66", {"reroll": "locked"}, r"keeps \[4\] and"),
        ("A: 65424 66", {"reroll": "none"}, "the turn is over"),
        ("A: 65424 65446", {"reroll": "any"}, r"leaves open.*\[4\]6 or 46"),
        ("A: 65424 6", {"reroll": "any"}, r"leaves open.*\[4\]6 or \[2\]6"),
        ("A: 16", {"dice": 2, "sequence": 6, "bonus": 5}, "a score or a throw"),
        ("A: 65424 bust", {}, "they score 6"),
        ("A: 13", {}, "can score 13"),
        ("A: nine", {}, "this is no turn"),
        ("A:", {}, "the turn is missing"),
        (": 9", {}, "the name is missing"),
        ("Ann\x9b31m: 9", {}, "control characters"),
        ("A: 9\nB 9", {}, "has no name"),
        ("Ann: 9\nBob: 8\nAnn: 9\nBobb: 8", {}, "The players are Ann and Bob"),
        ("A: 9\nB: 8\nC: 7\nB: 9\nA: 3", {}, "C is to play"),
        ("A: 9\nB: 8\nC: 7", {"players": 2}, "one player more than --players 2"),
        ("A: 9\nB: 8\nA: 7", {"players": 3}, "only 2 players"),
        ("A: 9", {"players": 2, "leader_sets_rolls": True}, "the leader's throws"),
        ("A: 65466\nB: 11223 65466", {"leader_sets_rolls": True}, "too many for 1 roll"),
        ("A: 9\nB: 8\nA: 7", MATCH, "B is to play: the start rotates"),
        ("A: 9\nB: 9\nB: 7", MATCH, "first A and B roll off"),
        ("A: 9\nB: 9\nC: 7\nwinner: C", MATCH, "among A and B"),
        ("A: 9\nB: 8\nB: 8\nstarter: A", MATCH, "the round is not over"),
        ("A: 9\nB: 8\nMatch 2", MATCH, "the match above is not over"),
        ("A: 9\nB: 8\nplayers: A, C", MATCH, "cannot change inside a match"),
        ("A: 9\nB: 8\nA: 9\nplayers: A, C", {}, "the round is not over: B is to play"),
        ("A: 9\nB: 8\nplayers: A", {}, "not for 1 player"),
        ("A: 9\nB: 8\nplayers: A, a", {}, "each player once"),
        ("players: A, B, C", {"players": 2}, "names 3 players, against --players 2"),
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
        (b"\x89PNG\x81\x8d", "not text"),
        (b"#" * (MOST_BYTES + 1), "1,000,000 bytes"),
        (b"9\n" * (MOST_LINES + 1), "20,000 turns"),
    ],
    ids=range(4),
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


def test_a_name_may_have_a_hash(review):
    text = "Player #1: 9 # good\nPlayer #2: 9\nwinner: player #2 # just\nPlayer #2: 4"
    assert [p.name for p in review(text, first_to=2).players] == ["Player #1", "Player #2"]


@pytest.mark.slow
def test_any_damage_gives_an_answer_or_a_named_refusal(review):
    random, whole, answers = Random(1), STORED.read_bytes(), 0
    scraps = [*(bytes([byte]) for byte in b"0123456789[](),-:#/. \n\r\t\0\xff"), b"", b"bust"]
    scraps += [b"winner:", b"starter:", b"Ann", b"1/0", b"9" * 500, "\u0663\u00b2".encode()]
    games = [STORED_RULES | {"rolls": 3}, {"reroll": "any"}, {"faces": 12, "reroll": "one"}]
    for _ in range(400):
        data = bytearray(whole[whole.index(b"Ann") :])
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(data) + 1)
            data[at : at + random.choice([0, 1, 1, 9])] = random.choice(scraps)
        try:
            answers += bool(review(bytes(data), **random.choices(games, [1, 8, 1])[0]).render())
        except QuestionError as refusal:
            assert all("night.txt" in line for line in str(refusal).split("\n"))
    assert answers > 20
