-- Usage, what is reported of it, and how long things are kept.

-- One row for each task that the person, a schedule, a watcher or an agent started. It holds no content, and outlasts
-- its task. `outcome` is empty until that has ended, and for good where it was no use. `app/usage/ledger.py` has the rest.
CREATE TABLE uses (
    task TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    day TEXT NOT NULL,
    sort TEXT NOT NULL,
    starter TEXT NOT NULL,
    outcome TEXT,
    judged TEXT,
    read INTEGER,
    acted INTEGER,
    verdict TEXT,
    undone INTEGER NOT NULL DEFAULT 0,
    retried INTEGER NOT NULL DEFAULT 0,
    seconds REAL NOT NULL DEFAULT 0,
    waited REAL NOT NULL DEFAULT 0,
    waiting_since TEXT,
    connector_calls INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX uses_by_day ON uses (owner, day);
