-- When the space was made, or last had something forgotten. No index outlives it.
ALTER TABLE spaces ADD COLUMN epoch {big} NOT NULL DEFAULT 0;

-- A hash of the record that a memory was last imported from, so that edits survive a re-import.
ALTER TABLE memories ADD COLUMN import_digest {big};

-- What each context said of an entity, as JSON: [key, value, datatype, language] for each literal.
CREATE TABLE descriptions (
    space {space} NOT NULL,
    entity INTEGER NOT NULL,
    context INTEGER NOT NULL,
    literals {text} NOT NULL,
    PRIMARY KEY (space, entity, context)
) {clustered};
