-- Each rule set has its own sheets, so a party's `state` is the whole of it as JSON.
-- The columns beside it are for finding rows.
-- A migration runs this too, to make whatever it has dropped.

CREATE TABLE IF NOT EXISTS settings (
    name  TEXT PRIMARY KEY,
    value NOT NULL
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS parties (
    id         INTEGER PRIMARY KEY,  -- of the interaction that made it, so never used twice
    channel_id INTEGER NOT NULL,
    front      INTEGER NOT NULL DEFAULT 1,  -- whether the commands typed in its channel go to it
    name       TEXT NOT NULL,
    ruleset    TEXT NOT NULL,
    undo_depth INTEGER NOT NULL,
    unseen     TEXT NOT NULL,  -- the changes that are not known to have reached the channel
    state      TEXT NOT NULL
);
CREATE UNIQUE INDEX IF NOT EXISTS party_in_front ON parties (channel_id) WHERE front;

-- Append-only, except that /undo marks entries, /party rejoin moves them and /settings forget-me erases an id.
CREATE TABLE IF NOT EXISTS log (
    id       INTEGER PRIMARY KEY,  -- an event's place
    party_id INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    day      INTEGER NOT NULL,
    entry    TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS log_by_day ON log (party_id, day);

-- The last day's interactions that changed a party. The key stops one from being applied twice.
CREATE TABLE IF NOT EXISTS actions (
    id INTEGER PRIMARY KEY
);

-- The party as it was before each of the last 100 actions. The slots are a ring, with the latest at
-- `undo_depth % 100`: overwriting a row touches far fewer pages than adding one and deleting another.
CREATE TABLE IF NOT EXISTS undo_steps (
    party_id    INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    slot        INTEGER NOT NULL,
    first_entry INTEGER NOT NULL,
    last_entry  INTEGER NOT NULL,
    state       TEXT NOT NULL,
    PRIMARY KEY (party_id, slot)
);

-- What the latest buttons stand for, where that is too long for a button's id.
CREATE TABLE IF NOT EXISTS offers (
    id       INTEGER PRIMARY KEY,
    digest   TEXT NOT NULL UNIQUE,
    party_id INTEGER REFERENCES parties ON DELETE CASCADE,
    intent   TEXT NOT NULL
);
