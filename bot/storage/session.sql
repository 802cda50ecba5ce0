-- Run on every new connection. Nothing here is stored in the file.

PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;
PRAGMA temp_store = MEMORY;
PRAGMA cache_size = -512;

-- Saving an action is one INSERT into this view. One statement is one transaction, and one trip
-- to the connection's thread, where a statement for each row would be twenty.
CREATE TEMP VIEW save (
    action_id, party_id, channel_id, name, ruleset, state, changed, removed, entries, before, posted, unposted
) AS SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL;

CREATE TEMP TRIGGER save INSTEAD OF INSERT ON save BEGIN
    INSERT INTO actions
    SELECT NEW.action_id, last + 1, last + json_array_length(NEW.entries)
    FROM (SELECT coalesce(max(id), 0) AS last FROM log);

    INSERT INTO parties VALUES (NEW.party_id, NEW.channel_id, NEW.name, NEW.ruleset, 0, NEW.state)
    ON CONFLICT (id) DO UPDATE
    SET name = excluded.name, state = excluded.state, undo_depth = undo_depth + (NEW.before IS NOT NULL);

    UPDATE parties SET channel_id = NEW.channel_id WHERE id = NEW.party_id AND channel_id != NEW.channel_id;

    DELETE FROM characters WHERE party_id = NEW.party_id AND id IN (SELECT value FROM json_each(NEW.removed));

    INSERT INTO characters
    SELECT NEW.party_id, json_extract(value, '$.id'), json_extract(value, '$.name'), value
    FROM json_each(NEW.changed) WHERE true
    ON CONFLICT (party_id, id) DO UPDATE SET name = excluded.name, state = excluded.state;

    INSERT INTO log (party_id, day, entry)
    SELECT NEW.party_id, json_extract(value, '$.day'), value FROM json_each(NEW.entries);

    INSERT INTO undo_steps
    SELECT id, undo_depth % 100, NEW.action_id, NEW.before
    FROM parties WHERE id = NEW.party_id AND NEW.before IS NOT NULL
    ON CONFLICT (party_id, slot) DO UPDATE SET action_id = excluded.action_id, state = excluded.state;

    DELETE FROM unposted WHERE action_id IN (SELECT value FROM json_each(NEW.posted));

    INSERT INTO unposted SELECT NEW.action_id, NEW.party_id WHERE NEW.unposted;
END;
