-- This runs on every new connection. Nothing here is stored in the file.

PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;
PRAGMA temp_store = MEMORY;
PRAGMA cache_size = -128;
-- A short write-ahead log is soon being overwritten, which syncs faster than one that is still growing.
PRAGMA wal_autocheckpoint = 120;
-- This is twice what the write-ahead log reaches in play, so it is cut back only after an import.
PRAGMA journal_size_limit = 1048576;

-- Saving an action is one INSERT into this view. One statement is one transaction, and one trip
-- to the connection's thread, where a statement for each row would be a dozen.
CREATE TEMP VIEW save (
    action_id, party_id, channel_id, name, ruleset, state, unseen, entries, day, first_entry, last_entry, undoable
) AS SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL;

CREATE TEMP TRIGGER save INSTEAD OF INSERT ON save BEGIN
    INSERT INTO actions VALUES (NEW.action_id);
    -- An id is a time in milliseconds, shifted. No interaction is delivered again after a day.
    DELETE FROM actions WHERE id < NEW.action_id - (86400000 << 22);

    INSERT INTO undo_steps
    SELECT id, (undo_depth + 1) % 100, NEW.first_entry, NEW.last_entry, state
    FROM parties WHERE id = NEW.party_id AND NEW.undoable
    ON CONFLICT (party_id, slot) DO UPDATE
    SET first_entry = excluded.first_entry, last_entry = excluded.last_entry, state = excluded.state;

    INSERT INTO parties (id, channel_id, name, ruleset, undo_depth, unseen, state)
    VALUES (NEW.party_id, NEW.channel_id, NEW.name, NEW.ruleset, 0, NEW.unseen, NEW.state)
    ON CONFLICT (id) DO UPDATE
    SET name = excluded.name, unseen = excluded.unseen, state = excluded.state,
        undo_depth = undo_depth + NEW.undoable;

    -- This is a separate statement, because assigning an indexed column rewrites its index even if the value is the same.
    UPDATE parties SET channel_id = NEW.channel_id,
        front = NOT EXISTS (SELECT 1 FROM parties WHERE channel_id = NEW.channel_id AND front)
    WHERE id = NEW.party_id AND channel_id != NEW.channel_id;

    INSERT INTO log
    SELECT NEW.first_entry + key, NEW.party_id, coalesce(NEW.day, json_extract(value, '$.day')), value
    FROM json_each(NEW.entries);
END;

-- When the party in front moves away, the oldest of the others takes over.
CREATE TEMP TRIGGER moved AFTER UPDATE OF channel_id ON main.parties WHEN OLD.front BEGIN
    UPDATE parties SET front = 1 WHERE id = (SELECT min(id) FROM parties WHERE channel_id = OLD.channel_id);
END;
