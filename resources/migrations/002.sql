-- `body` is the schedule as the person described it. `due` is its next time, and `paused` says why it does not run.
-- Its runs up to task number `judged` no longer count towards pausing it.
CREATE TABLE schedules (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    body TEXT NOT NULL,
    created TEXT NOT NULL,
    due TEXT,
    paused TEXT,
    judged INTEGER NOT NULL DEFAULT 0
);

-- The files of a schedule's folder that are no longer new, each with the run that got it.
CREATE TABLE arrivals (
    schedule TEXT NOT NULL REFERENCES schedules ON DELETE CASCADE,
    name TEXT NOT NULL,
    stamp TEXT NOT NULL,
    task TEXT,
    PRIMARY KEY (schedule, name)
);

-- `root` is the task that the person started, which for most is the task itself. No two tasks have one `key`.
-- `seconds` is the time for which it has worked.
ALTER TABLE tasks ADD COLUMN root TEXT;
ALTER TABLE tasks ADD COLUMN schedule TEXT REFERENCES schedules ON DELETE SET NULL;
ALTER TABLE tasks ADD COLUMN key TEXT;
ALTER TABLE tasks ADD COLUMN reach TEXT NOT NULL DEFAULT 'all';
ALTER TABLE tasks ADD COLUMN seconds REAL NOT NULL DEFAULT 0;
UPDATE tasks SET root = coalesce(parent, id);
CREATE INDEX tasks_by_root ON tasks (root);
CREATE INDEX tasks_by_schedule ON tasks (schedule, number) WHERE schedule IS NOT NULL;
CREATE UNIQUE INDEX tasks_by_key ON tasks (key) WHERE key IS NOT NULL;

-- `identity` is the idempotency key of a call that does more than read, and `time` is when it last began or ended.
ALTER TABLE steps ADD COLUMN identity TEXT;
ALTER TABLE steps ADD COLUMN time TEXT;
ALTER TABLE steps ADD COLUMN outcome TEXT;
ALTER TABLE steps ADD COLUMN undoable INTEGER NOT NULL DEFAULT 0;
UPDATE steps SET outcome = json_extract(result, '$.outcome') WHERE call IS NOT NULL;
UPDATE steps SET undoable = 1 WHERE (task, name) IN (SELECT task, step FROM changes);
CREATE INDEX steps_by_identity ON steps (identity) WHERE identity IS NOT NULL;

-- What stood at a path before a step, and after it. `app/agent/changes.py` describes `body`.
ALTER TABLE changes RENAME TO old_changes;
DROP INDEX changes_by_task;
CREATE TABLE changes (
    number INTEGER PRIMARY KEY,
    task TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    step TEXT NOT NULL,
    place TEXT NOT NULL,
    body TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'made'
);
INSERT INTO changes (task, step, place, body)
SELECT task, step, path, json_object('path', path, 'before', coalesce(before, 'missing'), 'after', after, 'kept', before)
FROM old_changes ORDER BY rowid;
DROP TABLE old_changes;
CREATE INDEX changes_by_task ON changes (task, step);
CREATE INDEX changes_by_place ON changes (place);

-- A child task has its own idea of each file. `reader` is its id, and empty for the conversation's own turns.
ALTER TABLE files RENAME TO old_files;
CREATE TABLE files (
    conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    path TEXT NOT NULL,
    reader TEXT NOT NULL,
    version TEXT NOT NULL,
    document TEXT,
    PRIMARY KEY (conversation, path, reader)
);
INSERT INTO files SELECT conversation, path, '', version, document FROM old_files;
DROP TABLE old_files;

ALTER TABLE conversations ADD COLUMN scheduled INTEGER NOT NULL DEFAULT 0;
CREATE INDEX conversations_by_hand ON conversations (owner, updated) WHERE NOT scheduled;

ALTER TABLE grants ADD COLUMN schedule TEXT REFERENCES schedules ON DELETE CASCADE;
CREATE INDEX grants_by_schedule ON grants (schedule) WHERE schedule IS NOT NULL;
