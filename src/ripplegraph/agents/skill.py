"""The skill that teaches an agent to use its memory well."""

from pathlib import Path

from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.paths import expanded

_FILE = Path(__file__).with_name("SKILL.md")


def text() -> str:
    return _FILE.read_text(encoding="utf-8")


def summary() -> str:
    """Its opening, which a server gives as its instructions. Clients cut those at about 2 kB."""
    return text().partition("\n# Ripplegraph\n")[2].partition("\n## ")[0].strip()


def install(skills_folder: Path) -> Path:
    path = expanded(skills_folder) / "ripplegraph" / _FILE.name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text(), encoding="utf-8")
    except OSError as error:
        raise InvalidInputError(
            f"Cannot write {path}: {error.strerror}. Choose another folder."
        ) from None
    return path
