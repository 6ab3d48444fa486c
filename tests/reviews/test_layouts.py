"""What could be play is read as play, or the record is refused. ` / ` stands for a line break."""

import csv
import io
from collections import Counter
from fractions import Fraction
from random import Random

import openpyxl
import pytest

from solver import QuestionError


def won(review, text, **options):
    result = review(text.replace(" / ", "\n") if isinstance(text, str) else text, **options)
    return {player.name: player.result for player in result.players}


ANN, EACH, BOB = ({"Ann": ann, "Bob": bob} for ann, bob in [(1, 0), (1, 1), (0, 2)])


@pytest.mark.parametrize(
    "text, results",
    [
        ("Ann 9 / Bob: 7 / Cy: 5", ANN | {"Cy": 0}),
        ("Ann: 654 9 / Bob: 5", ANN),
        ("Ann: 9 / Bob: 7 / Ann - 3 / Bob - 9", EACH),
        ("Ann - 9 / Bob 10 / Bob: nothing / Ann = 4", EACH),
        ("Ann got 9 / Bob went bust", ANN),
        ("Ann,9 / Bob,7 / Ann,3 / Bob,8", EACH),
        ("Round 1: Ann 9, Bob 7 / Round 2: Ann X, Bob 7", EACH),
        ("[12/03/2026, 20:15:32] Ann: 9 pts / [12/03/2026, 20:15:40] Bob: 7 🎲", ANN),
        ("March 12 / Week 3 / Venue: The Crown / Ante: $1 / Ann: 7 / Bob: 5", ANN),
        ("Ann: 9 / Bob: 7 / Final / Ann: 65411 / Bob: 65466", EACH),
        ("Ann: 9 / Bob: 7 / Final: Ann 5, Bob 11", EACH),
        ("Ann: 9 / Bob: 7 / Ann: 8 / Bob: 9 / Ann: 17 / Bob: 16", EACH),
        ("Ann: 3 / Bob: 7 / Ann: 8 / Bob: 9 / Final score: Ann 0, Bob 2", BOB),
        ("Bob: 9 / Ann: 9 / Ann won the roll off", ANN),
        ("Bob: 9 / Ann: 9 / Roll-off / winner: Ann", ANN),
        ("League, season 2 / Location: pub / Ann: 9 / Bob: 7 / Ann: 3 / Bob: 5", EACH),
        ("players: Ann, Bob / Ties: roll-off / Ann: 9 / Bob: 7 / Ann's total: 9", ANN),
        ("Runde;Ann;Bob;Sieger / 1;9;7;Ann / 2;3;8;Bob / Summe;12;15;", EACH),
        (
            "Ann: 4 / Bob: 5 / Ann: 5 / Bob: 4 / Round 3 / Ann: 9 / Bob: 9 / winner: Ann",
            {"Ann": 2, "Bob": 1},
        ),
        ("Tally: 9 / Bob: 7", {"Tally": 1, "Bob": 0}),
        ("T: 8 / R 11 / G: 4", {"T": 0, "R": 1, "G": 0}),
        ("Jo 7 / Dec 8 and Al 3", {"Jo": 0, "Dec": 1, "Al": 0}),
        ("[3/12, 8:15 PM] Ann: 9 / [3/12, 8:16 PM] Bob: 7", ANN),
        ("Player,Ann,Bob / Game 1,9,7 / Game 2,3,5", EACH),
        ("players: Ann, Bob / Name,Seconds,Ann,Bob / Dice,123456,9,7 / Dice,5,3,5", EACH),
        ("players: Cy, Dee / players: Ann, Bob / Ann: 9 / Bob: 7", ANN),
        ('Ann,Bob,Notes / 9,7,"close / and, well, fun" / 3,5,', EACH),
        ("Ann,Bob,Cy / 9,9,3 / 7,7,2 / winner: Ann", {"Ann": 1.5, "Bob": 0.5, "Cy": 0}),
        ("Ann 9, 7, 12 / Bob 5, 8, 3", {"Ann": 2, "Bob": 1}),
        ("Ann,Bob,Winner / 9,9,Tie / 5,5,draw", EACH),
        (
            "Ann,Bob,Cy,Remarks / X,3,2,checked / 9,5,2,ok / 10,12,X,ok",
            {"Ann": 1, "Bob": 2, "Cy": 0},
        ),
        ("BM: 9", {"BM": 9}),
        ("Round,AB,RD,JK / 1,9,12,7 / 2,3,11,7", {"AB": 0, "RD": 2, "JK": 0}),
        ("AB: 9 / JK: 7 / RD: 12", {"AB": 0, "JK": 0, "RD": 1}),
        ("ID,Ann,Bob / 1,9,7 / 2,3,5", EACH),
        ("Ann: 4 / Bob: 3 / Ann: 2 / Bob: 6 / Totals after round 2 / Ann: 6 / Bob: 9", EACH),
        ("Ann: 4 / Bob: 3 / Ann: 2 / Bob: 6 / Totals for Ann and Bob / Ann: 6 / Bob: 9", EACH),
        ("Ann: 9 / Bob: 7 / Ann wins / so close! / Ann: 3 / Bob: 5", EACH),
        ("Ann: 9 / Bob: 7 / Next round / Ann: 3 / Bob: 5", EACH),
        ("Scores: / Ann: 9 / Bob: 7", ANN),
        ("Ann threw 12 / Bob: 7", ANN),
        ("#1 Ann 12 / #2 Bob 7", ANN),
        ("#1: Ann 9, Bob 7 / #2: Ann 3, Bob 8", EACH),
        ("Round,Ann,Bob / #1 ,9,7 / #2 ,3,8", EACH),
        ("Player,Round 1,Round 2,#Avg / Ann,9,5,7 / Bob,8,8,8", EACH),
        ("Date,Player,Score / 2026-01-02 20:15,Ann,9 / 2026-01-02 20:16,Bob,7", ANN),
        ("Round,Player,Score / 1,Ann,9 / ,Bob,7 / 2,Ann,3 / ,Bob,7", EACH),
        ("Ann: 9 / Bob: 7 / loser: Bob", ANN),
        ("Ann (starts): 9 / Bob: 7 / Ann: 3 / Bob: 5", EACH),
        ("players: Ann, Bob / Ann: 9 / Bob: 7 / Pints: 12", ANN),
        ("Round,Ann,Bob / 1,4,5 / 2,5,6 / Subtotal,9,11", BOB),
        ("Round #,Ann,Bob / 7,5,4 / 8,3,6", EACH),
        ("Ann,Bob,High score / 5,4,5 / 3,6,6", EACH),
        ("Round,Ann,Total,Bob,Total / 1,9,9,7,7 / 2,3,12,4,11 / 3,,,,", EACH),
        ("Ann,Bob / 9,7 / 8,9 / 17,16", EACH),
        ("Stake,5 / Date,Ann,Bob / 12 Mar,9,7 / ,5,8", EACH),
        ('Ann,Bob,Notes / "65412 / 66",9,"good / round" / 3,5,', EACH),
        ("Ann;Bob / 65412 5,6;X / X;65412 5,6", EACH),
        ("Ann;Bob;Notes / 9;7;good, very good, indeed / 3;5;well, well", EACH),
        ("| Round | Ann | Bob | / |---|---|---| / | 1 | 9 | 7 | / | 2 | X | 5 |", EACH),
        ("Ann   Bob / 9     7 / X     5", EACH),
        ("Player,1,2 / Ann,9,X / Bob,7,5", EACH),
        ("Name,R1,R2,Total / Ann,9,X,9 / Bob,7,5,12", EACH),
        ("Ann: 9, 3 / Bob: 7, 5", EACH),
        ("game,date,round,player,score / 1,2026-03-12,1,Ann,9 / 1,2026-03-12,1,Bob,7", ANN),
        ("Player,Roll 1,Roll 2,Roll 3,Score / Ann,63321,5421,66,12 / Bob,65424,,,6", ANN),
        ("players: Ann, Bob / Start time,Number of players,Ann,Bob / 20:15,2,9,7", ANN),
    ],
)
def test_a_record_with_one_reading_is_read(review, text, results):
    assert won(review, text) == results


