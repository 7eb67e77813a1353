"""Giving texts their vectors: when a search needs them, outside any transaction, resumably."""

import logging
import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ripplegraph.model.arrays import Array
from ripplegraph.model.errors import BusyError, Error, ModelUnavailableError
from ripplegraph.models import Embedder, reads_words
from ripplegraph.store import vectors
from ripplegraph.store.corpora import Corpus, Cursor
from ripplegraph.store.transaction import Head, Transaction
from ripplegraph.store.vectors import VectorSet

if TYPE_CHECKING:
    from ripplegraph.space.handle import Space

_PROBE = "Ada Lovelace wrote the first program for an engine that was never built."
_SAME_MODEL_WITHIN = 0.14
"""A distance, since a probe may be all zeros. Between unit vectors it is a cosine of 0.99."""
_UNRELATED = (
    "The kettle in the office kitchen leaks.",
    "Which river is the longest in Africa?",
    "Rotate the signing keys before Friday.",
)
_BATCH = 256
_FEW = 5000
_WAITED_FOR_IN_A_SERVER = 256
_LOCK_PATIENCE_SECONDS = 2.0

_log = logging.getLogger(__name__)


class Backlog(NamedTuple):
    vector_set: VectorSet | None
    pending: int


class Embedding:
    """One space's dealings with its embedder."""

    def __init__(self, space: "Space", *, in_background: bool) -> None:
        self.failure: str | None = None
        """Why the background work last stopped."""
        self._space = space
        self._in_background = in_background
        self._worker: threading.Thread | None = None
        self._one_at_a_time = threading.Lock()
        self._starting = threading.Lock()
        self._is_closing = False
        self._backlogs: dict[Corpus, tuple[Head, Backlog]] = {}

    @property
    def embedder(self) -> Embedder:
        if self._space.embedder is None:
            raise ModelUnavailableError(
                "The `embedder` setting is `none`. Name a model there to search by meaning."
            )
        return self._space.embedder

    @property
    def width(self) -> int:
        return len(self._probe)

    @cached_property
    def unrelated_cosine(self) -> float:
        """What the model gives texts with nothing in common: about 0 for some, 0.7 for others."""
        rows = np.vstack((self._probe, self.embedder.embed(_UNRELATED)))
        return float((rows @ rows.T)[np.triu_indices(len(rows), 1)].mean().clip(0, 0.9))

    def backlog(self, tx: Transaction, corpus: Corpus, *, may_load: bool = True) -> Backlog:
        """A model is known by what it makes of a fixed text, so a change under one name shows."""
        if (known := self._backlogs.get(corpus)) and known[0] == tx.head:
            return known[1]
        own = [each for each in vectors.sets(tx, corpus.name) if each.model == self.embedder.name]
        if is_checked := may_load or "_probe" in vars(self):
            own = [each for each in own if self._is_same_model(each)]
        found = own[0] if own else None
        backlog = Backlog(found, corpus.count_after(tx, found.cursor if found else Cursor()))
        if is_checked:
            self._backlogs[corpus] = tx.head, backlog
        return backlog

    def catch_up(
        self,
        corpora: Sequence[Corpus],
        if_few: Sequence[Corpus] = (),
        meanwhile: Callable[[], None] = lambda: None,
        *,
        wait: bool = False,
    ) -> None:
        """Embed what is pending. A server leaves much of it to the background, unless told to wait.

        `meanwhile` runs in any case, and on another core if there is something to embed.
        """
        self._probe  # noqa: B018 - loads the model, which no transaction should wait for
        with self._space.read() as session:
            pending = {corpus: self.backlog(session.tx, corpus).pending for corpus in corpora}
            for corpus in if_few:
                if (count := self.backlog(session.tx, corpus).pending) <= _FEW:
                    pending[corpus] = count
        if not any(pending.values()):
            meanwhile()
        elif wait or not self._in_background or sum(pending.values()) <= _WAITED_FOR_IN_A_SERVER:
            from concurrent.futures import ThreadPoolExecutor

            with ThreadPoolExecutor(1, "ripplegraph-query") as pool:
                other = pool.submit(meanwhile)
                self._embed_all(pending)
                other.result()
        else:
            meanwhile()
            self._start_worker(pending)

    def _start_worker(self, pending: dict[Corpus, int]) -> None:
        with self._starting:
            if not self._is_closing and not (self._worker and self._worker.is_alive()):
                self._worker = threading.Thread(
                    target=self._work, args=(pending,), name="ripplegraph-embed"
                )
                self._worker.start()

    def close(self) -> None:
        with self._starting:
            self._is_closing = True
        if self._worker:
            self._worker.join()

    @cached_property
    def _probe(self) -> Array:
        probe: Array = self.embedder.embed([_PROBE])[0]
        return probe

    def _is_same_model(self, vector_set: VectorSet) -> bool:
        if vector_set.width != self.width:
            return False
        if not vector_set.probe:
            return True
        distance = np.linalg.norm(vectors.decoded(vector_set.probe) - self._probe)
        return bool(distance < _SAME_MODEL_WITHIN)

    def _work(self, pending: dict[Corpus, int]) -> None:
        try:
            self._embed_all(pending)
            self.failure = None
        except Error as error:
            self.failure = str(error)
            _log.warning("Embedding stopped, and goes on at the next search: %s", error)

    def _embed_all(self, pending: dict[Corpus, int]) -> None:
        try:
            for corpus, total in pending.items():
                if total:
                    self._embed_corpus(corpus, total)
        except BusyError:
            _log.info("A long write is under way; the search goes on with the vectors that it has.")

    def _embed_corpus(self, corpus: Corpus, total: int) -> None:
        """Up to where the corpus ends now, so that a busy writer cannot keep a search waiting."""
        with self._space.read() as session:
            goal = corpus.end(session.tx.head)
        done, stage = 0, f"Embedding {corpus.label}"
        while not self._is_closing:
            if total > _BATCH:
                # An item that was revised in several batches is counted in each.
                self._space.progress(stage, min(done, total - 1), total)
            with self._one_at_a_time:
                count = self._embed_batch(corpus, goal)
            if count is None:
                break
            done += count
        if total > _BATCH:
            self._space.progress(stage, total, total)

    def _embed_batch(self, corpus: Corpus, goal: Cursor) -> int | None:
        """How many items were dealt with, or None if the goal had been reached."""
        with self._space.read() as session:
            tx = session.tx
            known, end = self.backlog(tx, corpus).vector_set, corpus.end(tx.head)
            start = known.cursor if known else Cursor()
            if start == end or (start.rows >= goal.rows and start.revisions >= goal.revisions):
                return None
            items, cursor = corpus.next_items(tx, start, end, _BATCH)
            given = vectors.given_among(tx, known, items) if known else set()
            texts = corpus.texts(tx, [item for item in items if item not in given])
            epoch = tx.head.epoch
        rows, sketches = self._vectors_for(corpus, texts)

        with self._space.write(patience=_LOCK_PATIENCE_SECONDS) as session:
            tx = session.tx
            found = self.backlog(tx, corpus).vector_set
            if (found.cursor if found else Cursor()) != start or tx.head.epoch != epoch:
                return 0
            found = found or vectors.create_set(tx, corpus.name, self.embedder.name, self.width)
            wanted = corpus.existing(tx, items) - vectors.given_among(tx, found, items)
            made = {item: row for item, row in rows.items() if item in wanted}
            vectors.put(tx, found, made, is_given=False, sketches=sketches)
            vectors.advance(tx, found, self._probe, cursor)
        return len(items)

    def _vectors_for(
        self, corpus: Corpus, texts: dict[int, str]
    ) -> tuple[dict[int, Array], dict[int, bytes]]:
        if not (texts := {item: text for item, text in texts.items() if text}):
            return {}, {}
        if corpus.is_sketched and reads_words(embedder := self.embedder):
            rows, sketches = embedder.embed_and_sketch(list(texts.values()))
            return dict(zip(texts, rows, strict=True)), dict(zip(texts, sketches, strict=True))
        return dict(zip(texts, self.embedder.embed(list(texts.values())), strict=True)), {}
