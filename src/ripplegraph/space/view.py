"""A read's filters, compiled against its snapshot."""

from ripplegraph.index.adjacency.walk import FilteredWalk, Selection
from ripplegraph.model.arguments import Direction, FactFilters, confidence_floor
from ripplegraph.model.arrays import Array
from ripplegraph.model.names import fold, local_name, relation_name
from ripplegraph.model.statements import Method, Statements
from ripplegraph.model.time import NEVER, parse_time
from ripplegraph.space.lookalikes import closest
from ripplegraph.space.resolve import expansions
from ripplegraph.space.session import Session
from ripplegraph.store import terms

_STATED_OR_READ = [int(method) for method in (Method.MANUAL, Method.IMPORT, Method.PATTERN)]


class View:
    def __init__(self, session: Session, filters: FactFilters | None = None) -> None:
        filters = filters or FactFilters.model_construct()
        self.session = session
        self.tx = session.tx
        self.filters = filters
        self.notes: list[str] = []
        """What the caller should know about the filters: a name that matches nothing, say."""

        self.belief = session.adjacency.belief
        self.now = self.tx.now
        """The present, or what was the present at `known_at`."""
        if filters.known_at is not None:
            self.now = parse_time(filters.known_at)
            self.belief = self.belief.at(self.now)
        self.moment = self.now if filters.as_of is None else parse_time(filters.as_of)

        any_start = filters.include_invalidated and filters.as_of is None
        self.selection = Selection(
            started_by=None if any_start else self.moment,
            lasting_past=NEVER if filters.include_invalidated else self.moment,
            contexts=self._context_numbers(filters.contexts) if filters.contexts else None,
            methods=[int(Method[each.upper()]) for each in filters.methods or ()] or None,
            min_confidence=confidence_floor(filters.min_confidence),
        )

    def walk(
        self,
        relations: list[str] | None = None,
        direction: Direction = "both",
        *,
        with_derived: bool = False,
    ) -> FilteredWalk:
        """Walks skip derived facts unless asked, so that enriching changes no distance."""
        selection = self.selection
        if selection.methods is None and not relations and not with_derived:
            selection = selection._replace(methods=_STATED_OR_READ)
        return FilteredWalk(self.belief, selection, self.relations(relations), direction)

    def all_seen(self) -> Statements:
        """Every statement that passes the filters."""
        rows = self.belief.known_rows(self.belief.layers.nums)
        return rows.where(self.selection.sees(rows))

    def relations(self, written: list[str] | None) -> list[str] | None:
        """The vocabulary's names for what the caller wrote. Notes those that no fact uses."""
        if not written:
            return None
        vocabulary, names = self.belief.vocabulary, []
        for each in written:
            meant = [relation_name(each), *expansions(self.tx, each)]
            names += meant
            if not any(name in vocabulary.numbers for name, _ in vocabulary.under(meant)):
                self._note_unknown("relation", each, meant[0], [*filter(None, vocabulary.names)])
        return names

    def wanted_relations(self, written: list[str] | None) -> Array:
        """By relation number, whether it is one of these or under them, in either direction."""
        roles = self.belief.vocabulary.outward_roles(self.relations(written))
        wanted: Array = roles[::2] | roles[1::2]
        return wanted

    def _context_numbers(self, names: list[str]) -> list[int]:
        numbers = terms.context_numbers(self.tx, names)
        for name in names:
            if name not in numbers:
                self._note_unknown("context", name, name, terms.contexts_in_use(self.tx, 1000))
        return list(numbers.values())

    def _note_unknown(self, kind: str, written: str, meant: str, known: list[str]) -> None:
        by_short_name = {fold(relation_name(local_name(name))): name for name in known}
        close = [by_short_name[each] for each in closest(fold(meant), [*by_short_name])[:3]]
        note = f"No fact has the {kind} {written!r}."
        if close:
            note += f" Did you mean {' or '.join(close)}?"
        elif known:
            note += f" In use: {', '.join(known[:10])}{' and more' if len(known) > 10 else ''}."
        if note not in self.notes:
            self.notes.append(note)