NO_ROUND, NO_PLAYER = "may be turns, or other figures", "may be no player.* players: "


@pytest.mark.parametrize(
    "text, line, reason",
    [
        ("Ann: 65466 12 / Bob: 5", 1, "write 65466 = 12"),
        ("Ann: 654 12 / Bob: 5", 1, "write 654 = 12"),
        ("Ann: 6/2 / Bob: 5", 1, "can score 6/2"),
        ("Ann 13 / Bob: 5 / Cy: 4", 1, "can score 13"),
        ("Ann: boxcars / Bob: 5 / Cy: 4", 1, "this is no turn"),
        ("Dave out / Ann 9 / Dave 5 / Ann 3", 1, "write a turn"),
        ("Ann, 20:15 / 9 / Bob, 20:16 / 7", 3, "write a turn on one line"),
        ("Friday night / #9", 1, "no line is a turn"),
        ("Al: 9 / Jo: 9 / Jo won", 3, "such as winner: "),
        ("Al: 9 / Jo: 9 / Champion: Jo", 3, "such as winner: "),
        ("Al: 9 / Jo: 8 / Roll-off / Al: 3 / Jo: 5", 4, NO_ROUND),
        ("Round,Al,Jo,Won by / 1,9,9,Jo / 2,3,4,Jo", 2, "such as winner: "),
        ("Ann: 9 / Bob: 7 / Winner: Bob", 3, "neither won the last round nor leads"),
        ("Host: Ann / Best 9 / Ann 7", 2, NO_PLAYER),
        ("Ship: 6 / Captain: 5 / Crew: 4 / Cargo: 9", 4, NO_PLAYER),
        ("Ann - 9 / Bob - 7 / Ann - 3 / Bob - o", 4, "write a turn"),
        ("Ann: 9 / Bob: 7 / Beers: 12", 3, NO_PLAYER),
        ("Ann: 9 / Bob: 7 / Pints: 12 / Ann: 3 / Bob: 5", 3, NO_PLAYER),
        ("Ann: 9 / Bob: 7 / Anne: 12 / Bob: 5", 3, "if Anne is Ann"),
        ("players: Ann, Bob / Ann: 9 / Bob: 7 / Anne: 3 / Bob: 5", 4, "Did you mean Ann"),
        ("players: Ann, Bob / Ann: 9 / Bob: 7 / Cy: 65466", 4, "not among Ann and Bob"),
        ("players: Anne, Bob / Ann,Bob / 9,7", 2, "Anne has no column"),
        ("Roll 1: 6 5 4 1 2 / Roll 2: 6 5 4 3 3", 1, NO_PLAYER),
        ("Ann: 4 / Bob: 3 / Ann: 5 / Bob: 4 / Tally / Ann: 9 / Bob: 7", 6, NO_ROUND),
        ("Ann: 4 / Bob: 3 / Ann: 5 / Bob: 4 / Ann: 9 / Bob: 7", 5, NO_ROUND),
        ("Ann: 4 / Bob: 3 / Results / Ann: 9 / Bob: 7", 4, NO_ROUND),
        ("Round,Ann,Bob / 1,5,5 / Roll-off,5,3", 3, NO_ROUND),
        ("Round,Ann,Bob / 1,9,7 / Tie-break,5,3", 3, NO_ROUND),
        ("Round,Ann,Bob / Handicap,5,0 / 1,4,5", 2, NO_ROUND),
        ("Round,Ann,Bob / 1,4,5 / Paid,5,5", 3, NO_ROUND),
        ("Round,Ann,Bob / R1,9,7 / ,6,7", 3, NO_ROUND),
        ("Ann: 9 / Bob: 7 / Handicap / Ann: 0 / Bob: 5", 4, NO_ROUND),
        ("Standings: Ann 3, Bob 2 / Ann: 3 / Bob: 8", 1, NO_ROUND),
        ("round,player,score / 1,Ann,4 / 1,Bob,3 / paid,Ann,3 / paid,Bob,8", 4, NO_ROUND),
        ("round,player,score,winner / 1,Ann,9,no / 1,Bob,9,yes", 3, "such as winner: "),
        ("Round,Ann,Bob,Margin / 1,9,7,2 / 2,3,8,5", 1, f"Margin {NO_PLAYER}"),
        ("Ann,Bob,Cy / 9,7,miss / 3,8,miss", 1, f"Cy {NO_PLAYER}"),
        ("Ann: 5 then 9 / Bob: 7", 1, "this is no turn"),
        ("Ann: / 9 / 3 / Bob: / 7 / 8", 4, "write a turn on one line"),
        ("Round,Ann,Bob / 1,9,7 / Total,9,7 / Final,6,7", 4, NO_ROUND),
        ("Ann,Bob / 7,X / X,9 / 7,9", 4, NO_ROUND),
        ("Ann,Bob,Top / 5,4,5 / 3,6,6", 1, f"Top {NO_PLAYER}Ann, Bob$"),
        ("Ann,Bob,Kitty / 5,4,20 / 3,6,40", 1, f"Kitty {NO_PLAYER}Ann, Bob$"),
        ("Start time,Number of players,Ann,Bob / 20:15,2,9,5", 1, f"{NO_PLAYER}Ann, Bob$"),
        ("Ann,Bob / 9,7 / 4,5,6", 3, "no name above it"),
        ('Ann,Bob,Notes / 9,7,"oops / 3,5,', 2, "a quote takes in the rows below"),
        ("Round,Ann,Bob / #REF!,9,7 / 2,3,5", 2, NO_ROUND),
        ("Ann,6,5 / Bob,3,6", 1, "these may be dice"),
        ("Ann: 9 / Bob: 7 / Cy: didn't qualify", 3, "this is no turn"),
        ("Cy: Boxcars! / Ann: 9 / Bob: 7", 1, "this is no turn"),
        ("Round,Ann,Bob,Cy / 1,9,7,Out / 2,4,8,N/A", 1, f"Cy {NO_PLAYER}"),
        ("Sea Dogs: 9 / Game of Throws: 12 / Old Salts: 7", 2, NO_PLAYER),
        ("Ann,Bob,Mr Hand / 9,7,12 / 3,5,11", 1, f"Mr Hand {NO_PLAYER}"),
        ("Ann: 4 / Bob: 3 / Standings after 1 round / Ann: 3 / Bob: 2", 4, NO_ROUND),
        ("Round,Ann,Bob / 1,4,3 / 2,2,6 / After round 2,6,9 / 3,5,X", 4, NO_ROUND),
        ("Buy-in: Ann 5, Bob 10 / Ann: 9 / Bob: 3", 1, f"under Buy-in, these {NO_ROUND}"),
        ("Ann: 9 / Bob: 3 / Last week: Ann 4, Bob 7", 3, NO_ROUND),
        *(
            (f"Ann: 9 / Bob: 3 / {heading} / Ann: 5 / Bob: 10", 4, NO_ROUND)
            for heading in ("Paid:", "Beers", "Money owed")
        ),
        ("Handicaps / Ann: 0 / Bob: 5 / Ann: 9 / Bob: 3", 2, NO_ROUND),
        ("Head start / Ann: 0 / Bob: 5 / Round 1 / Ann: 9 / Bob: 3", 2, NO_ROUND),
        ("Round,Player,Cargo,Bonus,Score / 1,Ann,7,2,9 / 1,Bob,8,0,8", 1, "which column"),
        ("Round,Player,Qualified,Cargo / 1,Ann,yes,5 / 1,Bob,no,11", 1, "which column"),
        ("Round,Player,Result / 1,Ann,9 / 1,Bob,7", 1, "columns player and score"),
        ("Round,Player,Score / 1,Ann,6,5 / 1,Bob,8", 2, "no name above it"),
        ("players: Ann, Bob / Ann,,Bob, / 65412,66,65444,", 3, "no name above it"),
        *(
            (f"{key},Player,Score / {a},Ann,9 / {a},Bob,7 / {b},Cy,11 / {b},Dee,4", 4, "not among")
            for key, a, b in [("Date", "2026-01-02", "2026-01-09"), ("Rd", 1, 2), ("Table", *"AB")]
        ),
        ("2026-01-02 / Ann: 9 / Bob: 7 / 2026-01-09 / Cy: 11 / Dee: 4", 5, "not among"),
        ("Round,Ann,Bob / 1,9,7 / 2,3,7 / Total,12,14 / Rematch,12,2", 5, NO_ROUND),
        ("Ann,Bob / 9,7 / 4,8 / 5,6 / 18,21 / 6,7", 6, NO_ROUND),
        ("uncle joe 12 / Ann: 9 / Bob: 7 / Ann: 3 / Bob: 5", 1, "write a turn"),
        ("Ann: 9 / Bob: 7 / loser: Ann", 3, "neither lost the last round nor trails"),
    ],
)
def test_a_record_with_two_readings_is_refused_with_what_settles_it(review, text, line, reason):
    with pytest.raises(QuestionError, match=f"txt, line {line}, .*{reason}") as refusal:
        won(review, text)
    assert "\n" not in str(refusal.value)


