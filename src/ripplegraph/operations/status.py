"""What a space holds, and where."""

from ripplegraph.model.arguments import Arguments
from ripplegraph.model.shapes import Shape
from ripplegraph.operations.registry import operation
from ripplegraph.space.handle import Space
from ripplegraph.store import entities, memories, terms
from ripplegraph.store.corpora import ENTITIES, PASSAGES, WORDINGS

_CONTEXTS_LISTED = 50


class SystemStatus(Arguments):
    pass


class Status(Shape):
    space: str
    entities: int
    facts: int
    memories: int
    relations: int
    contexts: list[str]
    contexts_total: int
    models: dict[str, str | None]
    pending_embeddings: dict[str, int]
    version: int
    workspace: str
    database: str


@operation("read")
def system_status(space: Space, arguments: SystemStatus) -> Status:
    """Count what the space holds, and say where it is stored.

    `facts` counts those that have ended too, but not the retracted. `pending_embeddings` are
    made when a search first needs them.
    """
    with space.read() as session:
        head = session.tx.head
        return Status(
            space=space.name,
            entities=entities.count(session.tx),
            facts=session.adjacency.fact_count,
            memories=memories.count(session.tx),
            relations=sum(map(bool, session.adjacency.vocabulary.names)),
            contexts=sorted(terms.contexts_in_use(session.tx, _CONTEXTS_LISTED)),
            contexts_total=terms.count_contexts(session.tx),
            models={
                "embedder": space.embedder_name,
                "cross_encoder": space.cross_encoder.name,
            },
            pending_embeddings={
                corpus.name: space.embedding.backlog(session.tx, corpus, may_load=False).pending
                for corpus in (ENTITIES, PASSAGES, WORDINGS)
                if space.embedder
            },
            version=head.version,
            workspace=str(space.workspace.home),
            database=space.workspace.database.description,
        )
