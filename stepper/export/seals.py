"""A mark inside a file, which shows that we wrote it and that nobody has changed it since.

It holds the SHA-256 of the rest of the file, in a comment of the kind that the format allows.
"""

import hashlib
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Comment(NamedTuple):
    around: Callable[[bytes], bytes]
    before: bytes = b""  # it goes before the last of these, or else at the very end


def _png_chunk(mark: bytes) -> bytes:
    chunk = b"tEXtComment\0" + mark
    return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)


_MARKUP = Comment(lambda mark: b"<!-- %b -->\n" % mark)
COMMENTS = {
    ".gif": Comment(lambda mark: b"!\xfe%c%b\0" % (len(mark), mark), b";"),
    ".html": _MARKUP,
    ".mp4": Comment(lambda mark: (len(mark) + 8).to_bytes(4) + b"free" + mark),
    ".pdf": Comment(lambda mark: b"%% %b\n" % mark, b"startxref"),
    ".png": Comment(_png_chunk, b"\0\0\0\0IEND"),
    ".svg": _MARKUP,
}


def sealed(content: bytes, suffix: str) -> bytes:
    place = content.rfind(COMMENTS[suffix.lower()].before)
    return content[:place] + _seal(content, suffix) + content[place:]


def is_sealed(path: Path) -> bool:
    """A link is never ours, whatever it leads to."""
    if path.is_symlink() or not path.is_file():
        return False
    content, suffix = path.read_bytes(), path.suffix.lower()
    end = content.rfind(COMMENTS[suffix].before)
    start = end - len(_seal(b"", suffix))
    return start >= 0 and content[start:end] == _seal(content[:start] + content[end:], suffix)


def _seal(content: bytes, suffix: str) -> bytes:
    mark = f"Written by stepper. SHA-256 of the rest: {hashlib.sha256(content).hexdigest()}"
    return COMMENTS[suffix.lower()].around(mark.encode())
