"""The tables of usage. A released step never changes: add the next one.

A `person` is a hash of the provider's subject, a `department` is the key of its name, and days are ISO text.
"""

STEPS = [
    """
    CREATE TABLE usage_departments (department TEXT PRIMARY KEY, name TEXT NOT NULL);

    CREATE TABLE usage_desktops (
        person TEXT NOT NULL,
        desktop TEXT NOT NULL,
        number BIGINT NOT NULL,
        heard TEXT NOT NULL,
        PRIMARY KEY (person, desktop)
    );

    -- The tallies are a JSON list.
    CREATE TABLE usage_days (
        person TEXT NOT NULL,
        day TEXT NOT NULL,
        desktop TEXT NOT NULL,
        department TEXT NOT NULL,
        active BIGINT NOT NULL,
        tallies TEXT NOT NULL,
        PRIMARY KEY (person, day, desktop)
    );
    CREATE INDEX usage_days_by_day ON usage_days (day);
    CREATE INDEX usage_days_by_seat ON usage_days (person, department, day, active);

    -- Sums are millionths. The department `*` stands for each that has no budget of its own.
    CREATE TABLE usage_budgets (
        department TEXT NOT NULL,
        currency TEXT NOT NULL,
        amount BIGINT NOT NULL,
        PRIMARY KEY (department, currency)
    );

    CREATE TABLE usage_shares (
        person TEXT NOT NULL,
        share TEXT NOT NULL,
        month TEXT NOT NULL,
        department TEXT NOT NULL,
        currency TEXT NOT NULL,
        number BIGINT NOT NULL,
        spent BIGINT NOT NULL,
        allowed BIGINT NOT NULL,
        PRIMARY KEY (person, share)
    );
    CREATE INDEX usage_shares_by_budget ON usage_shares (month, department, currency)
    """
]
