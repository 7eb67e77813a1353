"""A query, and how well the items of a corpus match it by words and by meaning."""

from collections.abc import Sequence
from functools import cache

from ripplegraph.index.matches import Matches
from ripplegraph.index.terms import TermIndex
from ripplegraph.index.vectors import VectorIndex, unit
from ripplegraph.model.arrays import NO_NUMBERS, NOTHING, Array, Scored, locate, united
from ripplegraph.model.errors import InvalidInputError, ModelUnavailableError
from ripplegraph.model.words import is_identifier, pieces, query_words, words
from ripplegraph.models import QueryVectors, reads_words
from ripplegraph.space.handle import Space
from ripplegraph.space.session import Session
from ripplegraph.store import entities, vectors
from ripplegraph.store.corpora import ENTITIES, Corpus
from ripplegraph.store.transaction import Transaction
from ripplegraph.store.vectors import CALLERS_OWN, VectorSet

_SHARE_OF_WORDS = 0.4
"""Of a relevance score, when vectors give the rest."""
_WEIGHT_OF_HEADING = 3
_UNRELATED_BELOW = 0.2
"""A cosine. Without a word in common, an item this far off is no match."""


class Query:
    def __init__(
        self, space: Space, text: str | None, vector: Array | None = None, model: str | None = None
    ) -> None:
        self.text = text
        self.notes: list[str] = []
        """Why the answer may be incomplete. An answer with any is not cached."""
        self.word_vectors: QueryVectors | None = None
        self.unrelated_cosine = 0.0
        """What the model gives texts with nothing in common. Found only if `words` are given."""
        self._space = space
        self._left_pending: Sequence[Corpus] = ()
        self.vector = None if vector is None else unit(vector)
        self._model = model
        self._given_set: VectorSet | None = None
        self._indexes: dict[str, VectorIndex | None] = {}
        self._keywords: dict[tuple[str, bool], Matches] = {}

    @property
    def has_meaning(self) -> bool:
        return self.vector is not None

    def understand(
        self,
        corpora: Sequence[Corpus],
        *,
        or_else: str | None = None,
        if_few: Sequence[Corpus] = (),
        words: Sequence[str] = (),
    ) -> None:
        """Get the query's vector and bring the corpora's up to date. Call it outside a session.

        If the model fails and `or_else` says what the search falls back on, that is noted.
        The corpora in `if_few` are embedded only if that is quick, and `words` each get vectors.
        """
        embedding = self._space.embedding
        if self.vector is not None:
            self._given_set = self._set_for(self.vector)
            if self._given_set is None:
                embedding.catch_up(corpora)
            return
        if self._model not in (None, self._space.embedder_name):
            raise InvalidInputError(
                f"The embedder is not {self._model!r}, so it cannot embed `query` for that model. "
                "Give a `query_embedding` from it, or leave out `embedding_model`."
            )

        def embed() -> None:
            if words and reads_words(embedder := embedding.embedder):
                self.word_vectors = embedder.embed_words(self.text or "", words)
                self.vector = self.word_vectors.whole
            else:
                self.vector = embedding.embedder.embed([self.text or ""], is_query=True)[0]

        self._left_pending = if_few
        try:
            embedding.catch_up(corpora, if_few, embed)
            self.unrelated_cosine = embedding.unrelated_cosine if words else 0.0
        except ModelUnavailableError as error:
            self.vector = self.word_vectors = None
            if or_else is None:
                raise
            if self._space.embedder is not None:
                self.notes.append(f"No vectors, so {or_else}. {error}")

    def is_lookup(self, corpus: Corpus) -> bool:
        """Whether it is one identifier that some item has. What is near it in meaning is noise."""
        found = pieces(self.text or "")
        if len(found) != 1 or not is_identifier(found[0]):
            return False
        whole = words(found[0])[-1].encode()
        with self._space.read() as session:
            return bool(len(session.index(_words_of(corpus)).with_terms(whole, whole + b"\0")))

    def keywords(self, session: Session, corpus: Corpus, *, of_all_words: bool = False) -> Matches:
        """With `of_all_words`, one that no item has lowers all scores, so a threshold can judge."""
        if (key := (corpus.name, of_all_words)) not in self._keywords:
            index = session.index(_words_of(corpus))
            self._keywords[key] = index.bm25(query_words(self.text or ""), of_all=of_all_words)
        return self._keywords[key]

    def nearest(self, session: Session, corpus: Corpus, count: int, among: Array | None) -> Scored:
        index, asked = self.vectors(session, corpus), count
        if not index or self.vector is None:
            return NOTHING
        while True:
            found = index.nearest(self.vector, asked, among)
            # A merged entity keeps its vector, which its caller may have given.
            hidden = entities.hidden(session.tx, found.items) if corpus is ENTITIES else NO_NUMBERS
            shown = found.where(~locate(hidden, found.items)[1]) if len(hidden) else found
            if len(shown.items) >= count or len(found.items) < asked:
                return shown
            asked *= 3

    def cosines(self, session: Session, corpus: Corpus, items: Array) -> Array:
        """Zero for an item without a vector."""
        index = self.vectors(session, corpus)
        found = index.cosines(self.vector, items) if index and self.vector is not None else NOTHING
        return found.lookup(items)

    def cross_encoded(self, texts: list[str]) -> Array:
        return self._space.cross_encoder.score(self.text or "", texts)

    def relevant(
        self,
        session: Session,
        corpus: Corpus,
        count: int,
        among: Array | None,
        *,
        of_all_words: bool = False,
    ) -> Scored:
        """The best by words and the best by meaning, scored from 0 to about 1 by both."""
        keywords = self.keywords(session, corpus, of_all_words=of_all_words)
        by_words = keywords.top(count, among)
        by_meaning = self.nearest(session, corpus, count, among).top(count)
        items = united(by_words.items, by_meaning.items[by_meaning.scores >= _UNRELATED_BELOW])
        scores = keywords.lookup(items)
        if self.has_meaning:
            cosines = self.cosines(session, corpus, items).clip(0)
            scores = _SHARE_OF_WORDS * scores + (1 - _SHARE_OF_WORDS) * cosines
        return Scored(items, scores)

    def vectors(self, session: Session, corpus: Corpus) -> VectorIndex | None:
        if self.vector is not None and corpus.name not in self._indexes:
            found, pending = self._given_set, 0
            if found is None:
                found, pending = self._space.embedding.backlog(session.tx, corpus)
            if pending:
                is_left = corpus in self._left_pending
                remedy = "search_memory_facts embeds them." if is_left else "Ask again later."
                self.notes.append(
                    f"{pending:,} {corpus.label} are still to be embedded, and may be missed. "
                    + (self._space.embedding.failure or remedy)
                )
            self._indexes[corpus.name] = found and session.index(VectorIndex(found))
        return self._indexes.get(corpus.name)

    def _set_for(self, vector: Array) -> VectorSet | None:
        """The callers' vectors that a given one is compared with. None for the embedder's."""
        embedding = self._space.embedding
        configured = self._space.embedder_name
        with self._space.read() as session:
            sets = vectors.sets(session.tx, ENTITIES.name)
        given = {each.model for each in sets if each.probe is None}
        model = self._model or (CALLERS_OWN if CALLERS_OWN in given else None)
        if model is None and len(given) > 1:
            raise InvalidInputError(
                f"Entities have vectors from {', '.join(sorted(given))}. Name one in "
                "`embedding_model`."
            )
        model = model or next(iter(given), configured)
        found = next((each for each in sets if each.model == model), None)
        uses_embedder = model is not None and model == configured and model not in given
        if not found and not uses_embedder:
            raise InvalidInputError(
                f"No entity has a vector from {model or 'any model'}. Give entities an `embedding` "
                "with add_entities, or search by `query`."
            )
        width = found.width if found and not uses_embedder else embedding.width
        if len(vector) != width:
            raise InvalidInputError(
                f"`query_embedding` has {len(vector)} dimensions, but the entities' vectors (model "
                f"{model!r}) have {width}. Embed the query with that model, or give `query`."
            )
        return None if uses_embedder else found


def _weighted_words(text: str) -> list[str]:
    """A first line, which for an entity holds its names, counts for more than what follows."""
    heading, _, rest = text.partition("\n")
    return words(heading) * _WEIGHT_OF_HEADING + (words(rest) if rest else [])


@cache
def _words_of(corpus: Corpus) -> TermIndex:
    def terms_of(tx: Transaction, items: list[int]) -> dict[int, list[str]]:
        return {item: _weighted_words(text) for item, text in corpus.texts(tx, items).items()}

    return TermIndex(f"words_of_{corpus.name}", corpus, terms_of)
