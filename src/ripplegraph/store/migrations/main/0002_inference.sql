ALTER TABLE spaces ADD COLUMN merges INTEGER NOT NULL DEFAULT 0;

ALTER TABLE spaces ADD COLUMN premises INTEGER NOT NULL DEFAULT 0;

-- The entity that this one now stands for, or -1 if it stands for nothing any more.
ALTER TABLE entities ADD COLUMN merged_into INTEGER;

-- Of one that others are merged into: its own fields, while its columns hold those of them all.
ALTER TABLE entities ADD COLUMN absorbed {text};

CREATE INDEX entities_merged ON entities (space, merged_into, num) WHERE merged_into IS NOT NULL;

-- The merges in force. Those of one call share a `num`.
CREATE TABLE merges (
    space {space} NOT NULL,
    merged INTEGER NOT NULL,
    keep INTEGER NOT NULL,
    num INTEGER NOT NULL,
    PRIMARY KEY (space, merged)
) {clustered};

-- The statements that a transitive one rests on. Their order is in its properties.
CREATE TABLE premises (
    space {space} NOT NULL,
    premise INTEGER NOT NULL,
    derived INTEGER NOT NULL,
    PRIMARY KEY (space, premise, derived)
) {clustered};

-- The names of the entities that a memory is about, as JSON. `memory_links` says which they are.
ALTER TABLE memories ADD COLUMN about {text};
