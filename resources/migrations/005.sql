-- The projects that a person belongs to, as their forges last named them. The embedded forge's address is empty.
-- `seen` is the newest change that the person has looked at, and `gone` says why the project is theirs no more.
CREATE TABLE projects (
    owner TEXT NOT NULL,
    id TEXT NOT NULL,
    forge TEXT NOT NULL,
    name TEXT NOT NULL,
    memory TEXT NOT NULL,
    role TEXT NOT NULL,
    login TEXT NOT NULL DEFAULT '',
    seen INTEGER NOT NULL DEFAULT 0,
    news INTEGER NOT NULL DEFAULT 0,
    clashes TEXT NOT NULL DEFAULT '[]',
    gone TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (owner, id)
);

-- People's synced folders, by their resolved paths. Whatever is written there goes to the project's members.
CREATE TABLE project_folders (
    path TEXT PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    project TEXT NOT NULL,
    FOREIGN KEY (owner, project) REFERENCES projects ON DELETE CASCADE
);

-- Agents' checkouts. One without a task is finished, and is kept for the project's next task.
CREATE TABLE project_checkouts (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    project TEXT NOT NULL,
    task TEXT,
    path TEXT NOT NULL
);

-- A task works in `project` under the name `agent`, and so do its children. A conversation's further turns work in its project.
ALTER TABLE conversations ADD COLUMN project TEXT;
ALTER TABLE tasks ADD COLUMN project TEXT;
ALTER TABLE tasks ADD COLUMN agent TEXT NOT NULL DEFAULT '';

-- The checkouts that tasks hold. A row outlasts its task until the checkout is given back.
-- `closing` is what the person was told of its unsaved work, once that has been set aside.
CREATE TABLE task_checkouts (
    task TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    project TEXT NOT NULL,
    path TEXT NOT NULL,
    closing TEXT
);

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

-- When a page was erased. `subject` is a hash of its name, a conversation that it drew on, or empty where neither is known.
CREATE TABLE memory_erasures (
    owner TEXT NOT NULL,
    project TEXT NOT NULL,
    subject TEXT NOT NULL,
    time TEXT NOT NULL,
    PRIMARY KEY (owner, project, subject)
);

-- Conversations that became local only on the way. A row outlasts its conversation, as that one's entries do.
-- `project` is set until a task has been added that takes them from the project's pages.
CREATE TABLE memory_local (
    conversation TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    project TEXT
) WITHOUT ROWID;

CREATE TRIGGER memory_made_local AFTER UPDATE OF local_only ON tasks
WHEN NEW.local_only AND NOT OLD.local_only AND NEW.conversation IS NOT NULL
BEGIN
    INSERT INTO memory_local VALUES (NEW.conversation, NEW.owner, NEW.project) ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER memory_continued_local AFTER INSERT ON tasks
WHEN NEW.local_only AND EXISTS (SELECT 1 FROM tasks WHERE conversation = NEW.conversation AND NOT local_only)
BEGIN
    INSERT INTO memory_local VALUES (NEW.conversation, NEW.owner, NEW.project) ON CONFLICT DO NOTHING;
END;
