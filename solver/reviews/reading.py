"""Reading a record: its game, its turns, and all that is wrong or in doubt in it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from solver.errors import QuestionError
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.starters import ROTATE, STARTERS
from solver.numerals import counted
from solver.options.given import Given, Note
from solver.options.setup import read_setup
from solver.options.turn_rules import read_rules
from solver.options.values import shown
from solver.reviews.lines import Kind, RecordLine, is_comment, read_file, turn_lines
from solver.reviews.names import alike_pairs
from solver.reviews.record import PLAYERS, PlayRecord
from solver.reviews.sheet import sheet_lines
from solver.reviews.table import ALONE, RecordTable
from solver.reviews.turns import has_throws, turn_or_none

_MOST_FAULTS, _MOST_CITED = 100, 5
_LARGE_TABLE = 8  # more people than this, with one turn each, may well be a misreading
_NUMBERED_COMMENT = re.compile(r"\s*#[0-9]+\b[^:]*:(.*)")


def read_whole_game(given: Given, command: str) -> Setup:
    """The setup of a game that is played from the start of a round."""
    unused = "scores", "to_beat", "after", "leader_used"
    given.drop_unused(
        f"on {command}, which begins with a round's first turn", *unused, cure="use it with advise"
    )
    if given.whole("players") == 1 and "rounds" not in given:
        given.remove("players")
    return read_setup(given, needs_mover=False)


def read_record(given: Given) -> tuple[Setup, PlayRecord]:
    """The record that `given` names, and its first game. Notes on the record go to `given`."""
    path, rules = shown(given.text("record")), read_rules(Given(given.settings))
    texts, notes = read_file(given.text("record"), given.unlimited)
    sheet = sheet_lines(texts, rules)
    every = sheet or list(turn_lines(texts, rules))
    players, lines = _first_players(given, [line for line in every if line.kind is not Kind.ASIDE])
    names = [player.name or ALONE for player in players]
    starter = STARTERS[given.text("starter", ROTATE.name)]
    setup = _read_game(given, len(names))
    if sheet and setup.players > 1:  # in a sheet, every round's starter follows from the option
        given.notes = [note for note in given.notes if note.option != "starter"]
    table = RecordTable(setup, names, starter)
    record = table.follow(lines)
    doubts = [f"{path}: {doubt}" for doubt in _doubts_on_names(players, lines, rules)]
    if not sheet and names == [ALONE] and given.text("record").lower().endswith((".csv", ".tsv")):
        doubts.append(f"{path}: no row names the players, so each line was read as one turn.")
    if table.faults:
        faults = _by_line(path, table.faults)
        if len(faults) > _MOST_FAULTS:
            faults[_MOST_FAULTS:] = [f"Only the first {_MOST_FAULTS} faults are listed."]
        raise QuestionError("\n".join(faults + doubts))
    unread = [f"{path}: {note}" for note in _unread(texts, every, rules, bool(record.turns))]
    given.notes += map(Note, [*notes, *unread, *doubts, *_by_line(path, table.notes)])
    return setup, record._replace(starter=starter if sheet else None)


def _by_line(path: str, reasons: dict[RecordLine, str]) -> list[str]:
    lines = sorted(reasons, key=lambda line: line.number)
    return [f"{path}, {line.cited()}: {reasons[line]}" for line in lines]


def _read_game(given: Given, players: int) -> Setup:
    if players > 1 and "players" not in given:
        given.put("players", players, f"The record's {players} players")
    try:
        return read_whole_game(given, "review")
    except QuestionError as error:
        if "players" not in error.options:
            raise
        found = f"{shown(given.text('record'))} has {counted(players, 'player')}"
        raise QuestionError(f"{error} The first round of {found}.") from None


def _first_players(
    given: Given, lines: Sequence[RecordLine]
) -> tuple[Sequence[RecordLine], Sequence[RecordLine]]:
    """Those who play the first round, and the lines to follow. A `players:` line may name them."""
    seats = given.whole_or_none("players")

    def refusal(line: RecordLine, reason: str) -> QuestionError:
        where = f"{shown(given.text('record'))}, {line.cited()}"
        return QuestionError(f"{where}: {reason} {given.quote('players')}. Correct one.")

    first = next((n for n, line in enumerate(lines) if line.turns), len(lines))
    if seatings := [line for line in lines[:first] if line.kind is Kind.PLAYERS]:
        players = seatings[-1].parts
        if seats and seats != len(players):
            raise refusal(seatings[-1], f"this names {counted(len(players), 'player')}, against")
        return players, [line for line in lines if line not in seatings]
    turns = dict[str, RecordLine]()
    for line in lines[first:]:
        if line.kind is Kind.FAULT:
            continue
        if line.key in turns or line.kind is not Kind.TURN:
            if seats and len(turns) < seats:
                only = counted(len(turns), "player")
                raise refusal(line, f"the first round had only {only}, against")
            break
        if len(turns) == seats:
            raise refusal(line, "this is one player more than")
        turns[line.key] = line
    return list(turns.values()), lines


def _doubts_on_names(
    players: Sequence[RecordLine], lines: Sequence[RecordLine], rules: Rules
) -> Iterator[str]:
    """Where the first round may hold people who were not there. A `players:` line settles it."""
    if len(players) < 2 or players[0] not in lines:
        return
    names = [player.name for player in players]
    cure = f"add a first line {PLAYERS}: {', '.join(names)}"
    turns = Counter(line.key for line in lines if line.kind is Kind.TURN)
    if len(names) > _LARGE_TABLE and turns.total() == len(names):
        yield (
            f"no name comes twice, so this is one round of {len(names)} players. To settle it, "
            f"name the players on a first line, as in {PLAYERS}: Ann, Bob"
        )
        return
    for one, other in alike_pairs(names)[:_MOST_CITED]:
        yield (
            f"{one} and {other} were read as two players. If they are one, spell the name one "
            f"way. If not, {cure}"
        )
    top, *others = players
    is_once = turns[top.key] == 1 and all(turns[other.key] > 1 for other in others)
    if is_once and not has_throws(top.rest, rules):
        yield (
            f"{top.name} was read as a player, with one turn on line {top.number}. If that is no "
            f"turn, begin it with #. If it is, {cure}"
        )


def _unread(
    texts: Sequence[RecordLine], lines: Sequence[RecordLine], rules: Rules, has_turns: bool
) -> Iterator[str]:
    """Notes on the lines that count for nothing, though their writer may have meant them to."""
    if asides := [line for line in lines if line.kind is Kind.ASIDE]:
        cure = (
            " If one is a turn, put # before any heading such as Totals, and name all players on "
            f"a first line, as in {PLAYERS}: Ann, Bob"
        )
        may_be_turn = any(line.name and turn_or_none(line.rest, rules) for line in asides)
        yield f"passed over, as no turn: {_cited(asides)}.{cure if may_be_turn else ''}"
    comments = [line for line in texts if is_comment(line)]
    numbered = [
        line
        for line in comments
        if (found := _NUMBERED_COMMENT.match(line.text)) and turn_or_none(found[1], rules)
    ]
    if unread := numbered or ([] if has_turns or asides else comments):
        yield (
            f"a line that begins with # is a comment, and no turn: {_cited(unread)}. "
            "To number the turns, write 1. Ann: 65466"
        )


def _cited(lines: Sequence[RecordLine]) -> str:
    cited = "; ".join(line.cited() for line in lines[:_MOST_CITED])
    more = len(lines[_MOST_CITED:])
    return f"{cited}; and {counted(more, 'more line')}" if more else cited