def test_the_note_names_a_column_of_totals_and_no_line_of_play(review):
    (note,) = review("Player,R1,R2,Total\nAnn,7,9,16\nBob,5,11,16").notes
    assert note.endswith('passed over, as no play: line 1, "Total 16 16".')


@pytest.mark.parametrize(
    "text",
    [
        "Match,Round,Ann,Bob / 1,1,9,7 / 1,2,3,8 / 2,1,4,8",
        "game,round,player,score / 1,1,Ann,9 / 1,1,Bob,7 / 2,1,Bob,4 / 2,1,Ann,8",
    ],
)
def test_a_column_of_matches_is_checked_against_their_length(review, text):
    with pytest.raises(QuestionError, match=r"line 4, .*the match above is not over"):
        won(review, text, first_to=2)
    assert sum(won(review, text, first_to=1).values()) > 1


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_a_workbook_is_read_with_the_numbers_of_its_rows(review):
    rows = [["Friday"], [], ["Round", "Ann", "Bob"], [1, "65412\n66", 9.0], [2, "X", 65433]]
    data = workbook([["Saved on 2026-03-12"]], [*rows, ["Total", "=SUM(B4:B5)", "=SUM(C4:C5)"]])
    assert won(review, data) == EACH
    assert [move.line for move in review(data).decisions] == [4, 4, 5]
    with pytest.raises(QuestionError, match=r"line 6, .*=4\+5"):  # which has no saved value
        review(workbook([*rows, [3, "=4+5", "=6+6"]]))
    with pytest.raises(QuestionError, match="2 sheets with figures"):
        review(workbook(rows, rows))


