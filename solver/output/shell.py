"""Words of a command that is printed or cited. They are quoted alike on every system, so that a
page which cites a command is the same wherever it is refreshed."""

import re
import shlex


def quote(word: str) -> str:
    """A word in double quotes where it needs any, since Unix shells and Windows both read those.

    A word that a Unix shell would expand even there gets single quotes. Bytes of a file name that
    are not UTF-8 become escapes, since no format can hold them.
    """
    word = word.encode(errors="backslashreplace").decode()
    quoted = shlex.quote(word)
    return quoted if quoted == word or re.search(r'["$`!]|\\(\\|\n|$)', word) else f'"{word}"'


def quote_path(path: str) -> str:
    """A file's name as an argument, where one that begins with `-` would be read as an option."""
    return quote(f"./{path}" if path.startswith("-") and path != "-" else path)
