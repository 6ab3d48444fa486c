"""What people type in place of a command or an option, and what they are told."""

from collections.abc import Iterable, Sequence

from solver.options.commands import COMMANDS
from solver.options.readers import canonical, did_you_mean
from solver.options.values import shown


def no_such_command(words: Sequence[str]) -> str:
    """Dice and options without a command are taken to be a call for advice."""
    first = words[0]
    if first[:1].isdigit() or first.startswith("-"):
        command = next((word for word in words if word in COMMANDS), "advise")
        rest = " ".join(shown(word) for word in words[:20] if word != command)
        return f"a command comes first. Did you mean: scc-solve {command} {rest}"
    return f"{shown(first)}: no such command. {did_you_mean(first, COMMANDS)}See scc-solve help."


def no_such_option(flag: str, command: str, flags: Iterable[str]) -> str:
    name, own = canonical(flag), list(map(canonical, flags))
    takers = [
        word
        for word, other in COMMANDS.items()
        if name in (canonical(option.name) for option in (*other.own, *other.output))
    ]
    fault = "no such option"
    if takers and name not in own:
        fault = f"this is an option of {', '.join(takers)}, not of {command}"
    guess = did_you_mean(name, [each for each in own if len(each) > 1], "--", are_options=True)
    return f"{shown(flag)}: {fault}. {guess}See scc-solve help {command}."
