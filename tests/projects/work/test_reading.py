"""Pointers, the kit and the explorer."""

import json
import zipfile

from app.projects.work.findings import Findings
from app.protocol.explorer import Explore
from app.protocol.projects import SearchProject
from tests.support.model import call, calls

TABLE = "Item,Amount\n" + "Anchor and chain for the harbour boats,2\n" * 7000
LEASE = "Lease of the harbour office\fThe rent is €1,250 a month, due on the third.\fNotice is three months."


def test_tools_get_real_files_where_a_checkout_holds_pointers(deskhand, model, share):
    film = bytes(21 * 2**20)
    tables = {
        f"{name}/costs.csv": TABLE + f"{name},{at}\n"
        for at, name in enumerate(["read", "add", "out", "zip", "run", "move"])
    }
    project = share(
        deskhand, "Launch", {"film.bin": film, **tables}, settings="[projects.limits]\nplain_file_mb = 0.1\n"
    )
    deskhand.call(SearchProject(project=project.id, query="anchor"))
    model.script(
        calls(call("search_files", query="anchor"), call("find_files", min_mb=20)),
        call("list_files"),
        call("list_files", folder="read"),
        call("read_file", path="read/costs.csv"),
        call("query_tables", sql="SELECT sum(Amount) FROM data", files=["add"]),
        call("copy_files", paths="out", to=str(deskhand.files)),
        call("zip_files", paths="zip/*", to=f"{deskhand.files}/all.zip"),
        call("move_file", path="move/costs.csv", to="./moved.csv"),
        call("read_file", path="moved.csv"),
        call("run_command", command="wc -c run/*.csv; sed -i 1d *.bin; ls # costs.csv"),
        call("fetch_files", paths="film.bin"),
        call("run_command", command="wc -c *.bin"),
    )
    task = project.ask(folder=str(deskhand.files), allow=["run_command"])
    assert task.state == "done", task
    searched, found, listed, small, read, summed, _, _, _, moved, ran, _, counted = model.results
    assert "git-lfs" not in str(model.requests) and "Anchor and chain" in searched
    assert "film.bin (22 MB, not fetched yet" in found and "film.bin (22,020,096 bytes, not fetched yet)" in listed
    assert "not fetched yet" in small
    assert "Anchor" in read and "Anchor" in moved and "14001" in summed.replace(",", "")
    assert (deskhand.files / "out/costs.csv").read_text() == tables["out/costs.csv"]
    assert zipfile.ZipFile(deskhand.files / "all.zip").read("costs.csv").decode() == tables["zip/costs.csv"]
    assert f"{len(tables['run/costs.csv'])} run" in ran and "pointer there: film.bin" in ran
    assert "these files are as before: film.bin" in ran
    assert counted.startswith(f"{len(film)} film.bin")
    assert {each.path for each in project.history()[0].files} == {"move/costs.csv", "moved.csv"}
    assert project.read("moved.csv") == tables["move/costs.csv"]


def test_a_chat_searches_and_explores_and_gets_only_checked_findings(deskhand, model, share):
    deskhand.ask()
    assert "projects" not in json.dumps(model.requests[-1]["tools"])
    project = share(deskhand, "Harbour", {"legal/lease.txt": LEASE, "notes.md": "The boats are blue."})
    share(deskhand, "Payroll", {"pay.txt": "The rent of Ana is a secret."})
    project.write("notes.md", "The boats are green.")

    model.script(call("find_tools", query="projects"), call("search_project", query="rent"))
    model.script(
        call("search_project", query="rent", project="harbour"),
        call("project_history", project="Harbour", change=2, path=f"{project.folder}/notes.md"),
    )
    assert deskhand.ask().state == "done" and model.sizes[1] < 6000
    _, which, found, changed = model.results
    assert "“Payroll”" in which and "[legal/lease.txt, page 2]" in found and "+The boats are green." in changed

    model.script(call("search_project", query="rent", project="Payroll"))
    task = project.ask()
    assert "another project" in task.question.reason and "explore_project" in json.dumps(model.requests[-1]["tools"])
    deskhand.answer(task, "no")

    claims = [
        {"path": "legal/lease.txt", "page": 1, "excerpt": "the rent is 1250 a month, due on the third"},
        {"path": "legal/lease.txt", "page": 3, "excerpt": "Notice is one day."},
        {"path": "notes.md", "page": 1, "excerpt": "Made up"},
        {"path": "../Payroll/pay.txt", "page": 1, "excerpt": "The rent of Ana is a secret."},
    ]
    model.script(
        call("explore_project", question="What is the rent?"),
        calls(
            call("list_project"),
            call("grep_project", pattern="rent", project="Payroll"),
            call("write_file", path="x", content="x"),
        ),
        call("read_project", path="legal/lease.txt", page=3),
        json.dumps({"findings": claims}),
    )
    assert project.ask().state == "done"
    listed, grepped, refused, _ = [each["content"] for each in model.requests[-2]["messages"] if each["role"] == "tool"]
    assert (
        "notes.md" in listed
        and "1,250" in grepped
        and "Only these" in refused
        and "secret" not in str(model.requests[:-2])
    )
    assert model.results[0].split("\n\n")[:-1] == [
        "[legal/lease.txt, page 2]\nThe rent is €1,250 a month, due on the third.",
        "[legal/lease.txt, page 3]\nNotice is three months.",
    ]

    # What the project's own tools have shown counts as read, in part or whole.
    model.script(
        calls(call("read_project", path="notes.md"), call("read_project", path="legal/lease.txt", page=2)),
        call("write_file", path="legal/lease.txt", content="The rent is €1,300 a month."),
    )
    chat = project.ask()
    assert "Only a part of lease.txt was read" in model.results[2] and project.read("legal/lease.txt") == LEASE
    project.write("notes.md", "The boats are red.")
    model.script(call("write_file", path="notes.md", content="The boats are green, and new."))
    deskhand.ask(conversation=chat.conversation)
    assert project.read("notes.md") == "The boats are red." and "has changed since" in model.results[-1]

    project.write("page.html", "<p>Open on <a href='hours.html'>weekdays</a></p>")
    model.script(call("write_file", path="page.html", content="Open daily"))
    assert "saw only this file's text" in project.ask(files=[project.folder / "page.html"]).question.reason

    # A model that never stops is stopped, and what has been met is given.
    asked, model.otherwise = (
        len(model.requests),
        lambda _: call("search_project", query=f"notice {len(model.requests)}"),
    )
    findings = Findings.model_validate_json(
        deskhand.wait(deskhand.call(Explore(project="Harbour", question="rent"))).answer
    )
    assert len(model.requests) - asked == 7 and "rounds" in findings.ending
    assert [(each.path, each.page) for each in findings.others] == [("legal/lease.txt", 2), ("legal/lease.txt", 3)]
