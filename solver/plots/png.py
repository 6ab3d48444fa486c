"""Just enough of PNG to tell whether a file is whole, and which data it was drawn from."""

from zlib import crc32

DIGEST = "scc-solve data"  # the key of the text chunk

_SIGNATURE = b"\x89PNG\r\n\x1a\n"


def drawn_from(file: bytes) -> str | None:
    """The digest in a picture: empty if an optimiser took it out, None if the file is broken."""
    digest, at = "", len(_SIGNATURE)
    while file.startswith(_SIGNATURE) and at + 12 <= len(file):
        end = at + 8 + int.from_bytes(file[at : at + 4])
        chunk = file[at + 4 : end]
        if file[end : end + 4] != crc32(chunk).to_bytes(4):
            break
        if chunk == b"IEND":
            return digest
        key, _, text = chunk.partition(b"\0")
        if key == b"tEXt" + DIGEST.encode():
            digest = text.decode("latin-1")
        at = end + 4
    return None
