import gettext

import translations


def test_a_catalogue_stays_whole_for_a_running_checkout_while_it_is_compiled(tmp_path, monkeypatch):
    def compile_with(words):
        (tmp_path / "de.po").write_text(f'msgid "Open"\nmsgstr "{words}"\n')
        translations.compile_all()

    monkeypatch.setattr(translations, "FOLDER", tmp_path)
    compile_with("Offen")
    with (tmp_path / "de.mo").open("rb") as opened_before:
        compile_with("Geoeffnet")
        assert gettext.GNUTranslations(opened_before).gettext("Open") == "Offen"
    with (tmp_path / "de.mo").open("rb") as opened_after:
        assert gettext.GNUTranslations(opened_after).gettext("Open") == "Geoeffnet"
    assert {each.name for each in tmp_path.iterdir()} == {"de.po", "de.mo"}
