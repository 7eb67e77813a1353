"""Copying spaces from one store to another, while both are in use."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Literal, NamedTuple

from ripplegraph.model.errors import InvalidInputError, NotFoundError
from ripplegraph.space.scrubbing import scrubbing
from ripplegraph.space.workspace import Workspace
from ripplegraph.store import copying, history, spaces, tokens
from ripplegraph.store.database import Database, space_key
from ripplegraph.store.transaction import Head, Transaction, number_for_new

Outcome = Literal["copied", "unchanged", "updated", "replaced"]


class Copied(NamedTuple):
    space: str
    outcome: Outcome
    rows: int


class Transfer:
    """Making one checks all that can be known beforehand, and changes nothing."""

    def __init__(
        self, source: Database, target: Workspace, names: list[str] | None, *, replace: bool
    ) -> None:
        self._source, self._workspace, self._target = source, target, target.database
        self._is_whole, self._replace = not names, replace
        with source.read() as connection:
            present = spaces.names(connection)
        if not present:
            raise NotFoundError(f"Nothing is stored in {source.description}. Check the source.")
        if unknown := sorted(set(names or ()).difference(present)):
            raise NotFoundError(
                f"{source.description} has no space {spaces.listed(unknown)}. It has "
                f"{spaces.listed(present)}."
            )
        self.names = list(dict.fromkeys(names or present))
        with source.read() as ours, self._target.read() as theirs:
            self._held = set(spaces.names(theirs))
            self._refuse_to_lose(
                [
                    name
                    for name in sorted(self._held.intersection(self.names))
                    if _outcome(Transaction(ours, name), Transaction(theirs, name).head)
                    == "replaced"
                ]
            )

    def copy_tokens(self) -> str | None:
        """Only with the whole store into a new one, or one might open spaces that are not its own.

        Returns what the user should know.
        """
        with self._source.read() as connection:
            rows = tokens.rows(connection)
        with self._target.write() as connection:
            present = tokens.rows(connection)
            if sorted(present) == sorted(rows) or not rows:
                return None
            if self._is_whole and not (present or self._held):
                tokens.carry_over(connection, rows)
                return "The tokens were copied, and work as before."
        return (
            "The tokens were not copied: they go only with all spaces, into an empty store. Create "
            "and revoke them in the target with `ripplegraph token`."
        )

    def copy_spaces(self) -> Iterator[Copied]:
        return map(self._copy, self.names)

    def _copy(self, name: str) -> Copied:
        key = space_key(name)
        may_erase = self._replace and name in self._held
        with scrubbing(self._workspace) if may_erase else nullcontext() as scrub:
            with self._target.write(space=key) as target, self._source.read(space=key) as source:
                tx, present = Transaction(source, name), Transaction(target, name).head
                if tx.head.space < 0:
                    raise NotFoundError(f"The space {name!r} was dropped meanwhile. Copy again.")
                outcome, rows = _outcome(tx, present), 0
                number = present.space if present.space >= 0 else number_for_new(target, name)
                if outcome == "replaced":
                    self._refuse_to_lose([name])
                if outcome == "replaced" and scrub:
                    scrub.owe(name, lambda: None)
                    history.delete(self._target, number, None)
                if outcome != "unchanged":
                    rows = copying.copy_rows("main", source, tx.head.space, target, number)
            if outcome != "unchanged":
                self._copy_history(tx.head.space, number)
        return Copied(name, outcome, rows)

    def _copy_history(self, old: int, new: int) -> None:
        with (
            self._target.write("journal", space=new) as target,
            self._source.read("journal") as source,
        ):
            copying.copy_rows("journal", source, old, target, new)

    def _refuse_to_lose(self, names: list[str]) -> None:
        if names and not self._replace:
            raise InvalidInputError(
                f"{self._target.description} has other data in {spaces.listed(names)}, which a "
                "copy would erase. Give --replace to do that, or choose with --spaces."
            )


def _outcome(source: Transaction, present: Head) -> Outcome:
    if not present.version:
        return "copied"
    if present.token == source.head.token:
        return "unchanged"
    return "updated" if source.descends_from(present.version, present.token) else "replaced"
