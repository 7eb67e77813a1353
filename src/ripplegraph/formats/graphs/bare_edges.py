"""Most edges say no more than their relation. Those are staged in bulk, which is far quicker."""

from collections.abc import Iterable

from ripplegraph.formats.records import BadRow, Claim, Record, Triples
from ripplegraph.model.names import MAX_NAME_LENGTH

_MOST_MEANINGS = 10_000


class BareEdges:
    def __init__(self) -> None:
        self.triples = Triples()
        self._meanings: dict[str, tuple[str, str | None]] = {}
        """The relation and the context that attributes come to, by their `repr`."""

    def takes(self, source: str, target: str, spelt: str) -> bool:
        meaning = self._meanings.get(spelt)
        if not (meaning and _is_sound(source) and _is_sound(target)):
            return False
        self.triples.add(source, meaning[0], target)
        self.triples.contexts.append(meaning[1])
        return True

    def learning(self, spelt: str, made: list[Claim] | list[BadRow]) -> Iterable[Record]:
        if (
            len(made) == 1
            and isinstance(claim := made[0], Claim)
            and len(self._meanings) < _MOST_MEANINGS
        ):
            is_bare = claim == Claim(*claim[:3], context=claim.context, line=claim.line)
            if is_bare and _is_sound(claim.relation) and _is_sound(claim.context or "any"):
                self._meanings[spelt] = claim.relation, claim.context
        return made

    def flush(self) -> Triples:
        triples, self.triples = self.triples, Triples()
        return triples


def _is_sound(name: str) -> bool:
    return name.isprintable() and 0 < len(name) <= MAX_NAME_LENGTH and not name.isspace()
