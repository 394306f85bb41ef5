from app.agent.kits import _words
from app.base.prompts import prompt
from tests.support.model import call
from tests.support.plain_server import tool


def offered(model):
    return {each["function"]["name"] for each in model.requests[-1]["tools"]}


def test_a_kit_comes_by_name_cue_or_description_and_stays_with_its_conversation(deskhand, model):
    deskhand.ask()
    core = offered(model)
    assert (
        all(name in str(model.requests[0]["tools"]) for name in _words().keys() - {"projects"})
        and "list_events" not in core
    )
    for query, wanted, unwanted in (
        ("calendar and mail", {"list_events", "search_mail"}, "search_web"),
        ("整理下载", {"sort_folder"}, "list_events"),
        ("decline somebody's event", {"cancel_event"}, "zip_files"),
    ):
        model.script(call("find_tools", query=query))
        task = deskhand.ask()
        assert wanted <= offered(model) and unwanted not in offered(model), query
    deskhand.ask(conversation=task.conversation)
    assert "cancel_event" in offered(model)

    model.script(call("write_file", path="letter.docx", content="Hello"))
    deskhand.ask()
    assert offered(model) - core == {"create_document", "edit_document"}

    taught = {
        line.partition(" -> ")[2]
        for file in ("choose", "choose-kit")
        for line in prompt(f"{file}-examples").splitlines()
    }
    for_recipes = {"update_memory", "tracker_create", "tracker_change", "tracker_instruct"}
    assert {each["name"] for each in deskhand.json("tool", "list")} - taught == {"read_result", *for_recipes}


def test_a_search_that_means_a_kit_finds_a_connectors_tools_too_unless_it_is_local_only(deskhand, model, serve):
    deskhand.configure(serve(tool("send_mail_merge")).settings("crm"), model)
    deskhand.paths.settings.write_text(deskhand.paths.settings.read_text() + "local = true\n")
    deskhand.json("tool", "list")
    for local_only in (False, True):
        model.script(call("find_tools", query="send mail"))
        deskhand.ask(local_only=local_only)
        assert "send_mail" in offered(model) and ("crm__send_mail_merge" in offered(model)) != local_only
