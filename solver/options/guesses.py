"""The name that was meant by a wrong one. This loads only once a name is refused."""

from collections.abc import Collection
from difflib import get_close_matches

_CLOSE = 0.75  # a slip of a letter or two; with less, `all` would be taken for `any`

# What else people call each name. A word may serve several names that never stand side by side.
_OTHER_WORDS = {
    # --reroll
    "both": "all two 2 whole together every everything all-or-nothing",
    "one": "1 single shifting shifting-cargo",
    "any": "either each some free choice choose either-or-both one-or-both unlocked not-locked",
    "none": "no never off false 0 zero nothing",
    "locked": "lock freeze frozen hold held keep kept",
    # --ties, --goal and --starter
    "roll": "roll-off reroll re-roll sudden-death",
    "turn": "play-off playoff tie-break tiebreak tiebreaker",
    "replay": "again redo push one-tie-all-tie all-tie",
    "split": "share shared draw divide",
    "first": "earlier earliest",
    "last": "later latest",
    "lose": "nobody none",
    "score": "mean average expected ev",
    "win": "winner first",
    "avoid-last": "last lose loser not-last drinks loser-drinks",
    "points": "prizes places",
    "pot": "money ante antes",
    "rotate": "next left clockwise",
    "fixed": "same",
    # --scoring and --lookahead
    "places": "wins rounds tally prizes",
    "cargo": "sum summed total totals points score scores",
    "match": "game all full exact",
    # styles, variants and formats
    "best": "optimal perfect",
    "cautious": "safe careful timid",
    "reckless": "bold risky greedy aggressive",
    "basic": "standard normal classic default none",
    "markdown": "md",
    "latex": "tex",
    "text": "txt plain",
    # commands
    "advise": "advice hint move",
    "odds": "chance chances probability probabilities stats",
    "table": "strategy policy chart",
    "verify": "check",
}
# Options have words of their own, since `--cargo` does not mean what `--scoring cargo` does.
_OPTION_WORDS = {
    "faces": "sides",
    "rolls": "throws tries",
    "rolls-left": "r left remaining rolls-remaining throws-left",
    "sequence": "crew",
    "cargo": "total",
    "to-beat": "beat",
    "players": "seats people",
    "low": "lowball lowest",
}
# Words that ask for what another option does, each with a sentence that leads there. An entry
# applies to the list of choices that has its key: `replay` stands for the choices of --ties.
_ELSEWHERE = {
    "replay": (
        "carry carried carry-over carryover rollover roll-over pot ante",
        "For a pot that is carried over after a tie, use --goal pot.",
    ),
    "to-beat": (
        "seat position",
        "Your seat follows from the --scores before you, or with --to-beat from --after N.",
    ),
}


def elsewhere(wrong: str, known: Collection[str]) -> str | None:
    """A sentence that leads to the option which does what a wrong word asks for."""
    leads = (_ELSEWHERE[name] for name in known if name in _ELSEWHERE)
    return next((sentence for words, sentence in leads if wrong in words.split()), None)


def meant(wrong: str, known: Collection[str], are_options: bool) -> str | None:
    """The known name that means the same, or else one that is spelt nearly alike."""
    words = _OPTION_WORDS if are_options else _OTHER_WORDS
    synonyms = {word: name for name in known for word in words.get(name, "").split()}
    if wrong in synonyms:
        return synonyms[wrong]
    longer = [name for name in known if name.startswith(wrong) or wrong in name.split("-")]
    if len(longer) == 1 and len(wrong) > 1:
        return longer[0]
    # By spelling alone, `no-dropping-anchor` would be taken for its opposite.
    alike = [name for name in (*known, *synonyms) if _is_negative(name) == _is_negative(wrong)]
    close = get_close_matches(wrong[:80], alike, n=1, cutoff=_CLOSE)
    return synonyms.get(close[0], close[0]) if close else None


def _is_negative(name: str) -> bool:
    return name.startswith(("no-", "not-", "non-", "un"))
