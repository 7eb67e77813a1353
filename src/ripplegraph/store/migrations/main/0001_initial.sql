-- Times are microseconds since 1970 in UTC. `num` counts from 0 within a space.
-- {big}, {text}, {bytes} and {clustered} are filled in by the database's adapter.

CREATE TABLE spaces (
    space INTEGER NOT NULL PRIMARY KEY,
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
    vectors INTEGER NOT NULL
);

CREATE TABLE versions (
    space INTEGER NOT NULL,
    version {big} NOT NULL,
    token {text} NOT NULL,
    PRIMARY KEY (space, version)
) {clustered};

CREATE TABLE entities (
    space INTEGER NOT NULL,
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
    space INTEGER NOT NULL,
    spelling {text} NOT NULL,
    entity INTEGER NOT NULL,
    PRIMARY KEY (space, spelling, entity)
) {clustered};

CREATE TABLE prefixes (
    space INTEGER NOT NULL,
    prefix {text} NOT NULL,
    iri {text} NOT NULL,
    PRIMARY KEY (space, prefix, iri)
) {clustered};

CREATE TABLE contexts (
    space INTEGER NOT NULL,
    num INTEGER NOT NULL,
    name {text} NOT NULL,
    PRIMARY KEY (space, num)
) {clustered};

CREATE UNIQUE INDEX contexts_by_name ON contexts (space, name);

CREATE TABLE relations (
    space INTEGER NOT NULL,
    num INTEGER NOT NULL,
    name {text} NOT NULL,
    PRIMARY KEY (space, num)
) {clustered};

CREATE TABLE definitions (
    space INTEGER NOT NULL,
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
    space INTEGER NOT NULL,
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
    space INTEGER NOT NULL,
    num INTEGER NOT NULL,
    id {text} NOT NULL,
    title {text},
    author {text},
    thread {text},
    occurred_at {big},
    importance DOUBLE PRECISION NOT NULL,
    context {text} NOT NULL,
    created_at {big} NOT NULL,
    tags {text},
    metadata {text},
    content {text} NOT NULL,
    PRIMARY KEY (space, num)
);

CREATE UNIQUE INDEX memories_by_id ON memories (space, id);

-- The entities that a memory is about, or that its facts name. `happened_at` orders them.
CREATE TABLE memory_links (
    space INTEGER NOT NULL,
    entity INTEGER NOT NULL,
    happened_at {big} NOT NULL,
    memory INTEGER NOT NULL,
    is_about INTEGER NOT NULL,
    PRIMARY KEY (space, entity, happened_at, memory)
) {clustered};

CREATE INDEX memory_links_by_memory ON memory_links (space, memory);

-- Entities change in place, so each change is logged for the indexes and the embedder.
CREATE TABLE revisions (
    space INTEGER NOT NULL,
    num INTEGER NOT NULL,
    entity INTEGER NOT NULL,
    PRIMARY KEY (space, num)
) {clustered};

-- The vectors that one model gives one corpus, and how far it has got.
CREATE TABLE vector_sets (
    space INTEGER NOT NULL,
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

-- Little-endian 32-bit floats. An item's new vector replaces its old one under a new num.
CREATE TABLE vectors (
    space INTEGER NOT NULL,
    num INTEGER NOT NULL,
    vector_set INTEGER NOT NULL,
    item INTEGER NOT NULL,
    is_given INTEGER NOT NULL,
    vector {bytes} NOT NULL,
    PRIMARY KEY (space, num)
);

CREATE UNIQUE INDEX vectors_by_item ON vectors (space, vector_set, item);
