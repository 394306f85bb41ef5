"""A policy in words, for the person and for the administrator who checks it."""

from collections.abc import Iterable, Iterator

from app.base.language import tr, tr_count
from app.base.phrases import in_a_row, sentences
from app.base.policy import Policy, RuledConnector
from app.base.sections.accounts import ConnectorSettings
from app.base.sections.models import Budget
from app.base.sections.rules import BETWEEN, ConnectorRule


def rules(policy: Policy) -> list[tuple[str, str]]:
    """Each with its topic."""
    found = [
        (tr("Sign-in"), _login(policy)),
        (tr("Models"), sentences(_given_models(policy), _further_models(policy), _builtin(policy))),
        (tr("Connectors"), sentences(*_given_connectors(policy), _further_connectors(policy))),
        (tr("Forbidden tools"), _tools(policy)),
        (tr("Forbidden folders"), in_a_row(policy.forbid.folders)),
        (tr("Budgets"), _budgets(policy)),
        (tr("Model downloads"), _mirror(policy)),
        (tr("How long data is kept"), sentences(*_keep(policy))),
        (tr("Report"), sentences(*_report(policy))),
    ]
    return [(topic, words) for topic, words in found if words]


def locks(policy: Policy) -> dict[str, str]:
    allow, folders = policy.allow, in_a_row(policy.forbid.folders)
    switched_off = {
        "dictate": tr("Dictation is switched off."),
        "screenshot": tr("Capturing the screen is switched off."),
        "search_web": tr("Web search is switched off."),
        "add_schedule": tr("You cannot add schedules."),
        "update_memory": tr("Deskhand learns nothing by itself."),
    }
    found = {
        "login": _login(policy),
        "models": _further_models(policy),
        "new models": "" if policy.any_model or allow.models else _further_models(policy),
        "builtin": _builtin(policy),
        "connectors": _further_connectors(policy),
        "new connectors": "" if policy.any_connector or allow.connectors else _further_connectors(policy),
        "budgets": _budgets(policy),
        "folders": folders and tr("Deskhand stays out of these folders: {folders}", folders=folders),
        "mirror": _mirror(policy),
        **{tool: words for tool, words in switched_off.items() if tool in policy.forbid.own_tools},
    }
    return {key: words for key, words in found.items() if words}


def _login(policy: Policy) -> str:
    if (login := policy.login) is None:
        return ""
    if login.required:
        return tr("Deskhand works once you have signed in at {issuer}.", issuer=login.issuer)
    return tr("You can sign in only at {issuer}.", issuer=login.issuer)


def _given_models(policy: Policy) -> str:
    return tr("Set up for you: {names}.", names=in_a_row(policy.models)) if policy.models else ""


def _further_models(policy: Policy) -> str:
    places = [f"{it.provider or it.base_url}{f' ({it.model})' * (it.model != '*')}" for it in policy.allow.models or ()]
    return "" if policy.any_model else _only(places)


def _builtin(policy: Policy) -> str:
    return "" if policy.allow.builtin else tr("The built-in model is not allowed.")


def _given_connectors(policy: Policy) -> Iterator[str]:
    if policy.connectors:
        yield tr("Set up for you: {names}.", names=in_a_row(policy.connectors))
    ruled: list[tuple[str, RuledConnector | ConnectorRule]] = [*policy.connectors.items()]
    for name, each in [*ruled, *((_address(it), it) for it in policy.allow.connectors or ())]:
        if each.reads:
            yield tr("Of {name}, only these read without asking: {tools}.", name=name, tools=in_a_row(each.reads))
        elif each.reads is not None:
            yield tr("Every tool of {name} asks first.", name=name)


def _further_connectors(policy: Policy) -> str:
    return "" if policy.any_connector else _only(list(map(_address, policy.allow.connectors or ())))


def _address(connector: ConnectorRule | ConnectorSettings) -> str:
    return connector.preset or connector.url or " ".join(connector.command)


def _only(names: list[str]) -> str:
    return tr("You can add only: {names}.", names=in_a_row(names)) if names else tr("You cannot add your own.")


def _tools(policy: Policy) -> str:
    named = [each for each in policy.forbid.tools if BETWEEN in each]
    named += [f"{name}{BETWEEN}{it}" for name, connector in policy.connectors.items() for it in connector.forbidden]
    return in_a_row([*sorted(policy.forbid.own_tools), *named])


def _budgets(policy: Policy) -> str:
    limits = in_a_row(each for currency, budget in policy.budgets.items() for each in _limits(currency, budget))
    return limits and tr("At most {limits}.", limits=limits)


def _limits(currency: str, budget: Budget) -> Iterator[str]:
    if budget.task is not None:
        yield tr("{amount:,.12g} {currency} a task", amount=budget.task, currency=currency)
    if budget.day is not None:
        yield tr("{amount:,.12g} {currency} a day", amount=budget.day, currency=currency)
    if budget.month is not None:
        yield tr("{amount:,.12g} {currency} a month", amount=budget.month, currency=currency)


def _mirror(policy: Policy) -> str:
    return tr("Models are downloaded from {mirror}.", mirror=mirror) if (mirror := policy.builtin.mirror) else ""


def _keep(policy: Policy) -> Iterable[str]:
    keep = policy.keep
    most = {
        tr("Conversations"): keep.conversations_days,
        tr("Runs of schedules and agents"): keep.runs_days,
        tr("Copies for undo"): keep.undo_days,
        tr("Backups"): keep.backups_days,
        tr("Counts and costs"): keep.usage_days,
        tr("Audit log"): keep.audit_days,
    }
    for what, days in most.items():
        if days:
            yield tr_count("{what}: at most {count} day.", "{what}: at most {count} days.", days, what=what)
    if days := keep.audit_least_days:
        yield tr_count("Audit log: at least {count} day.", "Audit log: at least {count} days.", days)


def _report(policy: Policy) -> Iterator[str]:
    if policy.value.model_fields_set:
        yield tr("Your company states estimates for the report.")
    if policy.reporting:
        yield tr("Counts and costs, never content, are sent to {server}.", server=policy.reporting.server)
