import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QMenu

from app.ui.markdown import Markdown


@pytest.fixture
def shown(qtbot):
    def shown(text):
        view = Markdown(text)
        qtbot.addWidget(view)
        view.resize(500, view.height())
        view.show()
        return view

    return shown


@pytest.mark.parametrize(
    "form", ["![x]({path})", "![x](file://{path})", "![x][1]\n\n[1]: {path}", '<img src="{path}">']
)
def test_no_image_is_loaded(shown, tmp_path, form):
    red = QImage(200, 200, QImage.Format_RGB32)
    red.fill(Qt.red)
    red.save(str(tmp_path / "red.png"))
    picture = shown(form.format(path=tmp_path / "red.png")).grab().toImage()
    assert Qt.red not in [picture.pixelColor(x, y) for x in range(0, 200, 9) for y in range(0, picture.height(), 3)]


@pytest.mark.parametrize("text", ["Use List<int> here", "a < b and c > d", "<b>bold</b> <script>x</script>"])
def test_angle_brackets_stay_text(shown, text):
    assert shown(text).toPlainText() == text


def test_a_click_on_a_link_first_shows_where_it_leads(shown, qtbot, opened):
    view = shown("[your bank](https://example.com/elsewhere)")
    qtbot.mouseClick(view.viewport(), Qt.LeftButton, pos=QPoint(10, 8))
    first = view.findChild(QMenu).actions()[0]
    assert (first.text(), opened) == ("Open https://example.com/elsewhere", [])
    first.trigger()
    assert opened == ["https://example.com/elsewhere"]


@pytest.mark.parametrize("address", ["file:///tmp/program", "smb://example.com/x", "https://bank@example.com/"])
def test_a_link_that_could_start_a_program_or_mislead_can_only_be_copied(shown, qtbot, address):
    view = shown(f"[a link]({address})")
    qtbot.mouseClick(view.viewport(), Qt.LeftButton, pos=QPoint(10, 8))
    assert [action.text() for action in view.findChild(QMenu).actions()] == ["Copy the address"]


def test_lists_tables_and_code_are_laid_out_without_their_marks(shown):
    text = shown("# Plan\n\n- **one**\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```\nx = 1\n```").toPlainText()
    assert text.split() == ["Plan", "one", "a", "b", "1", "2", "x", "=", "1"]
