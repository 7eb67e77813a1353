-- How many of its statements are claims, and not ends, retractions or signposts.
ALTER TABLE spaces ADD COLUMN claims INTEGER NOT NULL DEFAULT 0;

UPDATE spaces SET claims = (SELECT count(*) FROM statements WHERE space = spaces.space AND kind = 0);
