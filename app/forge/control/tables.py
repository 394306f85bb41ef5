"""The control plane's tables. A released step never changes: add the next one."""

STEPS = [
    """
    CREATE TABLE people (subject TEXT PRIMARY KEY, login TEXT NOT NULL, name TEXT NOT NULL);
    CREATE INDEX people_by_login ON people (login);

    -- A person's own memory is a project too, named by `personal`, with one member and no repository of files.
    CREATE TABLE projects (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        memory TEXT NOT NULL UNIQUE,
        cell TEXT NOT NULL,
        personal TEXT UNIQUE,
        deleted BIGINT NOT NULL DEFAULT 0
    );
    CREATE INDEX projects_by_cell ON projects (cell);
    CREATE INDEX projects_deleted ON projects (id) WHERE deleted = 1;

    -- The subject is empty until someone with that login comes.
    CREATE TABLE members (
        project TEXT NOT NULL,
        login TEXT NOT NULL,
        subject TEXT NOT NULL,
        role TEXT NOT NULL,
        PRIMARY KEY (project, login, subject)
    );
    CREATE INDEX members_by_subject ON members (subject, login);

    CREATE TABLE credentials (
        digest TEXT PRIMARY KEY,
        repository TEXT NOT NULL,
        project TEXT NOT NULL,
        subject TEXT NOT NULL,
        agent TEXT NOT NULL,
        expires BIGINT NOT NULL
    );
    CREATE INDEX credentials_by_expiry ON credentials (expires);
    """
]
