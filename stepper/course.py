"""Copy the course's notebooks to a student's folder."""

import hashlib
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the notebooks inside the package; a checkout has them beside it.
NOTEBOOKS = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"
RECEIPT = ".stepper-copies"  # the SHA-256 of each notebook ever copied here, one to a line


def notebooks() -> list[Path]:
    """Relative to NOTEBOOKS, in the course's order."""
    found = [*sorted(NOTEBOOKS.glob("*.ipynb")), *sorted(NOTEBOOKS.glob("ko/*.ipynb"))]
    return [path.relative_to(NOTEBOOKS) for path in found]


def copy_course(folder: Path) -> list[Path]:
    """Add missing notebooks and update untouched ones. Return those that the student changed."""
    folder.mkdir(parents=True, exist_ok=True)
    receipt = folder / RECEIPT
    ours = set(receipt.read_bytes().split()) if receipt.exists() else set()
    changed = []
    for name in notebooks():
        content, copy = (NOTEBOOKS / name).read_bytes(), folder / name
        present = copy.read_bytes() if copy.exists() else None
        if present is not None and present != content and _digest(present) not in ours:
            changed.append(name)
            continue
        ours.add(_digest(content))
        if present != content:
            copy.parent.mkdir(exist_ok=True)
            copy.write_bytes(content)
    receipt.write_bytes(b"\n".join(sorted(ours)))
    return changed


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
