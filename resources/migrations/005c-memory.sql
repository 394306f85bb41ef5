-- Where a person's own memory is, and with `left_at` where it was: the number of that repository's last change then.
CREATE TABLE memory_homes (
    owner TEXT NOT NULL,
    forge TEXT NOT NULL,
    repository TEXT NOT NULL,
    left_at INTEGER,
    PRIMARY KEY (owner, forge)
);

-- Entries that wait for a yes. `project` is empty for the person's own memory, and `quote` is a mark of the passage.
CREATE TABLE memory_proposals (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    project TEXT NOT NULL,
    conversation TEXT REFERENCES conversations ON DELETE CASCADE,
    page TEXT NOT NULL,
    text TEXT NOT NULL,
    source TEXT NOT NULL,
    quote TEXT NOT NULL,
    time TEXT NOT NULL
);

-- Hashes of what is not proposed again: entries that were declined or erased, and versions of files that were read.
CREATE TABLE memory_settled (
    owner TEXT NOT NULL,
    project TEXT NOT NULL,
    mark TEXT NOT NULL,
    PRIMARY KEY (owner, project, mark)
) WITHOUT ROWID;

-- When a page was last erased. Nothing is learned again from what was said before.
CREATE TABLE memory_erasures (
    owner TEXT NOT NULL,
    project TEXT NOT NULL,
    time TEXT NOT NULL,
    PRIMARY KEY (owner, project)
);

-- Each request looks for the local-only conversations, whose entries are not recalled.
CREATE INDEX tasks_local_only ON tasks (conversation) WHERE local_only;
