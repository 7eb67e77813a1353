"""Telling a header in its owner's own words from a first row of data."""

import re

_WORDS = set(
    """
    account actor address age album amount artist assignee author boss brand buyer category child
    city class client code col column comment company contact cost country course customer date
    department dependency description destination director division doctor document email employee
    employer end entity event father field film firm firstname friend fullname gender genre group
    id item job kind label lastname lead leader level link location mail manager member mentee
    mentor mobile module mother movie name node note number office order organisation organization
    origin owner package page parent partner patient payee payer person phone place player position
    price product project quantity receiver recipient region report role school score seller sender
    service site skill source start state status student subject supervisor supplier surname system
    tag target task teacher team term title topic type url user username value vendor version
    website weight who whom year
    abteilung firma kunde mitarbeiter nachname projekt quelle rolle vorgesetzter vorname ziel
    cible employé entreprise nom personne prénom responsable société
    apellido cargo correo destino empleado empresa jefe nombre origen persona
    """.split()  # noqa: SIM905 - a list would take a line for each
)
_WORD = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+")
_FILLERS = {"a", "b", "to", "by", "of", "no"}
_MOST_WORDS = 3


def words_of(text: str) -> list[str]:
    return [each.lower() for each in _WORD.findall(text[:300])]


def is_heading_word(cell: str) -> bool:
    """As `Manager`, `E-mail`, `Work phone`, `Reports to` and `Person 1` are."""
    words = [each for each in words_of(cell) if each not in _FILLERS]
    if not 0 < len(words) <= _MOST_WORDS or re.search(r"[@:]|\d\d", cell):
        return False
    last = words[-1]
    return not _WORDS.isdisjoint((last, last.removesuffix("s"), re.sub("ies$", "y", last)))


def reads_as_header(rows: list[list[str]], *, stands_apart: bool) -> bool:
    """Not `Employee,subClassOf,Person`, `Ada,manager,Bo` or `user1,user2` above `user2,user3`."""
    first, is_word = rows[0], list(map(is_heading_word, rows[0]))
    if any(_is_of_a_series(cell, below) for cell, *below in zip(*rows, strict=True)):
        return False
    if len(first) == 3 and first[0][0].isupper() and first[1][0].islower():
        return False
    has_middle = len(first) != 3 or is_word[1] or first[1].istitle()
    is_mostly = len(rows) > 1 and 2 * sum(is_word) >= len(first) and has_middle
    return all(is_word) or (stands_apart and is_mostly)


def _is_of_a_series(cell: str, below: list[str]) -> bool:
    stem = cell.rstrip("0123456789")
    return stem != cell and any(each.rstrip("0123456789") == stem for each in below)
