-- Who may use a server. `spaces` is a JSON list, or NULL for all.
CREATE TABLE tokens (
    name {text} NOT NULL PRIMARY KEY,
    digest {text} NOT NULL UNIQUE,
    spaces {text},
    can_write INTEGER NOT NULL,
    created_at {big} NOT NULL,
    revoked_at {big}
);
