"""How long each sort of data is kept, and what outlasts an erasing, by the settings and the policy together."""

from datetime import date, timedelta

from app.base.language import tr
from app.base.settings import Settings
from app.keeping.inventory import is_shared
from app.projects.ground import Ground
from app.protocol.keeping import SORTS, Sort, Term


def terms(own: Settings) -> dict[Sort, Term]:
    company = own.policy.keep
    found: dict[Sort, Term] = {}
    for sort in SORTS:
        set_by_company = getattr(company, f"{sort}_days")
        others = {"undo": own.limits.undo_days, "runs": own.keep.conversations_days}
        most = _shortest(set_by_company, others.get(sort))
        days = _shortest(getattr(own.keep, f"{sort}_days"), most)
        found[sort] = Term(sort=sort, days=days, most=most, by_company=bool(most) and most == set_by_company)
    if least := own.keep.audit_least_days:
        audit = found["audit"]
        audit.least, audit.by_company = least, audit.by_company or bool(company.audit_least_days)
        audit.days, audit.most = audit.days and max(audit.days, least), audit.most and max(audit.most, least)
    return found


def audit_from(ground: Ground) -> date | None:
    least = terms(ground.settings.last_good())["audit"].least
    return ground.clock().date() - timedelta(days=least) if least else None


def costs_from(ground: Ground) -> date | None:
    """A department's budget rests on the server's sums, and not on these."""
    return ground.clock().date().replace(day=1) if ground.settings.known_policy().budgets else None


def stays(ground: Ground) -> list[str]:
    owner, query = ground.session.owner(), ground.database.all

    def has(rows: str) -> bool:
        return bool(query(f"SELECT 1 FROM {rows} AND owner = ? LIMIT 1", owner))

    said = [
        tr("Your own files, synced folders, skills and settings stay, and so do downloaded models."),
        tr("What went to model providers, connected services or a team's server stays there."),
    ]
    if ground.settings.known_policy().reporting:
        said.append(tr("The counts and costs that were sent to your company stay on its server."))
    if has("memory_homes WHERE forge != ''"):
        said.append(tr("Your memory on the team's server stays there. Erase its pages first, if you want it gone."))
    if has("local_places WHERE TRUE"):
        said.append(tr("Files and folders that are local only keep that mark."))
    if is_shared(owner, query):
        said.append(
            tr(
                "What was done here under other sign-ins or without one stays, with the providers' keys and the "
                "projects that others share."
            )
        )
    if day := audit_from(ground):
        said.append(tr("Your audit lines since {day} must be kept, and stay.", day=day.isoformat()))
    if costs_from(ground):
        said.append(tr("The sums of this month's costs stay until its end, since your company's budgets rest on them."))
    return [*said, tr("One new audit line says that you erased your data.")]


def _shortest(*days: float | None) -> float | None:
    return min(filter(None, days), default=None)
