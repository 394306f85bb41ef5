"""Finds a person's calendars on a CalDAV server, from its host or any address on it."""

from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urljoin

from app.agent.tools import NoAccess
from app.base.language import tr
from app.base.problem import Problem
from app.systools.accounts.api import Rejected
from app.systools.calendar.dav import Dav, Resource, last_name, same_place
from app.systools.calendar.source import Place

USUAL_NAMES = ("default", "personal", "calendar", "home", "work")
PRINCIPAL = ("C:calendar-home-set", "C:calendar-user-address-set", "C:schedule-inbox-URL", "C:schedule-outbox-URL")
CALENDAR = (
    *("D:resourcetype", "D:displayname", "D:owner", "D:current-user-privilege-set"),
    *("C:supported-calendar-component-set", "C:schedule-calendar-transp"),
)


@dataclass
class Home:
    principal: str
    url: str
    addresses: list[str] = field(default_factory=list)
    outbox: str = ""
    """Only a server that tells guests itself has one."""
    own: list[Place] = field(default_factory=list)
    shared: dict[str, list[Place]] = field(default_factory=dict)
    """By the user name of whoever shares them."""


async def discover(dav: Dav, url: str) -> Home:
    principal = await _principal(dav, url)
    facts = next(iter(await dav.find(principal, 0, *PRINCIPAL)), None)
    homes = (facts and facts.links("C:calendar-home-set")) or [principal]
    home, defaults = Home(principal, homes[0]), [url]
    if facts:
        links = facts.links("C:calendar-user-address-set")
        home.addresses = [unquote(each[7:]) for each in links if each.lower().startswith("mailto:")]
        outboxes = facts.links("C:schedule-outbox-URL")
        if outboxes and "calendar-auto-schedule" in (await dav.call("OPTIONS", home.url)).headers.get("DAV", ""):
            home.outbox = outboxes[0]
        for inbox in facts.links("C:schedule-inbox-URL"):
            with suppress(NoAccess, Rejected):
                for found in await dav.find(inbox, 0, "C:schedule-default-calendar-URL"):
                    defaults += found.links("C:schedule-default-calendar-URL")
    for each in homes:
        for place, owner in await calendars_in(dav, each):
            if owner in ("", last_name(principal), last_name(each), last_name(place.url)):
                home.own.append(place)
            else:
                home.shared.setdefault(owner, []).append(place)

    def rank(place: Place) -> tuple[object, ...]:
        usual = last_name(place.url) in USUAL_NAMES or place.name.casefold() in USUAL_NAMES
        return *(not same_place(place.url, each) for each in defaults), not usual, place.url

    home.own.sort(key=rank)
    return home


async def calendars_in(dav: Dav, url: str) -> list[tuple[Place, str]]:
    """Each with the user name of its owner."""
    kinds = "C:supported-calendar-component-set/C:comp"
    return [
        (_place(each), last_name(next(iter(each.links("D:owner")), "")))
        for each in await dav.find(url, 1, *CALENDAR)
        if each.has("D:resourcetype/C:calendar") and (each.has(f"{kinds}[@name='VEVENT']") or not each.has(kinds))
    ]


async def colleagues(dav: Dav, home: Home, address: str, own_address: str) -> list[Place]:
    """Those that they share with the person. A name without a domain counts where the person's own is made so."""
    local, _, domain = address.casefold().rpartition("@")
    short = f"{last_name(home.principal)}@{domain}" == own_address.casefold()
    name = local if short else address.casefold()
    if name not in home.shared and last_name(home.url) == last_name(home.principal) and name.strip("."):
        with suppress(NoAccess, Rejected):
            beside = urljoin(f"{home.url.rstrip('/')}/", f"../{quote(name, safe='')}/")
            return [place for place, _ in await calendars_in(dav, beside)]
    return home.shared.get(name, [])


async def _principal(dav: Dav, url: str) -> str:
    for start in (url, urljoin(url, "/.well-known/caldav")):
        with suppress(NoAccess, Rejected):
            for found in await dav.find(start, 0, "D:current-user-principal"):
                if links := found.links("D:current-user-principal"):
                    return links[0]
    raise Problem(
        tr("No calendar server lets you in at {url}. Check the address, the user name and the password.", url=url)
    )


def _place(found: Resource) -> Place:
    rights = "D:current-user-privilege-set/D:privilege"
    writes = any(found.has(f"{rights}/D:{each}") for each in ("all", "write", "write-content"))
    return Place(
        found.text("D:displayname") or last_name(found.url),
        f"{found.url.rstrip('/')}/",
        writable=writes or not found.has(rights),
        blocks=not found.has("C:schedule-calendar-transp/C:transparent"),
    )
