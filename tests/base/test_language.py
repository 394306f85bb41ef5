import os
import subprocess
import sys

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


def in_chinese(code):
    """Constants are translated at import, so it takes a process of its own."""
    environment = os.environ | {"DESKHAND_LANGUAGE": "zh_CN", "PYTHONUTF8": "1"}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, check=True)
    return done.stdout.decode().strip()


def test_a_translation_is_light_work_in_chinese_too():
    need = "need_of('Translate this into German: ' + 'We meet on Monday. ' * 30, [])"
    assert in_chinese(f"from app.models.needs import need_of; print({need}.level)") == "light"


def test_a_grant_names_its_tool_in_chinese():
    what = in_chinese("from app.protocol.grants import Grant; print(Grant(allows='run_command', source='').what)")
    assert "命令" in what
