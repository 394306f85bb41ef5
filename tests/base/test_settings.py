import pytest

from app.base.problem import Problem
from app.base.settings import SettingsFile

MODEL = '[models.office]\nbase_url = "https://example.com/v1"\nmodel = "m"\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[limits]\ntasks_at_onse = 2", "limits.tasks_at_onse: there is no such setting"),
        ('[limits]\ntasks_at_once = "many"', "limits.tasks_at_once"),
        (MODEL + 'api = "other"', "models.office.api"),
        (MODEL + 'api_key = "HIDDEN"', "models.office.api_key: secrets never go in this file"),
        (MODEL.replace("//", "//anna:HIDDEN@"), "models.office.base_url"),
        ('[models.office]\nmodel = "m"', "models.office: give a provider"),
        ('[routing]\ndefault = "gone"', "routing.default"),
        ("[limits\n", "line 1"),
        ("version = 2", "newer Deskhand"),
    ],
)
def test_a_mistake_is_reported_with_its_key_and_never_its_value(tmp_path, text, words):
    (tmp_path / "config.toml").write_text(text)
    with pytest.raises(Problem, match=words) as raised:
        SettingsFile(tmp_path / "config.toml").read()
    assert "HIDDEN" not in str(raised.value)


def test_a_file_from_notepad_reads_like_any_other(tmp_path):
    (tmp_path / "config.toml").write_text(MODEL, encoding="utf-8-sig", newline="\r\n")
    assert SettingsFile(tmp_path / "config.toml").read().models["office"].model == "m"


def test_a_change_keeps_the_comments_and_a_bad_one_changes_nothing(tmp_path):
    path = tmp_path / "config.toml"
    path.write_text("# Ours\n" + MODEL)
    settings = SettingsFile(path)
    changed = settings.change({("window", "theme"): "dark", ("language",): 'Ger"man'})
    assert (changed.window.theme, changed.language, list(changed.models)) == ("dark", 'Ger"man', ["office"])
    before = path.read_text()
    with pytest.raises(Problem, match=r"window\.theme"):
        settings.change({("window", "theme"): "pink"})
    assert path.read_text() == before and "# Ours" in before and "version = 1" in before
