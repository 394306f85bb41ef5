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

-- What this desktop has told the company's server. `desktop` is drawn at random, `number` is of the last request with
-- counts, and `confirmed` of the last that the server took.
CREATE TABLE reporting (
    owner TEXT NOT NULL,
    server TEXT NOT NULL,
    desktop TEXT NOT NULL,
    number INTEGER NOT NULL DEFAULT 0,
    confirmed INTEGER NOT NULL DEFAULT 0,
    standing TEXT,
    PRIMARY KEY (owner, server)
) WITHOUT ROWID;
CREATE TABLE reporting_days (
    owner TEXT NOT NULL,
    server TEXT NOT NULL,
    day TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (owner, server, day)
) WITHOUT ROWID;
CREATE TABLE reporting_sent (
    owner TEXT NOT NULL,
    server TEXT NOT NULL,
    kind TEXT NOT NULL,
    parcel TEXT NOT NULL,
    PRIMARY KEY (owner, server, kind)
) WITHOUT ROWID;
-- Sums are millionths. `app/reporting/shares.py` describes the columns.
CREATE TABLE reporting_shares (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    server TEXT NOT NULL,
    currency TEXT NOT NULL,
    month TEXT,
    ends TEXT NOT NULL,
    number INTEGER NOT NULL DEFAULT 0,
    used INTEGER NOT NULL DEFAULT 0,
    allowed INTEGER NOT NULL DEFAULT 0,
    told INTEGER DEFAULT 0
) WITHOUT ROWID;

-- The keys of a schedule's runs that were deleted or have expired, so that no due time or mail gets a second run.
CREATE TABLE schedule_keys (
    key TEXT PRIMARY KEY,
    schedule TEXT NOT NULL REFERENCES schedules ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX schedule_keys_by_schedule ON schedule_keys (schedule);
CREATE TRIGGER schedule_keys_outlast_runs AFTER DELETE ON tasks WHEN old.key IS NOT NULL
BEGIN
    INSERT OR IGNORE INTO schedule_keys SELECT old.key, id FROM schedules WHERE id = old.schedule;
END;
