"""Words of a command that is printed or cited, so that this system's shell can run it."""


def quote(word: str) -> str:
    """A word for a Unix shell, or on Windows for the Command Prompt.

    Bytes of a file name that are not UTF-8 become escapes, since no format can hold them.
    """
    import oslex

    return oslex.quote(word.encode(errors="backslashreplace").decode())


def quote_path(path: str) -> str:
    """A file's name as an argument, where one that begins with `-` would be read as an option."""
    return quote(f"./{path}" if path.startswith("-") and path != "-" else path)
