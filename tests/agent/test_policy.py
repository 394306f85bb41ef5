import pytest

from app.agent.policy import allowed_by
from app.protocol.grants import Grant
from app.protocol.messages import Marks
from app.protocol.tasks import Effect, Target

FILE = Target(kind="file", name="/work/a.txt")
TEAM = Target(kind="destination", name="team@example.com")
MAKE = Target(kind="command", name="make")
BOXED = Target(kind="command", name="make", sandboxed=True)
SETTING = Target(kind="setting", name="schedule")


@pytest.mark.parametrize(
    ("effect", "target", "allows", "granted", "without_outside_text", "with_outside_text"),
    [
        ("read", FILE, "folder", "/work", True, True),
        ("write", FILE, "folder", "/work", True, True),
        ("write", FILE, "read", "/work", False, False),
        ("send", FILE, "folder", "/work", False, False),
        ("run", FILE, "folder", "/work", False, False),
        ("read", Target(kind="screen"), "folder", "/", False, False),
        ("write", FILE, "tool", None, True, True),
        ("write", FILE, "other_tool", None, False, False),
        ("send", TEAM, "tool", None, True, False),
        ("send", TEAM, "tool", "team@example.com", True, True),
        ("send", TEAM, "tool", "boss@example.com", False, False),
        ("run", MAKE, "tool", None, True, False),
        ("run", MAKE, "tool", "make", True, True),
        ("run", BOXED, "tool", None, True, True),
        ("configure", SETTING, "tool", None, False, False),
        ("configure", SETTING, "tool", "schedule", False, False),
    ],
)
def test_the_effects_table(effect, target, allows, granted, without_outside_text, with_outside_text):
    grants = [Grant(allows=allows, target=granted, source="test")]
    found = [allowed_by("tool", Effect(effect), [target], grants, Marks(outside_text=each)) for each in (False, True)]
    assert [source == "test" for source in found] == [without_outside_text, with_outside_text]


def test_every_target_needs_its_cover_and_a_call_without_targets_has_none():
    grants = [Grant(allows="folder", target="/work", source="test")]
    assert allowed_by("tool", Effect.READ, [FILE, Target(kind="file", name="/etc/a")], grants, Marks()) is None
    assert allowed_by("tool", Effect.READ, [], grants, Marks()) is None


def test_a_named_agent_needs_a_grant_even_to_read_an_account():
    mail, outside = [Target(kind="account", name="Work")], Marks(outside_text=True)
    grants = [Grant(allows="read_mail", source="given")]
    assert allowed_by("search_mail", Effect.READ, mail, grants, outside) == "connected account"
    assert allowed_by("search_mail", Effect.READ, mail, grants, outside, accounts=False) is None
    assert allowed_by("read_mail", Effect.READ, mail, grants, outside, accounts=False) == "given"
