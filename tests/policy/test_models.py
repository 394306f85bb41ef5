import tomllib

import pytest

from app.base.problem import Problem
from app.protocol.account import SetProvider, SignOut
from app.protocol.conversations import Ask
from app.protocol.models import AddModel, DownloadModel, FindModels, ListModels, RemoveModel, SetBudget, SetModelKey
from app.protocol.tasks import GetTask
from app.protocol.voice import PrepareVoice
from tests.support.model import Reply, ScriptedModel, call
from tests.support.policy import WHOM, Administrator, denied
from tests.support.waiting import until

PRICE = "price = { input = 1, output = 1 }"


@pytest.fixture
def firm():
    scripted = ScriptedModel()
    scripted.rules = f'[models.firm]\nbase_url = "{scripted.url}"\nmodel = "firm"\n'
    yield scripted
    scripted.close()


def test_a_model_that_is_not_allowed_gets_no_request_of_any_kind(deskhand, model, admin, firm):
    deskhand.configure('[routing]\norder = ["office", "builtin"]\ndefault = "office"', model)
    admin.rules(f"{firm.rules}[allow]\nbuiltin = false")
    firm.script("Hello.", Reply("No.", status=400))
    assert deskhand.ask().answer == "Hello." and deskhand.ask().state == "failed"
    assert [WHOM in deskhand.ask(model=name).error for name in ("office", "builtin")] == [True, True]
    draft = {"settings": {"base_url": model.url, "model": "x"}}
    for request in (AddModel(**draft), FindModels(**draft), DownloadModel(), RemoveModel(name="firm")):
        with pytest.raises(Problem, match=WHOM):
            deskhand.call(request)
    assert not model.requests and len(denied(deskhand)) == 6
    assert [each.name for each in deskhand.call(ListModels()).providers] == ["firm"]
    assert "does not allow scripted at" in deskhand.run("policy").stdout
    admin.rules("[allow]")
    assert deskhand.ask().state == "done" and model.requests


def test_a_model_that_is_forbidden_during_a_call_does_not_step_in(deskhand, model, admin, firm):
    deskhand.configure(firm.rules, model)

    def forbid_and_fail(_):
        admin.rules(f'[allow]\nmodels = [{{ base_url = "{firm.url}" }}]')
        return Reply("No.", status=400)

    firm.script(forbid_and_fail)
    assert WHOM in deskhand.ask().error and not model.requests


def test_no_card_lifts_the_companys_budget_and_the_task_goes_on_when_it_is_raised(deskhand, model, admin, firm):
    rules = f"{firm.rules}{PRICE}\n[allow]\nany = ['models']\n[budgets.USD]\n"
    admin.rules(f"{rules}day = 1")
    deskhand.configure('[routing]\norder = ["firm"]\n', model)
    deskhand.call(SetBudget(currency="USD", limits={"task": 0.001, "day": 1}))
    assert tomllib.loads(deskhand.paths.settings.read_text())["budgets"] == {"USD": {"task": 0.001}}
    assert "cannot count office" in deskhand.ask(model="office").error and not model.requests
    firm.script(Reply(calls=call("list_files").calls, usage=(1_000_000, 1)))
    task = deskhand.answer(deskhand.ask(folder=str(deskhand.files)), "once")
    assert task.question.choices == ["no"] and WHOM in task.question.reason and "budget" in denied(deskhand)
    deskhand.call(SetBudget(currency="USD", limits={"task": None}))
    admin.rules(f"{rules}day = 5")
    until(lambda: deskhand.call(GetTask(id=task.id)).state == "done")


def test_downloads_go_to_the_companys_mirror_whatever_the_person_sets(deskhand, model, admin, firm, tmp_path):
    asked = {"mirror": [], "other": []}

    class Pages(dict):
        def get(self, path):
            asked[self["name"]].append(path)

    firm.pages, model.pages = Pages(name="mirror"), Pages(name="other")
    deskhand.environment |= {"HF_ENDPOINT": model.url, "XDG_CACHE_HOME": str(tmp_path / "cache")}
    deskhand.configure(f'[builtin]\nmirror = "{model.url}"')
    admin.rules(f'[builtin]\nmirror = "{firm.url}"')
    assert deskhand.wait(deskhand.call(DownloadModel())).state == "failed"
    with pytest.raises(Problem):
        deskhand.call(PrepareVoice(id="1"))
    assert not asked["other"] and {"whisper" in path for path in asked["mirror"]} == {True, False}


@pytest.mark.long
def test_the_persons_key_does_not_follow_a_name_to_the_companys_model(with_keyring, firm, tmp_path):
    admin = Administrator(with_keyring, tmp_path)
    with_keyring.call(SetModelKey(name="office", key="my-own-key"))
    admin.rules(firm.rules.replace("models.firm", "models.office"))
    with_keyring.ask()
    with_keyring.call(SetModelKey(name="office", key="key-for-work"))
    with_keyring.ask()
    assert firm.keys == [None, "Bearer key-for-work"]


def test_work_needs_a_sign_in_at_the_companys_provider(with_keyring, company, model, tmp_path):
    Administrator(with_keyring, tmp_path).rules(company.settings)
    with pytest.raises(Problem, match="once you have signed in"):
        with_keyring.call(Ask(text="Hello"))
    with pytest.raises(Problem, match=WHOM):
        with_keyring.call(SetProvider(issuer=model.url, client_id="mine"))
    company.sign_in(with_keyring, "alice")
    assert with_keyring.ask().state == "done" and "login" not in with_keyring.paths.settings.read_text()
    with_keyring.call(SignOut())
    with pytest.raises(Problem, match="once you have signed in"):
        with_keyring.call(Ask(text="Hello"))
