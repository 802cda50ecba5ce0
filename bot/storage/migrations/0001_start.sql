-- Each rule set has its own sheet, so a row's `state` is the whole record as JSON.
-- The columns beside it are for finding rows.

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value NOT NULL
) WITHOUT ROWID;

CREATE TABLE parties (
    id         INTEGER PRIMARY KEY,  -- of the interaction that made it, so never used twice
    channel_id INTEGER NOT NULL UNIQUE,
    name       TEXT NOT NULL,
    ruleset    TEXT NOT NULL,
    undo_depth INTEGER NOT NULL,
    state      TEXT NOT NULL
);

CREATE TABLE characters (
    party_id INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    id       INTEGER NOT NULL,
    name     TEXT NOT NULL,
    state    TEXT NOT NULL,
    PRIMARY KEY (party_id, id)
) WITHOUT ROWID;

-- Append-only, except that /undo marks entries and /settings forget-me blanks a user's id.
CREATE TABLE log (
    id       INTEGER PRIMARY KEY,
    party_id INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    day      INTEGER NOT NULL,
    entry    TEXT NOT NULL
);
CREATE INDEX log_by_day ON log (party_id, day);

-- Every interaction that changed a party. The key stops one from being applied twice.
CREATE TABLE actions (
    id          INTEGER PRIMARY KEY,
    first_entry INTEGER NOT NULL,
    last_entry  INTEGER NOT NULL
);

-- The party and its characters as they were before each of the last 100 actions. The slots are a
-- ring, with the latest at `undo_depth % 100`: overwriting a row touches far fewer pages than
-- adding one and deleting another.
CREATE TABLE undo_steps (
    party_id  INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    slot      INTEGER NOT NULL,
    action_id INTEGER NOT NULL,
    state     TEXT NOT NULL,
    PRIMARY KEY (party_id, slot)
);

-- Results that were saved, and are not known to have reached the channel.
CREATE TABLE unposted (
    action_id INTEGER PRIMARY KEY,
    party_id  INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE
);
