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
