"""The entities that have an id or a spelling, each asked of the database once."""

from collections import defaultdict
from collections.abc import Iterable

from ripplegraph.model.entities import EntityRow
from ripplegraph.model.names import WELL_KNOWN_PREFIXES, fold
from ripplegraph.store import entities, terms
from ripplegraph.store.transaction import Transaction


class Directory:
    """It learns of changes only by `put`, so it must not outlive any other write to entities."""

    def __init__(self, tx: Transaction) -> None:
        self.tx = tx
        self._rows: dict[int, EntityRow] = {}
        self._ids: dict[str, int | None] = {}
        self._owners: dict[str, set[int]] = defaultdict(set)
        self._spellings_asked: set[str] = set()
        self._prefixes: dict[str, list[str]] = {}

    def by_id(self, identifier: str) -> EntityRow | None:
        self._load_ids([identifier])
        return None if (num := self._ids[identifier]) is None else self._rows[num]

    def by_name(self, name: str) -> list[EntityRow]:
        self._load_spellings([spelling := fold(name)])
        return [self._rows[num] for num in sorted(self._owners[spelling])]

    def has(self, name: str) -> bool:
        return bool(self.by_id(name) or self.by_name(name))

    def expansions(self, prefixed: str) -> list[str]:
        """The IRIs that `prefix:name` can stand for. Empty if the prefix is not known."""
        prefix, colon, local = prefixed.partition(":")
        if not colon or not local or local.startswith("//"):
            return []
        if prefix not in self._prefixes:
            usual = [WELL_KNOWN_PREFIXES[prefix]] if prefix in WELL_KNOWN_PREFIXES else []
            self._prefixes[prefix] = terms.prefix_iris(self.tx, prefix) or usual
        return [iri + local for iri in self._prefixes[prefix]]

    def load(self, references: Iterable[str]) -> None:
        """Ask at once for what would be asked about each of these."""
        self._load_ids(names := list(references))
        names = [each for each in names if self._ids[each] is None]
        iris = {each: own for each in names if (own := self.expansions(each))}
        bare = [each.partition(":")[2] for each in iris]
        self._load_ids([*bare, *(iri for own in iris.values() for iri in own)])
        self._load_spellings(map(fold, names + bare))

    def put(self, row: EntityRow) -> None:
        """One that is new, or has changed in anything but its id."""
        for spelling in self._rows[row.num].spellings if row.num in self._rows else ():
            self._owners[spelling].discard(row.num)
        for spelling in row.spellings:
            self._owners[spelling].add(row.num)
        self._rows[row.num], self._ids[row.id] = row, row.num

    def _load_ids(self, ids: list[str]) -> None:
        if unknown := {each: None for each in ids if each not in self._ids}:
            self._ids.update(unknown)
            for row in entities.by_ids(self.tx, list(unknown)):
                self._rows[row.num], self._ids[row.id] = row, row.num

    def _load_spellings(self, spellings: Iterable[str]) -> None:
        if unknown := set(spellings) - self._spellings_asked:
            self._spellings_asked |= unknown
            hits = entities.spelt(self.tx, list(unknown))
            for spelling, num in hits:
                self._owners[spelling].add(num)
            if hits:
                self._rows |= entities.by_num(self.tx, {num for _, num in hits})
