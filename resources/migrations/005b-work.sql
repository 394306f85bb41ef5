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
