"""Step 3 and the minutes' document, within whole follow-ups."""

from pathlib import Path

import docx
import pytest

from app.protocol.connectors import SetSecrets
from app.protocol.projects import AddForge, SetMember
from app.protocol.tasks import CancelTask
from tests.support.meetings import Office
from tests.support.minutes import action, decision, taking_minutes
from tests.support.projects import BY_HAND, Folder
from tests.support.waiting import until

LINES = [
    ("Mei Chen", "I will update the Q3 budget."),
    ("Li Wei", "我来完善市场推广方案。"),
    ("Tom Baker", "I will check the price list and the travel policy."),
    ("Tom Baker", "I will send the risk register and the hiring plan."),
    ("Li Wei", "I will call the supplier."),
]
TEXTS = [
    "Update the Q3 budget",
    "完善市场推广方案",
    "Check the price list and the travel policy",
    "Send the risk register and the hiring plan",
    "Call the supplier",
]
ACTIONS = [action(text, said, speaker) for text, (speaker, said) in zip(TEXTS, LINES, strict=True)]


def links(items):
    return [[(link.url or link.title, link.editable) for link in item.links] for item in items]


def test_tencent_docs_in_each_edition_and_with_each_fault(with_keyring, model):
    with Office(with_keyring, model, "docs") as office:
        docs, model.otherwise = office.docs, taking_minutes([], ACTIONS)
        plan = docs.add("市场推广方案（终稿）", owner="Li Wei")
        docs.add("Price list v1"), docs.add("Price list v2"), docs.add("Travel policy", "folder")
        docs.add("Risk register", url="https://docs.qq.com.example.com/doc/D1")
        hiring = docs.add("Hiring_plan", url="https://docs.qq.com/doc/D2?url=https://example.com").partition("?")[0]

        def review(**options):
            docs.calls.clear()
            task = office.follow_up(lines=LINES, **options)
            assert task.question.kind == "review"
            with_keyring.call(CancelTask(id=task.id))  # or it would search again with each new token
            return task.question.review

        for edition, may_edit in (("current", "yes"), ("older", "not checked"), ("oldest", "not checked")):
            docs.become(edition)
            with_keyring.call(SetSecrets(name="docs", secrets={"token": "other"}))  # it lists the tools again
            docs.sign_in(with_keyring)
            card = review()
            expected = [[(office.budget, "not checked")], [(plan, may_edit)], [], [(hiring, "not checked")], []]
            assert links(card.actions) == expected, (edition, card.notes)
            assert "2 documents in Tencent Docs fit “price list”, so none is linked." in card.notes
            assert len(docs.searched) == len(set(docs.searched)) <= 9 and "supplier" not in str(docs.calls)
        assert {name for name, _ in docs.calls} == {"search_space_file"}
        assert any(each["tool"] == "docs__search_space_file" for each in with_keyring.audit())

        causes = {
            "busy": "too often",
            "refuses": "无权限",
            "expired": "token",
            "garbled": "not understood",
            "hangs": "",
        }
        for fault, cause in causes.items():
            office.configure("[limits]\ncall_seconds = 0.4\n" * (fault == "hangs"))
            docs.fault, docs.spared = fault, 1
            card = review()
            assert links(card.actions) == [[(office.budget, "not checked")], [], [], [], []], fault
            assert any("Tencent Docs could not be searched" in it and cause in it for it in card.notes), card.notes
            assert len(set(docs.searched)) == 2

        office.configure(change=lambda text: text.replace("connectors.docs", "connectors.new"))
        docs.fault, task = None, office.follow_up(lines=LINES)
        assert "new needs your token" in str(task.question.review.notes)
        docs.sign_in(with_keyring, "new")
        card = until(lambda: (now := office.rest(task).question).id != task.question.id and now.review)
        assert card.actions[0].links and "token" not in str(card.notes)
        with_keyring.call(CancelTask(id=task.id))
        office.configure(change=lambda text: text.replace("[models.office]", "[models.office]\nlocal = true"))
        assert "local only, so Tencent Docs was not searched" in str(review(local_only=True).notes)
        assert not docs.calls


