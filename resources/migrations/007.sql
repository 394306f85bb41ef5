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

-- Its named agents. `body` is a `Position` without its folders and tools, which are grants.
-- `local_only` is the mark of its directives.
CREATE TABLE staff (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    body TEXT NOT NULL,
    directives TEXT NOT NULL DEFAULT '',
    local_only INTEGER NOT NULL DEFAULT 0,
    paused TEXT,
    active TEXT
);
ALTER TABLE grants ADD COLUMN staff TEXT REFERENCES staff ON DELETE CASCADE;
ALTER TABLE tasks ADD COLUMN staff TEXT;
ALTER TABLE spending ADD COLUMN staff TEXT;
CREATE INDEX spending_by_staff ON spending (staff, day, currency, cost) WHERE staff IS NOT NULL;

-- Why a task is to be stopped, from the transaction that decided so until the runner has done it.
ALTER TABLE tasks ADD COLUMN stopping TEXT;
CREATE INDEX tasks_stopping ON tasks (owner) WHERE stopping IS NOT NULL;
CREATE INDEX tasks_waking ON tasks (owner, wake_at) WHERE wake_at IS NOT NULL;

-- `app/trackers/staff/runs.py` describes the columns.
CREATE TABLE staff_runs (
    task TEXT PRIMARY KEY REFERENCES tasks (id) ON DELETE CASCADE,
    item TEXT NOT NULL,
    staff TEXT NOT NULL,
    cause TEXT NOT NULL,
    chain TEXT NOT NULL,
    live INTEGER NOT NULL DEFAULT 1,
    heard INTEGER,
    again INTEGER NOT NULL DEFAULT 0,
    verdict TEXT,
    started TEXT,
    resumed TEXT,
    ended TEXT
);
CREATE UNIQUE INDEX staff_runs_live ON staff_runs (item) WHERE live;
CREATE INDEX staff_runs_by_item ON staff_runs (item);
CREATE INDEX staff_runs_by_staff ON staff_runs (staff);
CREATE INDEX staff_runs_by_chain ON staff_runs (chain);

-- Items that are owed a run which could not start yet. Of one that is blocked or in review, nothing else says so.
CREATE TABLE staff_owed (item TEXT PRIMARY KEY REFERENCES items ON DELETE CASCADE) WITHOUT ROWID;

-- Items on which no run starts before a person has spoken.
CREATE TABLE staff_holds (
    item TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    since TEXT NOT NULL
);

-- Signals. `body` says how far a Slack channel has been read.
CREATE TABLE signal_channels (
    owner TEXT NOT NULL,
    channel TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (owner, channel)
) WITHOUT ROWID;

