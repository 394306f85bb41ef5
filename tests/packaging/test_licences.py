"""What the build lets in, and what it tells of it."""

import json
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import contents
import licences
import processors
import programs
import pytest
import terms


def package(folder, facts, files=None):
    info = folder / "thing-1.0.dist-info"
    files = {"METADATA": f"Metadata-Version: 2.4\nName: thing\nVersion: 1.0\n{facts}\n", **(files or {})}
    for name, text in {**files, "RECORD": "".join(f"{info.name}/{name},,\n" for name in files)}.items():
        (info / name).parent.mkdir(parents=True, exist_ok=True)
        (info / name).write_text(text)
    return metadata.Distribution.at(info)


def crate(licence):
    part = {"name": "rusty", "version": "2", "purl": "pkg:cargo/rusty@2", "licenses": [{"expression": licence}]}
    return {"sboms/thing.json": json.dumps({"components": [part]})}


@pytest.mark.parametrize(
    ("expression", "taken"),
    [
        ("GPL-2.0-only OR LGPL-3.0-only", ["LGPL-3.0-only"]),
        ("(GPL-2.0-only OR MIT) AND  Zlib", ["MIT", "Zlib"]),
        ("GPL-2.0-only AND MIT OR Apache-2.0", ["Apache-2.0"]),
        ("GPL-3.0-or-later WITH GCC-exception-3.1", ["GPL-3.0-or-later WITH GCC-exception-3.1"]),
    ],
)
def test_of_a_choice_of_licences_one_that_is_not_the_gpl_is_taken(expression, taken):
    assert terms.taken("thing", expression) == taken


@pytest.mark.parametrize(
    ("facts", "files", "why"),
    [
        ("License-Expression: GPL-3.0-only", {}, "thing 1.0 is under the GPL"),
        ("License-Expression: MIT AND AGPL-3.0-or-later", {}, "GPL or AGPL"),
        ("License-Expression: GPL-3.0-only WITH Qt-GPL-exception-1.0", {}, "GPL or AGPL"),
        ("License: MIT\nClassifier: License :: OSI Approved :: GNU General Public License v3 (GPLv3)", {}, "GPL"),
        ("License-Expression: MIT", crate("GPL-2.0-only"), "rusty 2 in thing 1.0 is under the GPL"),
        ("License-Expression: SSPL-1.0", {}, "no licence that is known"),
        ("License: Ask us first, it's ours", {}, "no licence that is known"),
        ("", {}, "none stated"),
    ],
)
def test_a_package_under_the_gpl_or_an_unknown_licence_stops_the_build(tmp_path, facts, files, why):
    with pytest.raises(terms.Unshippable, match=why):
        licences.of_package(package(tmp_path, facts, files))


@pytest.mark.parametrize(
    "path", ["libreadline.so.8", "pi_heif.libs/libx265-1a.so.215", "zebra.dll", "libQt6Charts.so.6"]
)
def test_a_native_library_that_nobody_has_looked_at_stops_the_build(path):
    with pytest.raises(terms.Unshippable, match=path):
        licences.of_libraries(set(), [path])


def test_the_list_has_each_packages_own_text_and_the_standard_texts_that_it_lacks(tmp_path):
    files = {"licenses/LICENSE": "Copyright Thing's authors", **crate("Unlicense OR Zlib")}
    thing = package(tmp_path, "License-Expression: MIT\nProject-URL: Source, https://example.com/thing", files)
    listed = terms.listing(licences.notices([thing], ["PySide6/Qt/lib/libQt6Core.so.6", "thing/_quick.abi3.so"]))
    for words in ("thing 1.0: MIT, Zlib", "https://example.com/thing", "Copyright Thing's authors", "rusty 2: Zlib"):
        assert words in listed
    assert "Qt 6: LGPL-3.0-only" in listed and "libheif" not in listed
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in listed and "GNU GENERAL PUBLIC LICENSE" in listed


def test_every_pinned_package_can_be_shipped_to_any_processor_with_avx2():
    packages = contents.packages()
    assert len(licences.notices(packages, [])) > len(packages) > 80
    processors.check(Path(file.locate()) for file in metadata.files("pywhispercpp") if ".libs" in file.parts[0])


def test_a_ggml_for_the_builders_own_processor_stops_the_build(tmp_path):
    source = "".join(f"int ggml_cpu_has_{it}() {{ return {int(it == 'avx512')}; }}" for it in processors.BEYOND_AVX2)
    subprocess.run(["cc", "-shared", "-xc", "-", "-o", tmp_path / "libggml-cpu.so"], input=source.encode(), check=True)
    with pytest.raises(terms.Unshippable, match="needs avx512,"):
        processors.check([tmp_path / "libggml-cpu.so"])


def test_a_brought_program_may_be_under_the_gpl_but_not_without_a_text(tmp_path):
    def notice(licence):
        facts = {"name": "git", "version": "2", "build": "0", "license": licence, "files": ["bin/git"]}
        (tmp_path / "git.json").write_text(json.dumps({**facts, "extracted_package_dir": str(tmp_path)}))
        return programs.notice(tmp_path / "git.json")

    with pytest.raises(terms.Unshippable):
        notice("GPL-2.0-only")
    (tmp_path / "info/licenses").mkdir(parents=True)
    (tmp_path / "info/licenses/COPYING").write_text("Its text")
    (tmp_path / "info/about.json").write_text("{}")
    assert notice("GPL-2.0-only").texts == ["Its text"]
    with pytest.raises(terms.Unshippable):
        notice("AGPL-3.0-only")


@pytest.mark.long
@pytest.mark.timeout(900)
@pytest.mark.parametrize("platform", ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"])
def test_the_pins_have_wheels_for_the_other_systems_with_licences_that_are_known(platform, tmp_path, monkeypatch):
    from macos.bundle import OLDEST_SYSTEM

    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", OLDEST_SYSTEM)
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--system-certs", "--only-binary", ":all:"]
    wanted = ["--python-platform", platform, "--requirements", contents.PINS.with_name("requirements-frozen.txt")]
    subprocess.run([*install, *wanted, "--target", tmp_path], check=True)
    pinned = contents.PINS.read_text()
    packages = [it for it in metadata.distributions(path=[str(tmp_path)]) if f"\n{contents.plain_name(it)}==" in pinned]
    whole = [each for each in packages if contents.plain_name(each) not in contents.BY_THEIR_HOOKS]
    native = [str(file) for each in whole for file in each.files if contents.NATIVE.search(file.name)]
    named = {each.name for each in licences.notices(packages, native)}
    assert {"libheif and libde265", "Silero VAD"} <= named
