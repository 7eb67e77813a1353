-- How many of its statements are claims, and not ends, retractions or signposts.
ALTER TABLE spaces ADD COLUMN claims INTEGER NOT NULL DEFAULT 0;

UPDATE spaces SET claims = (SELECT count(*) FROM statements WHERE space = spaces.space AND kind = 0);

-- Each tag paired with itself.
CREATE INDEX tags_by_weight ON tag_pairs (space, memories, pair) WHERE pair % 4294967297 = 0;
