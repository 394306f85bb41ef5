CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    title TEXT NOT NULL,
    updated TEXT NOT NULL
);
CREATE INDEX conversations_by_age ON conversations (owner, updated);

-- `number` gives the order in which tasks were submitted.
CREATE TABLE tasks (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    kind TEXT NOT NULL,
    version INTEGER NOT NULL,
    input TEXT NOT NULL,
    title TEXT NOT NULL,
    conversation TEXT REFERENCES conversations ON DELETE CASCADE,
    parent TEXT REFERENCES tasks (id) ON DELETE CASCADE,
    state TEXT NOT NULL DEFAULT 'queued',
    wake_at TEXT,
    awaits TEXT,
    crashes INTEGER NOT NULL DEFAULT 0,
    outside_text INTEGER NOT NULL,
    local_only INTEGER NOT NULL,
    answer TEXT,
    error TEXT,
    created TEXT NOT NULL
);
CREATE INDEX tasks_by_state ON tasks (state);
CREATE INDEX tasks_by_conversation ON tasks (conversation);
CREATE INDEX tasks_by_parent ON tasks (parent);

-- The columns from `title` on are set for tool calls only. `intent` is the audit record that a cut-off call gets.
CREATE TABLE steps (
    number INTEGER PRIMARY KEY,
    task TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    state TEXT NOT NULL,
    result TEXT,
    title TEXT,
    call TEXT,
    targets TEXT,
    attempts INTEGER NOT NULL DEFAULT 0,
    intent TEXT,
    UNIQUE (task, name)
);
CREATE INDEX steps_in_flight ON steps (task) WHERE state = 'started';
CREATE INDEX steps_by_targets ON steps (task, targets) WHERE targets IS NOT NULL;

CREATE TABLE questions (
    id TEXT PRIMARY KEY,
    task TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    body TEXT NOT NULL,
    answer TEXT,
    UNIQUE (task, name)
);

-- `words` is what a search looks at, case-folded.
CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    task TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    step TEXT NOT NULL,
    words TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (task, step)
);
CREATE TRIGGER messages_are_append_only BEFORE UPDATE ON messages
BEGIN
    SELECT RAISE(ABORT, 'messages are append-only');
END;

-- Files as a conversation last read or wrote them. `document` is empty after a write.
CREATE TABLE files (
    conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    path TEXT NOT NULL,
    version TEXT NOT NULL,
    document TEXT,
    PRIMARY KEY (conversation, path)
);

-- What each write replaced. The bytes are in kept/CONVERSATION/BEFORE; `before` is empty for a new file.
CREATE TABLE changes (
    task TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    step TEXT NOT NULL,
    path TEXT NOT NULL,
    before TEXT,
    after TEXT NOT NULL
);
CREATE INDEX changes_by_task ON changes (task);

CREATE TABLE grants (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    allows TEXT NOT NULL,
    target TEXT,
    source TEXT NOT NULL,
    task TEXT REFERENCES tasks (id) ON DELETE CASCADE,
    conversation TEXT REFERENCES conversations ON DELETE CASCADE
);
CREATE INDEX grants_by_task ON grants (task, conversation);
CREATE INDEX grants_by_conversation ON grants (conversation);

-- Audit lines commit here with their results, and are then copied to the day's file. The last one stays as the head.
CREATE TABLE audit (
    seq INTEGER PRIMARY KEY,
    day TEXT NOT NULL,
    hash TEXT NOT NULL,
    line TEXT
);

-- Which secrets exist, so that nobody without one is ever asked to unlock a keyring. The values are not here.
CREATE TABLE secrets (
    owner TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (owner, name)
);
