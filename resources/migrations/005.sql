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