NAMES = ["Ann", "Bob", "Cy", "Dee", "Tally", "May", "Mary Lou", "Zoë", "Mike", "R", "Dec"]
TITLES = ["Friday night", "Dice at the Crown, 12 March", "2026-03-12", "Week 3", "Stake: 5"]
EXTRAS = ["Handicap", "Paid", "Roll-off", "Beers", "Tab", "Money owed"]
SLIPS = ["13", "1", "6542", "9?", "nine", "o", "6/2", "65466 12"]


def random_evening(random):
    """The names, each round's turns as text, and each round's scores."""
    names, texts, scores = random.sample(NAMES, random.randint(2, 4)), [], []
    for _ in range(random.randint(3, 6)):
        cargoes = [(random.randint(1, 6), random.randint(1, 6)) for _ in names]
        scores.append([sum(cargo) * (random.random() < 0.6) for cargo in cargoes])
        throws = [f"654{a}{b}" if random.random() < 0.15 else str(a + b) for a, b in cargoes]
        bust = random.choice(["X", "0", "bust"])
        texts.append([text if score else bust for text, score in zip(throws, scores[-1])])
    if random.random() < 0.15:
        random.choice(texts)[random.randrange(len(names))] = random.choice(SLIPS)
    return names, texts, scores


def random_rows(random, names, texts, scores):
    """The evening's rows, each with its label, and among them some that are no rounds."""
    form, start = random.choice(["{}", "Round {}", "R{}", "Game {}"]), random.choice([1, 1, 7])
    rows = [[form.format(n), *turns] for n, turns in enumerate(texts, start)]
    if random.random() < 0.2:
        extra = [random.choice(EXTRAS), *(random.choice("0235") for _ in names)]
        rows.insert(random.randint(0, len(rows)), extra)
    if random.random() < 0.5:
        label = random.choice(["Total", "Totals", "Sum", "Final score", "Tally", "Summe"])
        rows.append([label, *(str(sum(own)) for own in zip(*scores))])
    return rows


