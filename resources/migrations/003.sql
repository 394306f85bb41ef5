-- Who is signed in, without any token. The row stays after a logout, with no person.
CREATE TABLE login (
    only INTEGER PRIMARY KEY CHECK (only = 1),
    person TEXT
);

-- What a person knows of a connector and has said about it. `app/connectors/catalogue.py` describes `body`.
CREATE TABLE connectors (
    owner TEXT NOT NULL,
    name TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (owner, name)
);

-- One row for each call to a model. It outlasts its conversation, so that deleting one frees no budget.
-- `cost` and `currency` are empty where the price is unknown, and `estimated` says that the provider gave no count.
CREATE TABLE spending (
    number INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    day TEXT NOT NULL,
    owner TEXT NOT NULL,
    department TEXT,
    task TEXT,
    schedule TEXT,
    model TEXT NOT NULL,
    why TEXT NOT NULL,
    input INTEGER NOT NULL,
    cached INTEGER NOT NULL DEFAULT 0,
    written INTEGER NOT NULL DEFAULT 0,
    output INTEGER NOT NULL DEFAULT 0,
    estimated INTEGER NOT NULL DEFAULT 1,
    currency TEXT,
    cost REAL
);
CREATE INDEX spending_by_day ON spending (owner, day, currency, cost);
CREATE INDEX spending_by_task ON spending (task);

-- Pictures as a model gets them. Messages hold only their id and a thumbnail.
CREATE TABLE pictures (
    conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    id TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (conversation, id)
);

-- Folders that are marked local only, and the files that were `derived` from such content. They hold for everybody.
CREATE TABLE local_places (
    path TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    derived INTEGER NOT NULL
);

-- The folders that a conversation's searches and commands could look into, should one be marked local only later.
CREATE TABLE reached (
    conversation TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    folder TEXT NOT NULL,
    PRIMARY KEY (conversation, folder)
);
