import pytest

from app.base import language
from app.base.language import tr


@pytest.mark.parametrize(
    ("name", "words"),
    [("Ada", "请让 Ada 继续"), ("小艾", "请让小艾继续"), ("预算 表.txt", "请让预算 表.txt 继续"), (12, "请让 12 继续")],
)
def test_a_value_gets_a_space_only_where_it_is_not_chinese(name, words):
    assert tr("请让 {name} 继续", name=name) == words


def test_the_variable_stands_in_for_the_systems_language(monkeypatch):
    monkeypatch.setenv("DESKHAND_LANGUAGE", "zh_CN")
    assert (language.spoken.__wrapped__(), language.system_tag()) == ("zh_CN", "zh_CN")
