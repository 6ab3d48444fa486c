"""The size of a review under lookahead, where the game is solved afresh at every turn."""

from solver.engine.lookahead.size import uses_totals
from solver.engine.size import game_size
from solver.errors import QuestionError
from solver.game.record import PlayRecord
from solver.game.setup import Setup
from solver.limits.refusal import LIFT
from solver.limits.size import MOST_SECONDS
from solver.numerals import counted

_SAMPLES = 12  # counting every turn of a long record would delay the refusal


def admit_afresh(setup: Setup, record: PlayRecord, all_seats: bool) -> None:
    """With `all_seats`, every player's value is asked for at each turn."""
    starts = (turn.start.progress for turn in record.turns if not turn.start.progress.breaks)
    games = list(dict.fromkeys(p.round if setup.lookahead.whole_round else p.now for p in starts))
    sample = games[:: len(games) // _SAMPLES + 1]
    each = sum(_own_seconds(now, all_seats) for now in sample) / max(len(sample), 1)
    if (seconds := each * len(games)) > MOST_SECONDS:
        unit = "round" if setup.lookahead.whole_round else "turn"
        raise QuestionError(
            f"--lookahead {setup.lookahead.name}: each {unit} is solved afresh, so this record's "
            f"{counted(len(games), unit)} would take about {max(2, round(seconds / 60))} minutes, "
            "past the limit of about a minute. Review a part of the match, from its --standings; "
            f"or {LIFT}."
        )


def _own_seconds(now: Setup, all_seats: bool) -> float:
    """The work that one turn shares with no other. Only `Totals` redoes the later rounds."""
    if not (now.goal.sums_cargo and uses_totals(now)):
        now = now._replace(first_to=None, rounds=now.played + 1)
    return game_size(now, all_seats).seconds
