PRAGMA page_size = 8192;
PRAGMA user_version = 5;
BEGIN TRANSACTION;
CREATE TABLE contexts (
    space INTEGER NOT NULL,
    num INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (space, num)
) WITHOUT ROWID;
INSERT INTO "contexts" VALUES(1,0,'user');
INSERT INTO "contexts" VALUES(2,3,'inferred');
INSERT INTO "contexts" VALUES(2,2,'kiln');
INSERT INTO "contexts" VALUES(2,5,'log');
INSERT INTO "contexts" VALUES(2,1,'tags');
INSERT INTO "contexts" VALUES(2,0,'user');
CREATE TABLE definitions (
    space INTEGER NOT NULL,
    num INTEGER NOT NULL,
    name TEXT NOT NULL,
    parent TEXT,
    inverse TEXT,
    is_exclusive INTEGER NOT NULL,
    is_transitive INTEGER NOT NULL,
    is_symmetric INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (space, num)
) WITHOUT ROWID;
INSERT INTO "definitions" VALUES(2,0,'owns',NULL,'owned_by',0,0,0,1799527466424851);
CREATE TABLE descriptions (
    space INTEGER NOT NULL,
    entity INTEGER NOT NULL,
    context INTEGER NOT NULL,
    literals TEXT NOT NULL,
    PRIMARY KEY (space, entity, context)
) WITHOUT ROWID;
INSERT INTO "descriptions" VALUES(2,11,2,'[["http://x.example/degrees","1200","http://www.w3.org/2001/XMLSchema#integer"]]');
CREATE TABLE entities (
    space INTEGER NOT NULL,
    num INTEGER NOT NULL,
    id TEXT NOT NULL,
    name TEXT,
    type TEXT,
    summary TEXT,
    aliases TEXT,
    properties TEXT,
    former_id TEXT, merged_into INTEGER, absorbed TEXT,
    PRIMARY KEY (space, num)
) WITHOUT ROWID;
INSERT INTO "entities" VALUES(1,0,'auto:ada','Ada',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "entities" VALUES(1,1,'auto:noor','Noor',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "entities" VALUES(2,0,'person_1','Ada','Person',NULL,'["Adèle", "A. Byron"]','{"age": 36}',NULL,NULL,'{"members": [13], "spellings": ["a. byron"], "own": {"type": "Person", "summary": null, "aliases": "[\"Adèle\"]", "properties": "{\"age\": 36}"}}');
INSERT INTO "entities" VALUES(2,1,'auto:leeds','Leeds',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "entities" VALUES(2,2,'auto:porto','Porto',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "entities" VALUES(2,3,'auto:mill','Mill',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "entities" VALUES(2,4,'auto:cy','Cy',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "entities" VALUES(2,5,'tag:ops','ops','Tag',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "entities" VALUES(2,6,'tag:queue','Queue','Tag',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "entities" VALUES(2,7,'auto:app','App',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "entities" VALUES(2,8,'auto:queue','Queue',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "entities" VALUES(2,9,'auto:disk','Disk',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "entities" VALUES(2,10,'tag:~X10',NULL,NULL,NULL,NULL,NULL,NULL,-1,NULL);
INSERT INTO "entities" VALUES(2,11,'http://x.example/kiln',NULL,NULL,NULL,NULL,'{"http://x.example/degrees":1200}',NULL,NULL,NULL);
INSERT INTO "entities" VALUES(2,12,'http://x.example/oak',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "entities" VALUES(2,13,'auto:a._byron','A. Byron',NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "entities" VALUES(2,14,'auto:bo','Bo',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "entities" VALUES(2,15,'tag:~X15',NULL,NULL,NULL,NULL,NULL,NULL,-1,NULL);
INSERT INTO "entities" VALUES(2,16,'auto:oslo','Oslo',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE memories (
    space INTEGER NOT NULL,
    num INTEGER NOT NULL,
    id TEXT NOT NULL,
    title TEXT,
    author TEXT,
    thread TEXT,
    occurred_at INTEGER,
    -- occurred_at, or else created_at.
    happened_at INTEGER NOT NULL,
    importance DOUBLE PRECISION NOT NULL,
    context TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    first_passage INTEGER NOT NULL,
    last_passage INTEGER NOT NULL,
    -- NULL until the memory is given tags, by its writer or automatically.
    tags TEXT,
    tags_are_automatic INTEGER NOT NULL,
    metadata TEXT,
    content TEXT NOT NULL, about TEXT, import_digest INTEGER,
    PRIMARY KEY (space, num)
);
INSERT INTO "memories" VALUES(2,0,'note',NULL,NULL,'standup',NULL,1799527466876233,0.5,'user',1799527466876233,0,0,'["ops", "Queue"]',0,NULL,'Ada says the app depends on the queue.',NULL,NULL);
INSERT INTO "memories" VALUES(2,2,'tea',NULL,NULL,NULL,NULL,1799527469726902,0.5,'user',1799527469726902,2,2,NULL,0,NULL,'Prefers tea.','["Ada"]',NULL);
CREATE TABLE memory_links (
    space INTEGER NOT NULL,
    entity INTEGER NOT NULL,
    happened_at INTEGER NOT NULL,
    memory INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    PRIMARY KEY (space, entity, happened_at, memory)
) WITHOUT ROWID;
INSERT INTO "memory_links" VALUES(2,7,1799527466876233,0,0);
INSERT INTO "memory_links" VALUES(2,8,1799527466876233,0,0);
INSERT INTO "memory_links" VALUES(2,9,1799527466876233,0,0);
INSERT INTO "memory_links" VALUES(2,5,1799527466876233,0,2);
INSERT INTO "memory_links" VALUES(2,6,1799527466876233,0,2);
INSERT INTO "memory_links" VALUES(2,0,1799527469726902,2,1);
CREATE TABLE merges (
    space INTEGER NOT NULL,
    merged INTEGER NOT NULL,
    keep INTEGER NOT NULL,
    num INTEGER NOT NULL,
    PRIMARY KEY (space, merged)
) WITHOUT ROWID;
INSERT INTO "merges" VALUES(2,13,0,0);
CREATE TABLE passage_revisions (
    space INTEGER NOT NULL,
    num INTEGER NOT NULL,
    item INTEGER NOT NULL,
    PRIMARY KEY (space, num)
) WITHOUT ROWID;
CREATE TABLE passages (
    space INTEGER NOT NULL,
    num INTEGER NOT NULL,
    memory INTEGER NOT NULL,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    PRIMARY KEY (space, num)
) WITHOUT ROWID;
INSERT INTO "passages" VALUES(2,0,0,0,38);
INSERT INTO "passages" VALUES(2,2,2,0,12);
CREATE TABLE prefixes (
    space INTEGER NOT NULL,
    prefix TEXT NOT NULL,
    iri TEXT NOT NULL,
    PRIMARY KEY (space, prefix, iri)
) WITHOUT ROWID;
INSERT INTO "prefixes" VALUES(2,'x','http://x.example/');
CREATE TABLE premises (
    space INTEGER NOT NULL,
    premise INTEGER NOT NULL,
    derived INTEGER NOT NULL,
    PRIMARY KEY (space, premise, derived)
) WITHOUT ROWID;
INSERT INTO "premises" VALUES(2,7,13);
INSERT INTO "premises" VALUES(2,8,13);
CREATE TABLE relations (
    space INTEGER NOT NULL,
    num INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (space, num)
) WITHOUT ROWID;
INSERT INTO "relations" VALUES(1,0,'knows');
INSERT INTO "relations" VALUES(2,0,'lives_in');
INSERT INTO "relations" VALUES(2,1,'owns');
INSERT INTO "relations" VALUES(2,2,'knows');
INSERT INTO "relations" VALUES(2,3,'co_occurs_with');
INSERT INTO "relations" VALUES(2,4,'depends_on');
INSERT INTO "relations" VALUES(2,5,'http://x.example/burns');
INSERT INTO "relations" VALUES(2,6,'');
INSERT INTO "relations" VALUES(2,7,'visits');
CREATE TABLE revisions (
    space INTEGER NOT NULL,
    num INTEGER NOT NULL,
    item INTEGER NOT NULL,
    PRIMARY KEY (space, num)
) WITHOUT ROWID;
CREATE TABLE spaces (
    space INTEGER NOT NULL PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    version INTEGER NOT NULL,
    token TEXT NOT NULL,
    written_at INTEGER NOT NULL,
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
, merges INTEGER NOT NULL DEFAULT 0, premises INTEGER NOT NULL DEFAULT 0, epoch INTEGER NOT NULL DEFAULT 0, claims INTEGER NOT NULL DEFAULT 0);
INSERT INTO "spaces" VALUES(1,'other',1,'92cc42cf2b496e17',1799527465563343,2,1,1,0,1,0,0,0,0,0,0,0,0,1799527465563343,1);
INSERT INTO "spaces" VALUES(2,'default',18,'07f5ac8deb9a5f89',1799527470913098,17,17,8,1,6,4,3,1,4,4,2,1,2,1799527470913098,11);
CREATE TABLE spellings (
    space INTEGER NOT NULL,
    spelling TEXT NOT NULL,
    entity INTEGER NOT NULL,
    PRIMARY KEY (space, spelling, entity)
) WITHOUT ROWID;
INSERT INTO "spellings" VALUES(1,'ada',0);
INSERT INTO "spellings" VALUES(1,'noor',1);
INSERT INTO "spellings" VALUES(2,'a. byron',0);
INSERT INTO "spellings" VALUES(2,'ada',0);
INSERT INTO "spellings" VALUES(2,'adèle',0);
INSERT INTO "spellings" VALUES(2,'app',7);
INSERT INTO "spellings" VALUES(2,'bo',14);
INSERT INTO "spellings" VALUES(2,'cy',4);
INSERT INTO "spellings" VALUES(2,'disk',9);
INSERT INTO "spellings" VALUES(2,'http://x.example/kiln',11);
INSERT INTO "spellings" VALUES(2,'http://x.example/oak',12);
INSERT INTO "spellings" VALUES(2,'kiln',11);
INSERT INTO "spellings" VALUES(2,'leeds',1);
INSERT INTO "spellings" VALUES(2,'mill',3);
INSERT INTO "spellings" VALUES(2,'oak',12);
INSERT INTO "spellings" VALUES(2,'oslo',16);
INSERT INTO "spellings" VALUES(2,'person 1',0);
INSERT INTO "spellings" VALUES(2,'porto',2);
INSERT INTO "spellings" VALUES(2,'queue',8);
INSERT INTO "spellings" VALUES(2,'tag:ops',5);
INSERT INTO "spellings" VALUES(2,'tag:queue',6);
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
    valid_at INTEGER,
    invalid_at INTEGER,
    about INTEGER,
    digest INTEGER,
    created_at INTEGER NOT NULL,
    text TEXT,
    properties TEXT,
    memory INTEGER,
    PRIMARY KEY (space, num)
) WITHOUT ROWID;
INSERT INTO "statements" VALUES(1,0,0,0,0,1,0,0,1.0,NULL,NULL,NULL,NULL,1799527465563343,NULL,NULL,NULL);
INSERT INTO "statements" VALUES(2,0,0,0,0,1,0,0,1.0,978307200000000,NULL,NULL,NULL,1799527466448209,NULL,NULL,NULL);
INSERT INTO "statements" VALUES(2,1,0,0,0,2,0,0,0.75,1262304000000000,NULL,NULL,NULL,1799527466502106,NULL,NULL,NULL);
INSERT INTO "statements" VALUES(2,2,0,0,1,3,0,0,1.0,1009843200000000,NULL,NULL,NULL,1799527466570850,NULL,NULL,NULL);
INSERT INTO "statements" VALUES(2,3,0,0,2,4,0,0,1.0,NULL,NULL,NULL,NULL,1799527466570850,NULL,NULL,NULL);
INSERT INTO "statements" VALUES(2,4,1,0,1,3,0,0,1.0,NULL,1104537600000000,2,NULL,1799527466635163,NULL,NULL,NULL);
INSERT INTO "statements" VALUES(2,5,3,0,2,4,0,0,1.0,NULL,NULL,3,NULL,1799527466666658,NULL,NULL,NULL);
INSERT INTO "statements" VALUES(2,6,0,5,3,6,1,0,1.0,NULL,NULL,NULL,NULL,1799527466876233,NULL,NULL,NULL);
INSERT INTO "statements" VALUES(2,7,0,7,4,8,0,0,1.0,NULL,NULL,NULL,-4002011691136698850,1799527466876233,NULL,NULL,0);
INSERT INTO "statements" VALUES(2,8,0,8,4,9,0,0,1.0,NULL,NULL,NULL,-4002011691136698850,1799527466876233,NULL,NULL,0);
INSERT INTO "statements" VALUES(2,11,0,11,5,12,2,1,1.0,NULL,NULL,NULL,NULL,1799527469176678,NULL,NULL,NULL);
INSERT INTO "statements" VALUES(2,12,0,13,2,14,0,0,1.0,NULL,NULL,NULL,NULL,1799527469243257,NULL,NULL,NULL);
INSERT INTO "statements" VALUES(2,13,0,7,4,9,3,4,1.0,NULL,NULL,NULL,5999735733596395942,1799527469625432,NULL,'{"premises": ["fact:7", "fact:8"]}',NULL);
INSERT INTO "statements" VALUES(2,15,4,-1,0,-1,0,0,1.0,NULL,NULL,16,NULL,1799527469850178,NULL,NULL,NULL);
INSERT INTO "statements" VALUES(2,16,0,0,7,16,5,0,1.0,NULL,NULL,NULL,NULL,1799527469850178,NULL,NULL,NULL);
CREATE TABLE tag_pairs (
    space INTEGER NOT NULL,
    pair INTEGER NOT NULL,
    memories INTEGER NOT NULL,
    statement INTEGER,
    PRIMARY KEY (space, pair)
) WITHOUT ROWID;
INSERT INTO "tag_pairs" VALUES(2,21474836485,1,NULL);
INSERT INTO "tag_pairs" VALUES(2,21474836486,1,6);
INSERT INTO "tag_pairs" VALUES(2,25769803782,1,NULL);
CREATE TABLE tokens (
    name TEXT NOT NULL PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    spaces TEXT,
    can_write INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    revoked_at INTEGER
);
INSERT INTO "tokens" VALUES('reader','fedc61de3eaf8c2d5a5ec0697aa866485a60b3574e2bda671749e9e646516f82','["other"]',0,1799527471176842,NULL);
INSERT INTO "tokens" VALUES('former','8b3cda9df9556a82b2bf085dfd4ff45d4f2c0fa2747d9291886de7dea3278417','["other"]',0,1799527471202137,1799527471205815);
CREATE TABLE vector_sets (
    space INTEGER NOT NULL,
    num INTEGER NOT NULL,
    corpus TEXT NOT NULL,
    model TEXT NOT NULL,
    width INTEGER NOT NULL,
    -- The model's vector for a fixed text. NULL while callers have given all of the vectors.
    probe BLOB,
    rows_done INTEGER NOT NULL,
    revisions_done INTEGER NOT NULL,
    PRIMARY KEY (space, num)
);
INSERT INTO "vector_sets" VALUES(2,0,'entities','own',3,NULL,0,0);
CREATE TABLE vectors (
    space INTEGER NOT NULL,
    num INTEGER NOT NULL,
    vector_set INTEGER NOT NULL,
    item INTEGER NOT NULL,
    is_given INTEGER NOT NULL,
    vector BLOB NOT NULL,
    -- For a passage: the signs of its word pieces' vectors, one bit a dimension.
    sketch BLOB,
    PRIMARY KEY (space, num)
);
INSERT INTO "vectors" VALUES(2,0,0,0,1,X'0000803F0000000000000000',NULL);
CREATE TABLE versions (
    space INTEGER NOT NULL,
    version INTEGER NOT NULL,
    token TEXT NOT NULL,
    PRIMARY KEY (space, version)
) WITHOUT ROWID;
INSERT INTO "versions" VALUES(1,1,'92cc42cf2b496e17');
INSERT INTO "versions" VALUES(2,18,'07f5ac8deb9a5f89');
CREATE UNIQUE INDEX entities_by_id ON entities (space, id);
CREATE UNIQUE INDEX contexts_by_name ON contexts (space, name);
CREATE INDEX statements_by_memory ON statements (space, memory) WHERE memory IS NOT NULL;
CREATE INDEX statements_with_text ON statements (space, num) WHERE text IS NOT NULL;
CREATE INDEX statements_by_subject ON statements (space, about) WHERE about IS NOT NULL;
CREATE UNIQUE INDEX memories_by_id ON memories (space, id);
CREATE INDEX memories_by_time ON memories (space, happened_at, num);
CREATE INDEX memories_by_thread ON memories (space, thread, happened_at, num, first_passage, last_passage)
WHERE thread IS NOT NULL;
CREATE INDEX memories_untagged ON memories (space, num) WHERE tags IS NULL;
CREATE INDEX memory_links_by_memory ON memory_links (space, memory, kind);
CREATE UNIQUE INDEX vectors_by_item ON vectors (space, vector_set, item);
CREATE INDEX entities_merged ON entities (space, merged_into, num) WHERE merged_into IS NOT NULL;
CREATE INDEX tags_by_weight ON tag_pairs (space, memories, pair) WHERE pair % 4294967297 = 0;
COMMIT;
