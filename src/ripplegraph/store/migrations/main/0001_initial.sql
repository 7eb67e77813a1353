-- Times are microseconds since 1970 in UTC. `num` counts from 0 within a space.
-- {space}, {big}, {text}, {bytes} and {clustered} are filled in by the database's adapter.

CREATE TABLE spaces (
    space {space} NOT NULL PRIMARY KEY,
    name {text} NOT NULL UNIQUE,
    version {big} NOT NULL,
    token {text} NOT NULL,
    written_at {big} NOT NULL,
    -- The next free num of each table.
    entities INTEGER NOT NULL,
    statements INTEGER NOT NULL,
    relations INTEGER NOT NULL,
    definitions INTEGER NOT NULL,
    contexts INTEGER NOT NULL,
    memories INTEGER NOT NULL,
    revisions INTEGER NOT NULL,
    vectors INTEGER NOT NULL,
    passages INTEGER NOT NULL,
    passage_revisions INTEGER NOT NULL,
    deleted_memories INTEGER NOT NULL
);

CREATE TABLE versions (
    space {space} NOT NULL,
    version {big} NOT NULL,
    token {text} NOT NULL,
    PRIMARY KEY (space, version)
) {clustered};

CREATE TABLE entities (
    space {space} NOT NULL,
    num INTEGER NOT NULL,
    id {text} NOT NULL,
    name {text},
    type {text},
    summary {text},
    aliases {text},
    properties {text},
    former_id {text},
    PRIMARY KEY (space, num)
) {clustered};

CREATE UNIQUE INDEX entities_by_id ON entities (space, id);

-- Every folded spelling under which an entity can be found.
CREATE TABLE spellings (
    space {space} NOT NULL,
    spelling {text} NOT NULL,
    entity INTEGER NOT NULL,
    PRIMARY KEY (space, spelling, entity)
) {clustered};

CREATE TABLE prefixes (
    space {space} NOT NULL,
    prefix {text} NOT NULL,
    iri {text} NOT NULL,
    PRIMARY KEY (space, prefix, iri)
) {clustered};

CREATE TABLE contexts (
    space {space} NOT NULL,
    num INTEGER NOT NULL,
    name {text} NOT NULL,
    PRIMARY KEY (space, num)
) {clustered};

CREATE UNIQUE INDEX contexts_by_name ON contexts (space, name);

CREATE TABLE relations (
    space {space} NOT NULL,
    num INTEGER NOT NULL,
    name {text} NOT NULL,
    PRIMARY KEY (space, num)
) {clustered};

CREATE TABLE definitions (
    space {space} NOT NULL,
    num INTEGER NOT NULL,
    name {text} NOT NULL,
    parent {text},
    inverse {text},
    is_exclusive INTEGER NOT NULL,
    is_transitive INTEGER NOT NULL,
    is_symmetric INTEGER NOT NULL,
    created_at {big} NOT NULL,
    PRIMARY KEY (space, num)
) {clustered};

-- Append-only. It needs no index by entity: the adjacency index is that.
CREATE TABLE statements (
    space {space} NOT NULL,
    num INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    source INTEGER NOT NULL,
    relation INTEGER NOT NULL,
    target INTEGER NOT NULL,
    context INTEGER NOT NULL,
    method INTEGER NOT NULL,
    confidence DOUBLE PRECISION NOT NULL,
    valid_at {big},
    invalid_at {big},
    about INTEGER,
    digest {big},
    created_at {big} NOT NULL,
    text {text},
    properties {text},
    memory INTEGER,
    PRIMARY KEY (space, num)
) {clustered};

CREATE INDEX statements_by_memory ON statements (space, memory) WHERE memory IS NOT NULL;

CREATE INDEX statements_with_text ON statements (space, num) WHERE text IS NOT NULL;

CREATE INDEX statements_by_subject ON statements (space, about) WHERE about IS NOT NULL;

