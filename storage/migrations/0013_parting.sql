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
-- Set if the row was the person's vote until a merge let another stand for it. It is a JSON list:
-- `replaced_day`, `replaced_choice`, and the time of a vote that replaced it while merged.
ALTER TABLE vote_days ADD COLUMN displaced TEXT;

CREATE TRIGGER merged_vote_replaced AFTER UPDATE OF cast_at ON votes BEGIN
    UPDATE vote_days SET displaced = json_array(OLD.replaced_day, OLD.replaced_choice, NEW.cast_at)
    WHERE (voter, model, day) = (OLD.voter, OLD.model, OLD.cast_at / 86400)
        AND cast_at = OLD.cast_at AND cast_for IS NOT NULL;
END;

CREATE TRIGGER merged_day_replaced AFTER UPDATE OF cast_at ON vote_days
WHEN OLD.cast_for IS NOT NULL BEGIN
    INSERT INTO vote_days (voter, model, day, community, choice, cast_at, reason, displaced)
    VALUES (OLD.voter, -OLD.cast_for, OLD.day, OLD.community, OLD.choice, OLD.cast_at, OLD.reason,
        OLD.displaced);
    UPDATE vote_days SET cast_for = NULL, displaced = NULL
    WHERE (voter, model, day) = (OLD.voter, OLD.model, OLD.day);
END;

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
