-- The communities whose opinion other chats hear. See `storage/established.py`.
CREATE TABLE established (community INTEGER PRIMARY KEY);
CREATE INDEX vote_days_by_community ON vote_days (community, day);

-- Those that may have become established, or stopped being so, since they were last judged.
CREATE TABLE unjudged (community INTEGER PRIMARY KEY);
INSERT INTO unjudged SELECT DISTINCT community FROM vote_days;

-- A vote counts against the voter's other communities, and can only help its own.
CREATE TRIGGER judge_after_vote AFTER INSERT ON vote_days BEGIN
    INSERT INTO unjudged SELECT community FROM vote_days WHERE voter = NEW.voter
        AND (community != NEW.community) = (community IN established)
    ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER judge_after_move AFTER UPDATE OF community ON vote_days
WHEN NEW.community != OLD.community BEGIN
    INSERT INTO unjudged VALUES (OLD.community), (NEW.community) ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER judge_after_deletion AFTER DELETE ON vote_days BEGIN
    INSERT INTO unjudged VALUES (OLD.community) ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER judge_after_expiry AFTER UPDATE OF live ON votes WHEN NEW.live != OLD.live BEGIN
    INSERT INTO unjudged VALUES (OLD.community) ON CONFLICT DO NOTHING;
END;

-- How many established communities have each tally on a model. Thousands share a few tallies,
-- so this fits in memory where `tallies` would not.
CREATE TABLE established_tallies (
    model INTEGER NOT NULL,
    sharp INTEGER NOT NULL,
    normal INTEGER NOT NULL,
    nerfed INTEGER NOT NULL,
    communities INTEGER NOT NULL,
    PRIMARY KEY (model, sharp, normal, nerfed)
) WITHOUT ROWID;

CREATE VIEW established_tally_change (model, sharp, normal, nerfed, step)
AS SELECT 0, 0, 0, 0, 0 WHERE 0;

CREATE TRIGGER apply_established_tally_change INSTEAD OF INSERT ON established_tally_change
WHEN NEW.sharp + NEW.normal + NEW.nerfed > 0 BEGIN
    INSERT INTO established_tallies VALUES (NEW.model, NEW.sharp, NEW.normal, NEW.nerfed, NEW.step)
    ON CONFLICT DO UPDATE SET communities = communities + excluded.communities;
    DELETE FROM established_tallies WHERE NEW.step < 0 AND communities = 0
        AND (model, sharp, normal, nerfed) = (NEW.model, NEW.sharp, NEW.normal, NEW.nerfed);
END;

-- A row of `tallies` is deleted only once it is all zeros, which needs no trigger here.
CREATE TRIGGER established_tally_begun AFTER INSERT ON tallies
WHEN NEW.community IN established BEGIN
    INSERT INTO established_tally_change VALUES (NEW.model, NEW.sharp, NEW.normal, NEW.nerfed, 1);
END;

CREATE TRIGGER established_tally_changed AFTER UPDATE ON tallies
WHEN NEW.community IN established BEGIN
    INSERT INTO established_tally_change VALUES (NEW.model, NEW.sharp, NEW.normal, NEW.nerfed, 1);
    INSERT INTO established_tally_change VALUES (OLD.model, OLD.sharp, OLD.normal, OLD.nerfed, -1);
END;

CREATE TRIGGER community_established AFTER INSERT ON established BEGIN
    INSERT INTO established_tally_change
    SELECT model, sharp, normal, nerfed, 1 FROM tallies WHERE community = NEW.community;
END;

CREATE TRIGGER community_lapsed AFTER DELETE ON established BEGIN
    INSERT INTO established_tally_change
    SELECT model, sharp, normal, nerfed, -1 FROM tallies WHERE community = OLD.community;
END;

-- A chat's own opinion of a model counts from five votes.
DROP INDEX tallies_by_size;
CREATE INDEX tallies_by_size ON tallies (sharp + normal + nerfed) WHERE sharp + normal + nerfed >= 5;