CREATE TABLE memories (
    space {space} NOT NULL,
    num INTEGER NOT NULL,
    id {text} NOT NULL,
    title {text},
    author {text},
    thread {text},
    occurred_at {big},
    -- occurred_at, or else created_at.
    happened_at {big} NOT NULL,
    importance DOUBLE PRECISION NOT NULL,
    context {text} NOT NULL,
    created_at {big} NOT NULL,
    first_passage INTEGER NOT NULL,
    last_passage INTEGER NOT NULL,
    -- NULL until the memory is given tags, by its writer or automatically.
    tags {text},
    tags_are_automatic INTEGER NOT NULL,
    metadata {text},
    content {text} NOT NULL,
    PRIMARY KEY (space, num)
);

CREATE UNIQUE INDEX memories_by_id ON memories (space, id);

CREATE INDEX memories_by_time ON memories (space, happened_at, num);

CREATE INDEX memories_by_thread ON memories (space, thread, happened_at, num, first_passage, last_passage)
WHERE thread IS NOT NULL;

CREATE INDEX memories_untagged ON memories (space, num) WHERE tags IS NULL;

-- The stretches of a memory's content, in characters, that are indexed and embedded.
-- A passage's text never changes: new content gets new passages.
CREATE TABLE passages (
    space {space} NOT NULL,
    num INTEGER NOT NULL,
    memory INTEGER NOT NULL,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    PRIMARY KEY (space, num)
) {clustered};

-- Passages that were deleted, or whose memory, links or neighbours changed.
CREATE TABLE passage_revisions (
    space {space} NOT NULL,
    num INTEGER NOT NULL,
    item INTEGER NOT NULL,
    PRIMARY KEY (space, num)
) {clustered};

-- A memory's tags, and the entities that it is about or that its facts name.
CREATE TABLE memory_links (
    space {space} NOT NULL,
    entity INTEGER NOT NULL,
    happened_at {big} NOT NULL,
    memory INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    PRIMARY KEY (space, entity, happened_at, memory)
) {clustered};

CREATE INDEX memory_links_by_memory ON memory_links (space, memory, kind);

-- How many memories carry two tags, and the statement that stands for that. `pair` has the lower
-- entity num in its high half. A tag paired with itself has its own count.
CREATE TABLE tag_pairs (
    space {space} NOT NULL,
    pair {big} NOT NULL,
    memories INTEGER NOT NULL,
    statement INTEGER,
    PRIMARY KEY (space, pair)
) {clustered};

-- Entities change in place, so each change is logged for the indexes and the embedder.
CREATE TABLE revisions (
    space {space} NOT NULL,
    num INTEGER NOT NULL,
    item INTEGER NOT NULL,
    PRIMARY KEY (space, num)
) {clustered};

-- The vectors that one model gives one corpus, and how far it has got.
CREATE TABLE vector_sets (
    space {space} NOT NULL,
    num INTEGER NOT NULL,
    corpus {text} NOT NULL,
    model {text} NOT NULL,
    width INTEGER NOT NULL,
    -- The model's vector for a fixed text. NULL while callers have given all of the vectors.
    probe {bytes},
    rows_done INTEGER NOT NULL,
    revisions_done INTEGER NOT NULL,
    PRIMARY KEY (space, num)
);

-- Little-endian 32-bit floats. An item's new vector replaces its old one under a new num,
-- and an empty one says that the item is gone.
CREATE TABLE vectors (
    space {space} NOT NULL,
    num INTEGER NOT NULL,
    vector_set INTEGER NOT NULL,
    item INTEGER NOT NULL,
    is_given INTEGER NOT NULL,
    vector {bytes} NOT NULL,
    -- For a passage: the signs of its word pieces' vectors, one bit a dimension.
    sketch {bytes},
    PRIMARY KEY (space, num)
);

CREATE UNIQUE INDEX vectors_by_item ON vectors (space, vector_set, item);
