"""Any other task's change in a synced folder is a send."""

import shutil
import zipfile

import docx
import pytest

from app.base.problem import Problem
from app.protocol.grants import MarkLocal
from app.protocol.projects import CreateProject
from app.protocol.tasks import Answer, AnswerQuestion, CancelTask
from tests.support.installation import tree
from tests.support.model import call, calls
from tests.support.waiting import until


def test_every_tool_asks_with_the_projects_name_also_in_granted_folders(deskhand, model, share):
    folder = deskhand.person / "Documents/Deskhand/Launch"
    project = share(deskhand, "Launch", {"plan.md": "Plan", "a/b.txt": "B"}, folder)
    (word := docx.Document()).add_paragraph("Old")
    word.save(folder / "offer.docx")
    project.write("plan.md", "The plan")
    deskhand.file("own.txt", "Own")
    with zipfile.ZipFile(deskhand.files / "own.zip", "w") as archive:
        archive.writestr("x.txt", "x")
    (deskhand.files / "link").symlink_to(folder)
    writes = [
        call("write_file", path=f"{folder}/new.md", content="x"),
        call("write_file", path="link/through.md", content="x"),
        call("move_file", path="own.txt", to=f"{folder}/"),
        call("move_file", path=f"{folder}/plan.md", to=f"{deskhand.files}/"),
        call("trash_file", path=f"{folder}/a"),
        call("trash_file", path=str(folder)),
        call("copy_files", paths="*.txt", to=str(folder)),
        call("move_files", paths=f"{folder.parent}/**/*.txt", to=str(deskhand.files)),
        call("sort_folder", folder=str(folder)),
        call("zip_files", paths="own.txt", to=f"{folder}/all.zip"),
        call("unzip_file", path="own.zip", to=str(folder)),
        call("create_document", path=f"{folder}/memo.docx", content="x"),
        call("edit_document", path=f"{folder}/offer.docx", old="Old", new="New"),
        call("create_workbook", path=f"{folder}/book.xlsx", rows=[["a"], ["1"]]),
        call("run_command", command=f"echo x > {folder}/made.txt"),
    ]

    def files():
        return {path: facts for path, facts in tree(folder).items() if not path.startswith(".deskhand")}

    before, options = files(), {"folder": str(deskhand.files), "allow": ["write_file", "run_command"]}
    model.script(call("read_file", path=f"{folder}/plan.md"), calls(*writes))
    task, cards = deskhand.ask(**options), []
    while task.question:
        cards += task.question.calls
        task = deskhand.answer(task, "no")
    assert [card.tool for card in cards] == [each.calls[0][0] for each in writes]
    assert all(card.effect == "send" and "the project “Launch”" in card.reason for card in cards)

    model.script(calls(*writes, call("write_file", path=f"{folder}/.deskhand/manifest.json", content="x")))
    assert deskhand.ask(local_only=True, **options).state == "done"
    assert all("local only" in each for each in model.results[:-1]) and "nothing is changed there" in model.results[-1]
    assert files() == before
    for marked in (folder, folder / "a", folder.parent):
        with pytest.raises(Problem, match="is synced with the project “Launch”"):
            deskhand.call(MarkLocal(path=str(marked)))

    # Taking from it, and writing beside it, send nothing.
    model.script(
        calls(
            call("copy_files", paths=f"{folder}/*.md", to="here"),
            call("copy_files", paths="own.txt", to=str(folder.parent)),
        )
    )
    assert deskhand.ask(**options).state == "done" and (deskhand.files / "here/plan.md").exists()

    # A standing approval names the project, and so holds with outside text, and for no other project.
    other = share(deskhand, "Other", {}, folder.with_name("Other"))
    model.script(writes[0])
    assert deskhand.answer(deskhand.ask(), "always").state == "done"
    model.script(call("read_file", path=f"{folder}/plan.md"), call("write_file", path=f"{folder}/more.md", content="x"))
    assert deskhand.undo(deskhand.ask()).restored == [f"Undone: Created {folder}/more.md"]
    (undone,) = [each for each in deskhand.audit() if each["tool"] == "undo"]
    assert undone["effect"] == "send" and "the project “Launch”" in undone["targets"][1]
    model.script(call("write_file", path=f"{other.folder}/more.md", content="x"))
    assert "the project “Other”" in deskhand.ask().question.reason

    # What a conversation that is local only took out of a folder does not return once that is synced.
    secret = deskhand.file("Later/secret.txt", "Secret")
    model.script(call("trash_file", path=str(secret)))
    task = deskhand.ask(local_only=True, **options)
    deskhand.call(CreateProject(name="Later", folder=str(secret.parent)))
    assert "local only, and the project “Later”" in deskhand.undo(task).left[0] and not secret.exists()


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs the sandbox")
def test_a_command_in_a_project_reaches_its_checkout_alone(deskhand, model, share):
    project = share(deskhand, "Launch", {"plan.md": "Plan"})

    # With the whole home folder, in a project or not, a command sees no checkout that is made while it runs.
    home, checkouts = deskhand.person, "$(find ~ -name 'Launch-*' | wc -l) checkouts"
    for seen, within in enumerate([None, project.id]):
        waits = f"touch ~/began{seen} mine.txt; until [ -e ~/go{seen} ]; do sleep 0.1; done; echo {checkouts}"
        model.script(call("run_command", command=f"{waits}; touch .envrc"))
        first = deskhand.ask(folder=str(home), project=within)
        deskhand.call(AnswerQuestion(id=first.question.id, answer=Answer(choice="once")))
        until((home / f"began{seen}").exists)
        model.script(call("read_clipboard"))
        second = project.ask()
        (home / f"go{seen}").touch()
        assert deskhand.wait(first).state == "done" and f"{seen} checkouts" in model.results[0]
        assert "mine.txt" in model.results[0] and "Launch-" not in model.results[0] and "taken out" in model.results[0]
        deskhand.call(CancelTask(id=second.id))
    assert [each.path for each in project.history()[0].files] == ["mine.txt"]

    probe = (
        f"cat plan.md; echo x > .deskhand/x; ls {deskhand.home} {project.folder}; ls .. | wc -l; env; date >> log.txt"
    )
    model.script(call("run_command", command=probe))
    assert deskhand.answer(project.ask(), "always").state == "done"
    (result,) = model.results
    assert result.startswith("Plan") and result.count("No such file") == 2 and "Read-only" in result
    assert "DESKHAND" not in result and "\n1\n" in result
    model.script(call("run_command", command=probe))
    assert project.ask().state == "done" and len(project.read("log.txt").splitlines()) == 2
