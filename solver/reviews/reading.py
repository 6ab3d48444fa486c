"""Reading a record. What could be play is read as play, or the record is refused."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from solver.errors import QuestionError
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.numerals import counted
from solver.options.given import Given, Note
from solver.options.turn_rules import read_rules
from solver.options.values import Unreadable, shown
from solver.reviews import words
from solver.reviews.lines import line_rows, our_rows
from solver.reviews.record import PlayRecord, read_game
from solver.reviews.rows import BadRow, Kind, Row, read_file
from solver.reviews.sheet import sheet_rows
from solver.reviews.sifting import BY_TURN, round_from, sifted, who_plays
from solver.reviews.table import RecordTable
from solver.reviews.turns import read_turn

_MOST_CITED = 5


def read_record(given: Given) -> tuple[Setup, PlayRecord]:
    """The record that `given` names, and its first game. A note lists what was passed over."""
    path = shown(given.text("record"))
    try:
        rows, is_ours = _rows(given, path)
        players = _first_players(given, rows)
        is_settled = is_ours or "players" in given or not players or players[0] not in rows
        if players[1:] and "players" not in given:
            given.put("players", len(players), f"The record's {len(players)} players")
        is_sheet = len(players) > 1 and any(row.kind is Kind.ROUND for row in rows)
        setup, starter = read_game(given, has_games=is_sheet)
        if not is_settled:
            _check_names(players, rows, setup.ties.plays_off)
        table = RecordTable(setup, [player.name or "Player" for player in players])
        table.follow(rows, starter, is_ours)
    except BadRow as fault:
        raise QuestionError(f"{path}, {fault}") from None
    except QuestionError as error:
        if "players" in error.options and "players" not in given:
            raise QuestionError(f"{error} The first round of {path} has one player.") from None
        raise
    return setup, table.record()._replace(starter=starter if is_sheet else None)


def _rows(given: Given, path: str) -> tuple[list[Row], bool]:
    """The rows to follow, each sound in itself, and whether the product wrote them."""
    rules = read_rules(Given(given.settings))
    lines, is_ours = read_file(given.text("record"), given.unlimited)
    if is_ours:
        rows = our_rows(lines)
    else:
        rows = list(sifted(sheet_rows(lines, rules) or list(line_rows(lines, rules)), rules))
    has_all_rolls = not given.switch("leader_sets_rolls")
    if has_all_rolls and (faults := _bad_turns(rows, rules, is_ours)):
        raise QuestionError("\n".join(f"{path}, {fault}" for fault in faults))
    if lines and not (is_ours or any(row.turns for row in rows)):
        raise BadRow(lines[0], f"no line is a turn, such as Ann: 63321 5421 66. {BY_TURN}")
    if passed_over := [row for row in rows if row.kind in (Kind.REMARK, Kind.ASIDE)]:
        given.notes.append(Note(f"{path}: passed over, as no play: {_cited(passed_over)}."))
    return [row for row in rows if row.kind is not Kind.ASIDE], is_ours


def _bad_turns(rows: Sequence[Row], rules: Rules, is_ours: bool) -> list[BadRow]:
    """One fault for each cause. Reasons that differ only in their dice have one cause."""
    causes, reasons = defaultdict[str, list[Row]](list), dict[Row, str]()
    in_sheet = any(row.kind is Kind.ROUND for row in rows)
    for turn in (turn for row in rows for turn in row.turns):
        try:
            read_turn(turn.rest, rules, is_ours)
        except Unreadable as reason:
            reasons[turn] = f"under {turn.name}, {reason}" if in_sheet else str(reason)
            causes[re.sub(r"[\W\d]", "", str(reason))].append(turn)
    return [
        BadRow(first, reasons[first] + (f" Likewise {_cited(others)}." if others else ""))
        for first, *others in causes.values()
    ]


def _first_players(given: Given, rows: list[Row]) -> Sequence[Row]:
    """Those who play the first round. A `players:` row that names them is taken from the rows."""
    for row in rows:
        if row.kind is Kind.PLAYERS and not 0 < len(row.parts) == len({p.key for p in row.parts}):
            raise BadRow(row, "name each player once.")
    first = next((at for at, row in enumerate(rows) if row.turns), len(rows))
    if seatings := [row for row in rows[:first] if row.kind is Kind.PLAYERS]:
        players, row = list(seatings[-1].parts), seatings[-1]
        rows[:first] = (above for above in rows[:first] if above not in seatings)
        is_whole = True
    else:
        play = [row for row in rows[first:] if row.kind not in (Kind.REMARK, Kind.CELL)]
        players = round_from(play, 0)
        row, is_whole = (play[: len(players) + 1] or [Row(0, "")])[-1], len(play) > len(players)
    seats = given.whole("players", len(players))
    if len(players) > seats or (len(players) < seats and is_whole):
        found = counted(len(players), "player")
        raise BadRow(row, f"the first round has {found}, against {given.quote('players')}.")
    return players


def _check_names(players: Sequence[Row], rows: Sequence[Row], plays_off: bool) -> None:
    """Refuse a first round with a name that may be a slip for another, or may be no name."""
    turns = Counter(row.key for row in rows if row.kind is Kind.TURN)
    cure, last = who_plays(player.name for player in players), players[-1]
    numbered = {words.letters(player.name) for player in players if re.search(r"\d", player.name)}
    for other in players[:-1]:  # the last may have begun the second round
        is_twin = len(numbered) > 1 and words.letters(other.name) == words.letters(last.name)
        is_alike = is_twin or words.are_alike(other.name, last.name)  # Ann 1, Bob 1, Ann 2
        if is_alike and 1 in (turns[other.key], turns[last.key]):
            raise BadRow(last, f"if {last.name} is {other.name}, spell it one way. {cure}")
    once = [player for player in players if turns[player.key] == 1]
    for player in once:
        is_date = ":" not in player.text and re.fullmatch(words.MONTH_OR_NAME, player.key)
        is_number = player.key.isdigit() or (once[8:] and len(once) == len(turns))
        is_extra = len(once) == 1 < len(players) - 1 and re.fullmatch(r"\d\d?", player.rest)
        if (is_date and player is players[0]) or is_number or (is_extra and not plays_off):
            raise BadRow(player, f"{player.name} has one turn, and may be no player. {cure}")


def _cited(rows: Sequence[Row]) -> str:
    every = list(dict.fromkeys(row.cited() for row in rows))
    more = [f"and {len(every) - _MOST_CITED} more"] if every[_MOST_CITED:] else []
    return "; ".join(every[:_MOST_CITED] + more)
