"""Asking the player for a move, and reading the answer."""

import re
import sys
from collections.abc import Callable, Sequence
from textwrap import fill
from typing import TypeVar

from solver.game.dice import without
from solver.game.rules import STOP, Keep, Position, Rules
from solver.options.readers import TypedDice
from solver.options.values import Unreadable
from solver.output.writers.text import screen_width

T = TypeVar("T")

_WORDS = {
    **dict.fromkeys(("s", "stop", "stand", "stay", "stick"), "stop"),
    **dict.fromkeys(("r", "reroll", "re-roll", "roll"), "reroll"),
    **dict.fromkeys(("k", "keep"), "keep"),
    **dict.fromkeys(("b", "best"), "best"),
    **dict.fromkeys(("h", "hint"), "hint"),
    **dict.fromkeys(("q", "quit", "exit"), "quit"),
}
_ALWAYS = "h gives a hint, b plays the best move, and q quits."


def tell(text: str) -> None:
    """Print for the player, in letters that the terminal has."""
    width, encoding = screen_width(), getattr(sys.stdout, "encoding", None) or "utf-8"
    lines = (
        fill(line, width, break_on_hyphens=False) if width else line for line in text.split("\n")
    )
    print("\n".join(lines).encode(encoding, "replace").decode(encoding), flush=True)


def ask_move(rules: Rules, position: Position, best: Keep, hint: str) -> Keep:
    cargo, moves = position.cargo or (), rules.moves(position)
    die = rules.worst_die(without(cargo, position.locked))

    def read(word: str, rest: str) -> Keep:
        if word == "reroll" and rest in ("", "all", "both") and (not rest or () in moves):
            return position.locked if position.locked in moves else without(cargo, (die,))
        dice = tuple(sorted(TypedDice(rest).on(rules.faces)))
        keep = without(cargo, dice) if word == "reroll" else dice
        if (word, rest) == ("stop", "") or (word, keep) == ("keep", cargo):
            return STOP
        if word in ("reroll", "keep") and dice and not without(dice, cargo) and keep in moves:
            return keep
        raise Unreadable

    if len(moves) == 2:
        return _ask("[s]top or [r]e-roll?", "s stops, and r re-rolls.", read, best, hint)
    plain = "every die that it may" if position.locked in moves else f"the {die}"
    keys = f"s stops. r re-rolls {plain}. r with dice re-rolls those, and k with dice keeps those."
    example = rules.best_first(without(cargo, position.locked))[0 if rules.reroll == "one" else -1]
    return _ask(f"[s]top, [r]e-roll, or which dice (r{example})?", keys, read, best, hint)


def ask_starter(names: Sequence[str], you: int, best: int, hint: str) -> int:
    seats = {str(player + 1): player for player in range(len(names))}

    def read(word: str, rest: str) -> int:
        by_key = {"stop": you, "reroll": (you + 1) % len(names)}.get(word)
        player = seats.get(rest) if not word else None if rest else by_key
        if player is None:
            raise Unreadable
        return player

    menu = ", ".join(f"[{seat}] {names[player]}" for seat, player in seats.items())
    keys = "Give a number, or s to start yourself, or r for the next player round the table."
    return _ask(f"Who starts: {menu}?", keys, read, best, hint)


def _ask(question: str, keys: str, read: Callable[[str, str], T], best: T, hint: str) -> T:
    """Ask until there is a move. Quitting is the same as the end of input."""
    while True:
        found = re.fullmatch(r"(?s)([a-z-]*)\s*(.*)", _input(f"{question} ").strip().lower())
        assert found
        word, rest = _WORDS.get(found[1], found[1]), found[2][:200]
        if word == "quit":
            raise EOFError
        if word == "best":
            return best
        try:
            if word != "hint":
                return read(word, rest)
            tell(hint)
        except Unreadable:
            tell(f"{keys} {_ALWAYS}")


def _input(prompt: str) -> str:
    print(prompt, end="", flush=True)  # `input` can miss a Ctrl-C that comes as it prints
    try:
        answer = input()
    except (OSError, RuntimeError, ValueError):  # the input is closed, or is not text
        raise EOFError from None
    if not (sys.stdin.isatty() or "ipykernel" in sys.modules):  # nothing else echoes it
        tell(answer[:80] if answer.isprintable() else ascii(answer[:80]))
    return answer
