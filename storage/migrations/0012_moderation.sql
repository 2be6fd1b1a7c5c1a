-- Whom the owners banned from voting anywhere.
CREATE TABLE banned_voters (voter INTEGER PRIMARY KEY);

-- By key, which `communities` loses when a chat removes the bot. The number names it to owners.
CREATE TABLE banned_communities (
    key TEXT PRIMARY KEY,
    community INTEGER NOT NULL
) WITHOUT ROWID;

-- Many people cast their first vote in a chat at once. It lasts until none came for `pause` seconds.
CREATE TABLE bursts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    community INTEGER NOT NULL REFERENCES communities (number) ON DELETE CASCADE,
    first_at INTEGER NOT NULL,
    last_at INTEGER NOT NULL,
    pause INTEGER NOT NULL,
    -- Where the notice is to go. Null once it is out.
    channel TEXT,
    topic TEXT
);

-- The burst that its voter came with. Kept here, so that it goes when the vote does.
ALTER TABLE vote_days ADD COLUMN burst INTEGER;
CREATE INDEX vote_days_by_burst ON vote_days (burst) WHERE burst IS NOT NULL;
