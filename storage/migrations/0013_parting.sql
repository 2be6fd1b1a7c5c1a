-- The model that this one was merged with. `merged_into` is the end of that chain.
ALTER TABLE models ADD COLUMN successor INTEGER REFERENCES models (number);
-- Whether only an alias holds the two together.
ALTER TABLE models ADD COLUMN by_alias INTEGER NOT NULL DEFAULT 0;
-- Whether a merge or a parting has changed its votes since verdicts were last announced.
ALTER TABLE models ADD COLUMN regrouped INTEGER NOT NULL DEFAULT 0;
UPDATE models SET successor = merged_into;
CREATE INDEX models_by_survivor ON models (merged_into) WHERE merged_into IS NOT NULL;

-- See `storage/merged_votes.py`. `cast_for` is the merged model that the row came from.
ALTER TABLE vote_days ADD COLUMN cast_for INTEGER;
-- Set if the row is the person's vote, and a merge lets a later one stand for it. It holds that
-- vote's `replaced_day` and `replaced_choice` as a JSON list.
ALTER TABLE vote_days ADD COLUMN displaced TEXT;

CREATE TRIGGER merged_day_expired AFTER DELETE ON vote_days
WHEN OLD.cast_for IS NOT NULL AND OLD.choice IS NOT NULL BEGIN
    INSERT INTO daily_votes
    VALUES (OLD.cast_for, OLD.day, OLD.community, OLD.choice = 100, OLD.choice = 50, OLD.choice = 0)
    ON CONFLICT DO UPDATE SET sharp = sharp + excluded.sharp, normal = normal + excluded.normal,
        nerfed = nerfed + excluded.nerfed;
END;

-- See `storage/believed_time.py`. Times are Unix seconds.
CREATE TABLE believed_time (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    believed REAL NOT NULL,
    highest REAL NOT NULL,
    claimed REAL NOT NULL,
    claimed_for REAL NOT NULL
);
