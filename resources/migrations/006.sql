-- Hashes of what a follow-up is about, such as a recording's id or a file's bytes. `app/workflows/meetings/ledger.py` lists them.
-- A row outlasts its task, so that no event starts that meeting anew. `news` counts the events for a run that waits.
CREATE TABLE meeting_marks (
    owner TEXT NOT NULL,
    mark TEXT NOT NULL,
    task TEXT NOT NULL,
    news INTEGER NOT NULL DEFAULT 0,
    UNIQUE (owner, mark, task)
);
CREATE INDEX meeting_marks_by_task ON meeting_marks (task);

-- The transcripts that were followed up, each as a sample of hashes. `app/workflows/meetings/likeness.py` describes it.
CREATE TABLE meeting_texts (
    task TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    held TEXT,
    fetched INTEGER NOT NULL,
    sample BLOB NOT NULL
);

-- The webhook's events until a look has dealt with them. `meeting` and `file` are hashes of ids, and `time` is the event's own.
-- `kind` is 'ended', 'emptied' (before the planned end) or 'recorded'.
CREATE TABLE meeting_events (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    owner TEXT NOT NULL,
    meeting TEXT NOT NULL,
    file TEXT NOT NULL,
    kind TEXT NOT NULL,
    time TEXT NOT NULL,
    stored TEXT NOT NULL,
    UNIQUE (owner, meeting, file, kind, time)
);

-- Polling has been on `since`, and has covered the time up to `looked`. `told` is what the person was last notified of.
CREATE TABLE meeting_watch (
    owner TEXT PRIMARY KEY,
    since TEXT,
    looked TEXT,
    told TEXT NOT NULL DEFAULT ''
);
