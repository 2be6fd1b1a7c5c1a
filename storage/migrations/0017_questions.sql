-- Questions that members chose to send to the owners. `reading` is JSON.
CREATE TABLE questions (
    id INTEGER PRIMARY KEY,
    voter INTEGER NOT NULL,
    at INTEGER NOT NULL,
    text TEXT NOT NULL,
    reading TEXT NOT NULL,
    UNIQUE (voter, text)
);
