"""Where the course's notebooks are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def lesson_files() -> list[Path]:
    """The notebooks, in order. A wheel has them inside the package, and a checkout beside it."""
    installed = _PACKAGE / "lessons"
    folder = installed if installed.is_dir() else _PACKAGE.parent / "notebooks"
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))
