"""Names a character in a message."""


def named(code: int) -> str:
    """The character, so that it can be told from those that look like it."""
    if code < 0x80:
        return repr(chr(code))
    import unicodedata

    name = f"U+{code:04X} {unicodedata.name(chr(code), '')}".rstrip()
    return f"{chr(code)!r} ({name}, not ASCII)"
