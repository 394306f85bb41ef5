import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QImage, QInputMethodEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from app.ui.composer import LONGEST_PASTE, Composer


@pytest.fixture
def composer(qtbot):
    composer = Composer(QWidget())
    qtbot.addWidget(composer)
    composer.show()
    return composer


@pytest.mark.peer_fault(10)
def test_enter_during_composition_never_sends(composer, qtbot):
    QApplication.sendEvent(composer.input, QInputMethodEvent("ni hao", []))
    with qtbot.assertNotEmitted(composer.submitted):
        qtbot.keyClick(composer.input, Qt.Key_Return)
    commit = QInputMethodEvent()
    commit.setCommitString("你好")
    QApplication.sendEvent(composer.input, commit)
    with qtbot.waitSignal(composer.submitted):
        qtbot.keyClick(composer.input, Qt.Key_Return)
    assert composer.take() == ("你好", [])


def test_shift_and_enter_begin_a_new_line(composer, qtbot):
    qtbot.keyClicks(composer.input, "a")
    with qtbot.assertNotEmitted(composer.submitted):
        qtbot.keyClick(composer.input, Qt.Key_Return, Qt.ShiftModifier)
    qtbot.keyClicks(composer.input, "b")
    assert composer.take()[0] == "a\nb"


def test_pasted_and_picked_files_are_attached_once(composer, tmp_path, monkeypatch):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "100% plan #2.txt")])
    composer.input.insertFromMimeData(data)
    picked = [str(tmp_path / "100% plan #2.txt"), str(tmp_path / "b.txt")]
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (picked, ""))
    composer.pick_files()
    assert [each.path for each in composer.attachments] == picked


def test_a_very_long_paste_becomes_an_attachment(composer):
    data = QMimeData()
    data.setText("x" * (LONGEST_PASTE + 1))
    composer.input.insertFromMimeData(data)
    text, [attachment] = composer.take()
    assert (text, attachment.text) == ("", data.text())


def test_a_pasted_picture_is_read_unless_text_comes_with_it(composer, qtbot):
    data = QMimeData()
    data.setImageData(QImage(20, 20, QImage.Format_RGB32))
    with qtbot.waitSignal(composer.input.image_pasted) as pasted:
        composer.input.insertFromMimeData(data)
    assert pasted.args[0].startswith(b"\x89PNG")
    data.setText("1\t2")
    composer.input.insertFromMimeData(data)
    assert composer.take() == ("1\t2", [])


def test_an_offered_selection_goes_nowhere_until_it_is_taken(composer):
    composer.offer("private words")
    assert composer.take() == ("", [])
    composer.offer("private words")
    composer.take_offer()
    assert [each.text for each in composer.take()[1]] == ["private words"]
