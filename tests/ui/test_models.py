import tomllib

import pytest
from PySide6.QtWidgets import QPushButton

from app.base.problem import Problem
from app.base.sections.models import PROVIDERS
from app.ui.amounts import Amount
from tests.support.model import Reply


def saved(deskhand):
    return tomllib.loads(deskhand.paths.settings.read_text())


@pytest.fixture
def two(deskhand, model, sit_down):
    second = (
        f'[models.second]\nbase_url = "{model.url}"\nmodel = "second"\nlocal = true\nlevel = "strong"\nvision = true'
    )
    deskhand.configure(f'[routing]\norder = ["office", "second"]\n{second}', model)
    return sit_down()


def test_a_provider_is_picked_asked_for_its_models_tested_and_changed(seat, deskhand, model):
    model.pages["/v1/models"] = {"data": [{"id": "small"}, {"id": "large"}]}
    seat.click("Models")
    seat.click("Connect a provider")
    seat.choose("Provider", "DeepSeek")
    assert seat.control("Address").currentText() == "https://api.deepseek.com"
    seat.control("Address").setCurrentText(model.url)
    seat.click("List its models")
    seat.see("2 to choose from")
    model.script(Reply("Bad key", status=401))
    seat.click("Test and save")
    seat.see("Its key is missing")
    seat.click("Test and save")
    seat.click("Edit large")
    seat.fill("Price of input", "0,5")
    seat.fill("Price of output", "2")
    seat.click("Test and save")
    seat.see("0.5 / 2 USD")
    assert saved(deskhand)["models"]["large"]["provider"] == "deepseek"
    assert "context_window" not in saved(deskhand)["models"]["large"]


def test_the_order_auto_and_a_budget_are_set_on_the_page(two, deskhand):
    two.click("Models")
    two.click("Try second earlier")
    two.until(lambda: two.named("Try office earlier"))
    two.choose("Model that answers", "Auto")
    two.fill("For a month", "20")
    two.click("Save the budget")
    two.see("Saved.")
    assert saved(deskhand)["routing"] == {"default": "auto", "order": ["second", "office"]}
    assert saved(deskhand)["budgets"] == {"USD": {"month": 20}}


@pytest.mark.peer_fault(22)
def test_a_cut_answer_stays_with_a_retry_button_and_the_next_names_its_model(two, model):
    model.script(Reply("The total is", finish=None), "Whole.")
    two.send("Total?")
    two.see("office · cut short")
    two.click("Retry")
    two.see("second · office failed")
    assert "The total is" in two.text and not two.named("Retry")


def test_the_model_is_switched_and_the_conversation_kept_local_beside_the_message(two, model):
    two.send("Hello")
    two.click("Ask a stronger model")
    two.see("you asked for a stronger model")
    two.control("Local only").click()
    next(each for each in two.shown(QPushButton) if each.text() == "Keep it local").click()
    two.until(two.control("Local only").isChecked)
    model.script("Kept here.")
    two.until(lambda: two.named("Send"))
    two.send("A secret")
    two.see("Kept here.")
    assert model.requests[-1]["model"] == "second" and not two.control("Local only").isEnabled()
    two.click("New conversation (Ctrl+N)")
    assert not two.control("Local only").isChecked()


@pytest.mark.parametrize("edited", [False, True])
def test_a_capture_shows_in_the_chat_unless_its_text_was_edited(two, model, edited):
    two.choose("Model for this conversation", "second")
    two.window.chat.captured.read((PROVIDERS / "purple.png").read_bytes(), "Captured text")
    assert two.control("Send the picture too").isChecked()
    if edited:
        two.window.chat.captured._text.setPlainText("Only this")
    two.send("What is it?")
    two.see("Done.")
    assert bool(two.named("Picture")) == ("image_url" in str(model.requests)) == (not edited)


@pytest.mark.parametrize("meanwhile", ["nothing", "another capture", "another conversation"])
def test_enter_waits_for_a_capture_and_sends_no_other_and_nowhere_else(two, meanwhile):
    chat, image = two.window.chat, (PROVIDERS / "purple.png").read_bytes()
    two.fill("Message", "What is it?")
    chat.captured.read(image, "Captured text")
    chat.composer.submitted.emit()
    if meanwhile == "another capture":
        chat.captured.discard()
        chat.captured.read(image, "Captured text")
    elif meanwhile == "another conversation":
        chat.open(None)
    two.until(lambda: not chat.captured.reading)
    assert chat.composer.input.toPlainText() == ("" if meanwhile == "nothing" else "What is it?")
    assert chat.captured.isHidden() == (meanwhile == "nothing")


@pytest.mark.parametrize(
    ("typed", "amount"),
    [("0,5", 0.5), ("1 000", 1000), ("0.125", 0.125), ("", None), ("1,000", "two ways"), ("$5", "only a number")],
)
def test_an_amount_is_read_as_people_type_it(qtbot, typed, amount):
    field = Amount("Limit", "")
    field.setText(typed)
    if isinstance(amount, str):
        with pytest.raises(Problem, match=amount):
            field.amount()
    else:
        assert field.amount() == amount