def as_lines(random, names, rows):
    sign, lines = random.choice([": ", " ", " - ", ":\t"]), []
    for label, *turns in rows:
        if label in EXTRAS and not lines:  # above the first turns, such a word may be a title
            continue
        lines += [] if label.isdigit() else [label]
        stamp = random.choice(["", "", "[20:15] ", "- "])
        lines += [f"{stamp}{name}{sign}{turn}" for name, turn in zip(names, turns)]
    return "\n".join(lines)


def as_sheet(random, names, rows, scores):
    grid = [[random.choice(["Round", "", "#", "Game no."]), *names], *rows]
    layout = random.choice(["rounds", "rounds", "players", "turns"])
    if layout == "turns":
        rounds = (row for row in rows if any(map(str.isdigit, row[0])))
        grid = [[row[0], name, turn] for row in rounds for name, turn in zip(names, row[1:])]
        return [["Round", "Player", "Score"], *grid]
    extras = {"High score": max, "Top": max, "Sum": sum, "Notes": lambda _: "good; very, good"}
    for heading in random.sample(sorted(extras), random.choice([0, 0, 1])):
        figures = (extras[heading](round) for round in scores)
        for row in grid:
            is_round = any(map(str.isdigit, row[0]))
            row.append(heading if row is grid[0] else next(figures) if is_round else "")
    if layout == "players":
        grid[0][0] = random.choice(["Player", "Name", ""])
        return list(zip(*grid))
    has_only_rounds = len(rows) == len(scores)
    return [row[1:] for row in grid] if has_only_rounds and random.random() < 0.4 else grid


def random_record(random, names, texts, scores):
    rows, titles = random_rows(random, names, texts, scores), random.sample(TITLES, 2)
    titles = titles[: random.randint(0, 2)] + [f"players: {', '.join(names)}"] * (
        random.random() < 0.2
    )
    if random.random() < 0.3:
        return "\n".join([*titles, as_lines(random, names, rows)])
    grid, file = (
        [*([title] for title in titles), *as_sheet(random, names, rows, scores)],
        io.StringIO(),
    )
    if random.random() < 0.05:
        return workbook(grid)
    csv.writer(file, delimiter=random.choice(",;\t")).writerows(grid)
    return file.getvalue()


def outcome(review, seed):
    """Whether a random record is read. If it is, its result is checked."""
    random = Random(seed)
    names, texts, scores = random_evening(random)
    record, expected = random_record(random, names, texts, scores), Counter()
    for round in scores:
        for name, score in zip(names, round):
            expected[name] += Fraction(score == max(round), round.count(max(round)))
    try:
        assert won(review, record) == expected, record
    except QuestionError:
        return False
    return True


def test_any_layout_of_an_evening_gives_its_result_or_a_refusal(review):
    assert sum(outcome(review, seed) for seed in range(100)) > 40
