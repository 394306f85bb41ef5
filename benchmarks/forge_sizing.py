"""From unit costs to what 100,000 projects need. docs/team-server.md gives the assumptions in words."""

PROJECTS, OPEN_FOLDERS = 100_000, 2
CHANGES_A_DAY, CLONES_A_DAY, DAYS = 10, 0.2, 250
LARGE_SHARE, LARGE_MB = 0.3, 1
PEAK = 3 / (8 * 3600)
"""The share of a day's work that falls into its busiest second."""
CHECK_SECONDS, LIVELY_CHECKS, CREDENTIAL_SECONDS = 54, 7, 720


def report(costs):
    """`costs` has milliseconds of CPU or bytes, by what was measured and where."""
    folders, changes = PROJECTS * OPEN_FOLDERS, PROJECTS * CHANGES_A_DAY * PEAK
    rates = {
        "check": folders / CHECK_SECONDS + changes * OPEN_FOLDERS * LIVELY_CHECKS,
        "credential": folders / CREDENTIAL_SECONDS,
        "push": changes,
        "fetch": changes * OPEN_FOLDERS,
        "clone": PROJECTS * CLONES_A_DAY * PEAK,
        "large": changes * LARGE_SHARE,
    }
    print(f"  For {PROJECTS:,} projects at the peak, in busy cores:")
    cores = {what: {part: rate * ms / 1000 for part, ms in costs[what].items()} for what, rate in rates.items()}
    cores["all"] = {part: sum(each[part] for each in cores.values()) for part in ("replica", "database")}
    rates["all"] = sum(rates.values())
    for what, each in cores.items():
        print(f"    {what}: {rates[what]:,.0f}/s; replicas {each['replica']:.1f}, PostgreSQL {each['database']:.1f}")
    yearly = PROJECTS * CHANGES_A_DAY * DAYS
    for part in ("disk", "database"):
        first, growth = PROJECTS * costs["project"][part] / 1e9, yearly * costs["change"][part] / 1e9
        print(f"    {part}: {first:,.0f} GB at first, and {growth:,.0f} GB more a year")
    print(f"    buckets: {yearly * LARGE_SHARE * LARGE_MB / 1e6:,.0f} TB more a year")