def test_a_project_knows_who_may_edit_and_the_minutes_are_a_document(deskhand, model):
    with Office(deskhand, model, "none") as office:
        office.configure(BY_HAND)
        lines = [*LINES, ("Mei Chen", "Agreed: **a** <br> [b](https://example.com) C:\\x\\* | \u202ec")]
        model.otherwise = taking_minutes([decision("# 1. `keep` *it*", lines[-1][1])], ACTIONS)
        files = {"Finance/Q3 budget.csv": "a", "市场推广方案.md": "b", "Travel policy.txt": "c", "Supplier.txt": "d"}
        project = Folder.create(deskhand, "Apollo", files)
        project.call(SetMember, login="mei.chen@example.com", role="writer")
        project.call(SetMember, login="li.wei@example.com", role="reader")
        task = office.follow_up(lines=lines, project="Apollo")
        card = task.question.review
        budget, policy = "Finance/Q3 budget.csv", "Travel policy.txt"
        assert links(card.actions) == [
            [(budget, "yes")],
            [("市场推广方案.md", "no")],
            [(policy, "not checked")],
            [],
            [],
        ]

        taken = Path(card.minutes_to)
        assert taken == deskhand.person / "Documents/Deskhand/Minutes 2026-12-01 Budget.docx"
        taken.parent.mkdir(parents=True, exist_ok=True)
        taken.write_text("Somebody's own.")
        card.actions[0].owner = "Li Wei"
        task = office.answer(task, actions=card.actions)
        outcome = office.outcome(task)
        assert task.state == "done" and links(outcome.actions)[0] == [(budget, "no")]
        assert taken.read_text() == "Somebody's own." and outcome.minutes.path == str(
            taken.with_stem(f"{taken.stem} (2)")
        )

        saved = docx.Document(outcome.minutes.path)
        text = "\n".join(each.text for each in saved.paragraphs)
        assert "Tuesday, 1 December 2026" in text and "Mei Chen, Li Wei, Tom Baker" in text
        assert "\n# 1. `keep` *it*\n" in text
        assert "Decision 1 · Mei Chen\n“Agreed: **a** <br> [b](https://example.com) C:\\x\\* | c”" in text
        assert [cell.text for cell in saved.tables[0].rows[1].cells] == [
            "1",
            f"Update the Q3 budget\n→ {budget} (the project Apollo; the owner may not edit it)",
            "Li Wei",
            "open",
            "DH-1",
        ]
        deskhand.undo(task)
        assert list(taken.parent.glob("*.docx")) == [taken]

        model.otherwise = taking_minutes([], ACTIONS[1:2])
        task = office.follow_up(lines=[LINES[1], ("王芳", "好的，那就这样。")], name='周会: "a"?*.txt')
        path = Path(office.outcome(office.answer(task, "no")).minutes.path)
        assert path.name == "会议纪要 周会 a.docx"
        assert {"决议", "待办事项", "发言原文"} <= {each.text for each in docx.Document(path).paragraphs}


@pytest.mark.long
def test_a_teams_server_that_is_down_holds_nothing_up(with_keyring, model, team_forge, company):
    with Office(with_keyring, model, "none") as office:
        office.configure(company.settings + BY_HAND)
        with_keyring.call(AddForge(forge=team_forge.url))
        company.sign_in(with_keyring, "alice")
        project = Folder.create(with_keyring, "Apollo", {"Q3 budget.csv": "a"}, team_forge.url)
        project.call(SetMember, login="mei.chen@example.com", role="reader")
        assert links(office.follow_up(project="Apollo").question.review.actions)[0] == [("Q3 budget.csv", "no")]
        team_forge.replicas[0].kill()
        card = office.follow_up(project="Apollo").question.review
        assert links(card.actions)[0] == [("Q3 budget.csv", "not checked")] and "members" in str(card.notes)
