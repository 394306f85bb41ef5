"""A cell's tables. A released step never changes: add the next one."""

STEPS = [
    """
    -- `live`, `former` and `archive` name folders of packs. Changes up to `folded` are in the archive.
    CREATE TABLE repositories (
        id TEXT PRIMARY KEY,
        kind TEXT NOT NULL,
        head TEXT NOT NULL DEFAULT '',
        number BIGINT NOT NULL DEFAULT 0,
        folded BIGINT NOT NULL DEFAULT 0,
        erasures BIGINT NOT NULL DEFAULT 0,
        files BIGINT NOT NULL DEFAULT 0,
        bytes BIGINT NOT NULL DEFAULT 0,
        live TEXT NOT NULL DEFAULT 'live',
        former TEXT NOT NULL DEFAULT '',
        archive TEXT NOT NULL DEFAULT 'archive',
        erasing BIGINT NOT NULL DEFAULT 0,
        dropped BIGINT NOT NULL DEFAULT 0
    );

    -- The ledger, which is also the outbox. `author` and `committer` are the commit's own lines, which prove nothing.
    CREATE TABLE changes (
        repository TEXT NOT NULL,
        number BIGINT NOT NULL,
        commit_id TEXT NOT NULL,
        tree TEXT NOT NULL,
        author TEXT NOT NULL,
        committer TEXT NOT NULL,
        message TEXT NOT NULL,
        accepted_ms BIGINT NOT NULL,
        person TEXT NOT NULL,
        name TEXT NOT NULL,
        agent TEXT NOT NULL,
        push_key TEXT,
        PRIMARY KEY (repository, number),
        UNIQUE (repository, push_key)
    );

    -- `oid` is that of the large file to which the new version points.
    CREATE TABLE change_files (
        repository TEXT NOT NULL,
        number BIGINT NOT NULL,
        path TEXT NOT NULL,
        old_blob TEXT,
        new_blob TEXT,
        old_mode TEXT NOT NULL,
        new_mode TEXT NOT NULL,
        size BIGINT NOT NULL,
        oid TEXT,
        PRIMARY KEY (repository, number, path)
    );
    CREATE INDEX change_files_by_blob ON change_files (repository, new_blob);

    -- The head's files and folders, so that a push is checked without reading the whole tree.
    CREATE TABLE names (
        repository TEXT NOT NULL,
        fold TEXT NOT NULL,
        path TEXT NOT NULL,
        size BIGINT NOT NULL,
        PRIMARY KEY (repository, fold)
    );

    -- `state` is offered, stored or doomed.
    CREATE TABLE large_files (
        repository TEXT NOT NULL,
        oid TEXT NOT NULL,
        size BIGINT NOT NULL,
        state TEXT NOT NULL,
        offered_ms BIGINT NOT NULL,
        PRIMARY KEY (repository, oid)
    );
    CREATE INDEX large_files_doomed ON large_files (repository) WHERE state = 'doomed';

    -- An upload by link may land after its file was erased or its repository dropped, so these rows outlast both.
    CREATE TABLE upload_links (
        repository TEXT NOT NULL,
        oid TEXT NOT NULL,
        given_ms BIGINT NOT NULL,
        due_ms BIGINT NOT NULL,
        PRIMARY KEY (repository, oid)
    );
    CREATE INDEX upload_links_due ON upload_links (due_ms);

    CREATE TABLE tickets (
        repository TEXT NOT NULL,
        holder TEXT NOT NULL,
        drawn BIGINT NOT NULL,
        lapses_ms BIGINT NOT NULL,
        turns BIGINT NOT NULL,
        PRIMARY KEY (repository, holder)
    );

    -- Hashes of erased paths and versions, by which a replay of them is known.
    CREATE TABLE erased (
        repository TEXT NOT NULL,
        digest TEXT NOT NULL,
        erased_ms BIGINT NOT NULL,
        PRIMARY KEY (repository, digest)
    );

    -- Erased versions whose parses have yet to go.
    CREATE TABLE doomed_blobs (repository TEXT NOT NULL, blob_id TEXT NOT NULL, PRIMARY KEY (repository, blob_id));
    """
]
WITH_WORDS = ("changes", "change_files", "names")
"""These hold paths and messages. The others hold only hashes and numbers."""
OF_A_REPOSITORY = (*WITH_WORDS, "large_files", "tickets", "erased", "doomed_blobs")
