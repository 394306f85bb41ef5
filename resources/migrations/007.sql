-- Deskhand's own tracker.
CREATE TABLE items (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    number INTEGER NOT NULL,  -- of its label
    title TEXT NOT NULL,
    status TEXT NOT NULL,
    assignee_kind TEXT NOT NULL,
    assignee_id TEXT NOT NULL,
    assignee_name TEXT NOT NULL,
    created TEXT NOT NULL,
    updated TEXT NOT NULL,
    started TEXT,
    active TEXT NOT NULL,  -- the last real activity, or when it became its assignee's to do
    staged TEXT NOT NULL,  -- when it entered its status
    local_only INTEGER NOT NULL,
    beginning TEXT NOT NULL,  -- of the description, which stands last so that a list reads none of it
    description TEXT NOT NULL,
    UNIQUE (owner, number)
);
CREATE INDEX items_by_status ON items (owner, status, updated);
CREATE INDEX items_by_assignee ON items (owner, assignee_kind, assignee_id);
CREATE TABLE item_numbers (owner TEXT PRIMARY KEY, last INTEGER NOT NULL);  -- so that no label is given twice
CREATE TABLE item_comments (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    item TEXT NOT NULL REFERENCES items ON DELETE CASCADE,
    author TEXT NOT NULL,
    by TEXT NOT NULL,
    time TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX item_comments_by_item ON item_comments (item);
CREATE TABLE item_writes (
    owner TEXT NOT NULL,
    key TEXT NOT NULL,
    item TEXT NOT NULL REFERENCES items ON DELETE CASCADE,
    PRIMARY KEY (owner, key)
) WITHOUT ROWID;

-- Its named agents.

-- Signals.

-- The team's profile and its agents' directives.

-- Proposals.

-- Stalls.
