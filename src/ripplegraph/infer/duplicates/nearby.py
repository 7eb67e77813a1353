"""The entities that may be one given entity, found without reading the others."""

from collections import Counter

from ripplegraph.infer.duplicates.profiles import names_of, rows_of
from ripplegraph.infer.duplicates.rarity import Rarity, sample
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.names import fold
from ripplegraph.search.query import Query
from ripplegraph.space.handle import Space
from ripplegraph.space.lookalikes import one_slip_from
from ripplegraph.space.session import Session
from ripplegraph.store import entities
from ripplegraph.store.corpora import ENTITIES
from ripplegraph.store.transaction import Transaction

SAMPLE = 1000
_BY_WORDS = 200
_BY_SPELLING = 20
_MOST_NAMESAKES = 1000


def near(space: Space, session: Session, entity: EntityRow) -> list[int]:
    """In order, itself among them."""
    found = {entity.num}
    for name in names_of(entity):
        keywords = Query(space, f"{name.text} {name.letters}").keywords(session, ENTITIES)
        found.update(keywords.top(_BY_WORDS).items.tolist())
        own = fold(name.text)
        spellings = {name.letters, *one_slip_from(own)}
        for form in {own, *(joint.join(name.words) for joint in ("", " ", "-"))}:
            spellings.update(entities.spellings_around(session.tx, form, _BY_SPELLING))
        spelt = sorted(num for _, num in entities.spelt(session.tx, list(spellings)))
        found.update(spelt[:_MOST_NAMESAKES])
    return sorted(found)


def estimated_rarity(tx: Transaction, seen: dict[str, int]) -> Rarity:
    """Rare words were counted among the entities nearby. Common ones show in a sample."""
    nums = sample(tx, SAMPLE)
    sampled = Counter(word for row in rows_of(tx, nums) for word in set(names_of(row)[0].words))
    counts = {word: max(n, (sampled[word] - 1) * nums.step) for word, n in seen.items()}
    return Rarity(counts, tx.head.entities)
