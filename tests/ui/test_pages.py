import tomllib

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QComboBox, QFileDialog, QInputDialog, QLineEdit, QMessageBox, QWidget

from app.ui.pages import PAGES


def titles(seat):
    found = seat.named("Conversations")[-1]
    return [found.item(row).text().splitlines()[0] for row in range(found.count())]


@pytest.fixture
def listing(seat, deskhand, model):
    model.script("Walnuts.", "Lisbon.")
    deskhand.ask("What goes in the cake?")
    deskhand.ask("Where is the fair?")
    seat.window.go_to("Conversations")
    seat.until(lambda: titles(seat) == ["Where is the fair?", "What goes in the cake?"])
    return seat


def test_a_conversation_is_found_by_its_words_and_opened(listing):
    listing.fill("Search conversations", "walnut")
    listing.until(lambda: titles(listing) == ["What goes in the cake?"])
    listing.qtbot.keyClick(listing.control("Search conversations"), Qt.Key_Return)
    listing.see("Walnuts.")


def test_a_conversation_is_renamed(listing, monkeypatch):
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, text: ("Trade fair", True))
    listing.click("Rename")
    assert listing.until(lambda: "Trade fair" in titles(listing))


def test_delete_asks_and_then_leaves_no_byte(listing, deskhand):
    listing.click("Delete")
    next(each for each in listing.window.findChild(QMessageBox).buttons() if each.text() == "Delete").click()
    listing.until(lambda: titles(listing) == ["What goes in the cake?"])
    listing.until(lambda: b"Lisbon" not in deskhand.stored_bytes())
    assert b"Walnuts" in deskhand.stored_bytes()


def test_a_folder_is_granted_and_revoked(seat, deskhand, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(deskhand.files))
    seat.click("Folders")
    seat.click("Grant a folder…")
    seat.control(f"Revoke {deskhand.files}")
    assert [grant["target"] for grant in deskhand.json("grant", "list")] == [str(deskhand.files)]
    seat.click(f"Revoke {deskhand.files}")
    seat.see("Nothing is granted yet")
    assert deskhand.json("grant", "list") == []


def test_the_first_run_offers_both_kinds_of_model_and_connects_a_provider(sit_down, deskhand, model, tmp_path):
    deskhand.configure()
    deskhand.environment["XDG_CACHE_HOME"] = str(tmp_path / "cache")
    seat = sit_down()
    seat.see("slower, more often wrong")
    assert seat.named("Use the built-in model")
    seat.click("Connect a provider")
    seat.until(lambda: seat.control("Provider").count() > 1)
    seat.fill("Address", f"{model.url}/chat/completions")
    seat.fill("Model", "large")
    seat.click("Test and save")
    seat.until(lambda: not seat.named("Address"))
    assert tomllib.loads(deskhand.paths.settings.read_text())["models"]["large"]["base_url"] == model.url
    seat.send("Hello")
    seat.see("Done.")


def test_a_mistake_in_the_settings_is_shown_with_its_key(sit_down, deskhand):
    deskhand.configure("[window]\ntheme = 'pink'")
    sit_down().see("window.theme")


def test_the_theme_is_light_or_dark(seat, theme):
    lightness = {}
    for choice in ("dark", "light"):
        theme.choose(choice)
        lightness[choice] = seat.window.grab().toImage().pixelColor(400, 60).lightness()
    assert lightness["dark"] < 60 and lightness["light"] > 220


@pytest.mark.parametrize("page", PAGES)
def test_every_control_has_a_name_and_takes_the_keyboard(seat, page):
    seat.window.go_to(page)
    controls = [
        each
        for each in seat.shown(QWidget)
        if isinstance(each, QAbstractButton | QComboBox | QLineEdit) and not each.objectName().startswith("qt_")
    ]
    assert len(controls) > len(PAGES)
    for each in controls:
        assert each.accessibleName() or QAccessible.queryAccessibleInterface(each).text(QAccessible.Name), each
        assert each.focusPolicy() & Qt.TabFocus, each


def test_a_wide_window_names_the_pages_on_its_rail(seat):
    assert not seat.control("Schedules").text()
    seat.window.resize(1100, 700)
    seat.until(lambda: seat.control("Schedules").text().strip() == "Schedules")
    seat.window.resize(seat.window.minimumSize())
    seat.until(lambda: seat.control("Schedules").width() < 50)