-- A thread has been read up to `mark`, and `latest` is its newest reply by Slack's listing.
CREATE TABLE signal_threads (
    owner TEXT NOT NULL,
    channel TEXT NOT NULL,
    ts TEXT NOT NULL,
    mark TEXT NOT NULL,
    latest TEXT NOT NULL,
    due INTEGER NOT NULL,
    PRIMARY KEY (owner, channel, ts),
    FOREIGN KEY (owner, channel) REFERENCES signal_channels ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX signal_threads_due ON signal_threads (owner, channel, ts) WHERE due;

-- They are erased once they have been learnt from.
CREATE TABLE signal_messages (
    owner TEXT NOT NULL,
    channel TEXT NOT NULL,
    ts TEXT NOT NULL,
    names TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (owner, channel, ts),
    FOREIGN KEY (owner, channel) REFERENCES signal_channels ON DELETE CASCADE
);

-- The team's profile and its agents' directives.
-- What no person sees of a profile, such as counts, changes within its newest version. Version 0 holds only that.
CREATE TABLE team_profiles (
    owner TEXT NOT NULL,
    version INTEGER NOT NULL,
    profile TEXT NOT NULL,
    local_only INTEGER NOT NULL,
    time TEXT NOT NULL,
    author TEXT NOT NULL,
    PRIMARY KEY (owner, version)
);

-- The change that waits for the person or, without a task, the last one that they declined.
CREATE TABLE team_reviews (
    owner TEXT PRIMARY KEY,
    task TEXT,
    question TEXT NOT NULL,
    tracker TEXT NOT NULL,
    profile TEXT NOT NULL,
    local_only INTEGER NOT NULL
);

-- A tracker's agents as last seen, so that nothing has to be awaited between reading and storing a version.
-- `followed` is the version of the profile from which their directives were last made.
CREATE TABLE team_rosters (
    owner TEXT NOT NULL,
    tracker TEXT NOT NULL,
    agents TEXT NOT NULL,
    followed INTEGER,
    PRIMARY KEY (owner, tracker)
);

-- `due` is when a version is next offered to the tracker.
CREATE TABLE directives (
    owner TEXT NOT NULL,
    tracker TEXT NOT NULL,
    agent TEXT NOT NULL,
    version INTEGER NOT NULL,
    name TEXT NOT NULL,
    lines TEXT NOT NULL,
    local_only INTEGER NOT NULL,
    time TEXT NOT NULL,
    author TEXT NOT NULL,
    delivered TEXT,
    due TEXT,
    failures INTEGER NOT NULL DEFAULT 0,
    trouble TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (owner, tracker, agent, version)
);

-- Proposals. `seen` is the item as it was last read, and `draft` what the agent proposed. `connector`, `channel` and
-- `ts` lead to its message in Slack, and `told` is the state that the thread has heard of. What it is owed is `due`.
CREATE TABLE proposals (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    tracker TEXT NOT NULL,
    item TEXT NOT NULL,
    seen TEXT NOT NULL,
    task TEXT NOT NULL,
    local_only INTEGER NOT NULL,
    project TEXT NOT NULL,
    project_name TEXT NOT NULL,
    draft TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'waiting',
    decider TEXT NOT NULL DEFAULT '',
    source TEXT NOT NULL DEFAULT '',
    decided TEXT,
    conflict TEXT NOT NULL DEFAULT '',
    posted TEXT NOT NULL DEFAULT '',
    connector TEXT NOT NULL DEFAULT '',
    channel TEXT NOT NULL DEFAULT '',
    ts TEXT NOT NULL DEFAULT '',
    told TEXT NOT NULL DEFAULT '',
    trouble TEXT NOT NULL DEFAULT '',
    failures INTEGER NOT NULL DEFAULT 0,
    due TEXT NOT NULL,
    UNIQUE (owner, tracker, item)
);
-- The mark must outlast the examination's conversation, which can be deleted.
CREATE TRIGGER proposals_stay_local AFTER UPDATE OF local_only ON tasks WHEN new.local_only
BEGIN
    UPDATE proposals SET local_only = 1 WHERE task = new.id;
END;
-- An examination that is local only also keeps here what was proposed before, however it came to be so.
CREATE TRIGGER proposals_follow_their_schedule AFTER UPDATE OF body ON schedules
WHEN json_extract(new.body, '$.job.recipe') = 'team-examination' AND json_extract(new.body, '$.job.marks.local_only')
BEGIN
    UPDATE proposals SET local_only = 1 WHERE owner = new.owner AND project = json_extract(new.body, '$.job.project');
END;
CREATE TABLE unsure_posts (
    key TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    post TEXT NOT NULL,
    sent TEXT NOT NULL,
    task TEXT NOT NULL,
    question TEXT NOT NULL DEFAULT '',
    answer TEXT NOT NULL DEFAULT ''
);
CREATE TABLE approvers (owner TEXT NOT NULL, id TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (owner, id));
-- `passages` are the fingerprints of those that were judged, and `outlook` stands for what was looked for.
CREATE TABLE examined (
    owner TEXT NOT NULL,
    project TEXT NOT NULL,
    path TEXT NOT NULL,
    outlook TEXT NOT NULL,
    version TEXT NOT NULL,
    whole INTEGER NOT NULL,
    passages TEXT NOT NULL,
    time TEXT NOT NULL,
    PRIMARY KEY (owner, project, path)
);

-- Stalls. `record` and `watch` are JSON, as `record.py` and `store.py` in `app/workflows/team/stalls` describe them.
CREATE TABLE stalls (
    owner TEXT NOT NULL,
    tracker TEXT NOT NULL,
    item TEXT NOT NULL,
    assignee TEXT NOT NULL,
    state TEXT NOT NULL,
    changed TEXT NOT NULL,
    record TEXT NOT NULL,
    history TEXT NOT NULL,
    UNIQUE (owner, tracker, item, assignee)
);
CREATE INDEX stalls_by_state ON stalls (owner, tracker, state, changed);
CREATE TABLE stall_watch (owner TEXT NOT NULL, tracker TEXT NOT NULL, watch TEXT NOT NULL, PRIMARY KEY (owner, tracker));
