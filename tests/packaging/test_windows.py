"""The real installer around a stand-in for the frozen folder. Wine stands in for Windows."""

import os
import shutil
import subprocess

import pytest
from windows import build, program

pytestmark = pytest.mark.skipif(not shutil.which("wixl"), reason="wixl is absent")
ODD = "_internal/docx/templates/[Content_Types] (a) & b.xml"


def installer(folder, version, *more):
    files = dict.fromkeys(["deskhand.exe", "deskhandw.exe", "third-party-licences.txt", ODD, *more], version)
    files |= {"programs/git/Library/cmd/git.exe": "git", "programs/tesseract/Library/bin/tesseract.exe": ""}
    files[f"_internal/deskhand-{version}.dist-info/METADATA"] = f"Name: deskhand\nVersion: {version}\n"
    for name, text in files.items():
        (folder / version / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / version / name).write_text(text)
    return build.build(folder / version, folder)


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def table(msi, name, key=None):
    lines = subprocess.run(["msiinfo", "export", msi, name], capture_output=True, text=True).stdout.splitlines()
    columns, _, _, *rows = (line.split("\t") for line in lines)
    return {row[columns.index(key) if key else 0]: dict(zip(columns, row, strict=True)) for row in rows}


def test_the_installer_holds_the_folder_and_replaces_an_older_version_once_that_has_ended(tmp_path):
    msi = installer(tmp_path, "1.2.3")
    subprocess.run(["msiextract", "--directory", tmp_path / "out", msi], check=True, capture_output=True)
    assert contents(next((tmp_path / "out").rglob("Deskhand"))) == contents(tmp_path / "1.2.3")
    facts = {name: row["Value"] for name, row in table(msi, "Property").items()}
    assert (facts["ALLUSERS"], facts["ProductVersion"]) == ("1", "1.2.3")
    assert {"WIX_UPGRADE_DETECTED", "WIX_DOWNGRADE_DETECTED"} <= set(facts["SecureCustomProperties"].split(";"))
    rule = table(msi, "Upgrade", "ActionProperty")["WIX_UPGRADE_DETECTED"]
    assert (rule["UpgradeCode"], rule["VersionMax"], rule["Attributes"]) == (facts["UpgradeCode"], "1.2.3", "513")
    at = {name: int(row["Sequence"]) for name, row in table(msi, "InstallExecuteSequence").items()}
    order = ["FindRelatedProducts", "LaunchConditions", "CostFinalize", "MigrateFeatureStates", "FindTaskkill", "End"]
    order += ["InstallValidate", "InstallInitialize", "RemoveExistingProducts", "ProcessComponents", "InstallFiles"]
    assert sorted(order, key=at.__getitem__) == order
    shown = {name: int(row["Sequence"]) for name, row in table(msi, "InstallUISequence").items()}
    assert shown["ExecuteAction"] < shown["FindProgram"] < shown["Open"] and "Open" not in at
    kinds = {name: int(row["Type"]) for name, row in table(msi, "CustomAction").items()}
    assert (kinds["End"], kinds["Open"]) == (50 + 64, 50 + 64 + 128)  # a program that may fail; one that is not awaited


def test_a_folder_without_the_brought_programs_is_refused(tmp_path):
    installer(tmp_path, "1.0.0")
    shutil.rmtree(tmp_path / "1.0.0/programs/git")
    with pytest.raises(SystemExit, match="lacks programs/git"):
        build.build(tmp_path / "1.0.0", tmp_path)


def test_explorers_words_are_string_one_of_the_program(tmp_path):
    with open(program._first_strings(tmp_path, 0x0804), "rb") as file:  # noqa: PTH123
        assert file.read().decode("utf-16-le") == "\0\x0d用 Deskhand 总结" + "\0" * 14


@pytest.mark.long
@pytest.mark.timeout(1200)
@pytest.mark.skipif(not shutil.which("wine"), reason="Wine is absent")
def test_it_installs_silently_upgrades_and_leaves_the_persons_files(tmp_path, request):
    variables = {**os.environ, "WINEPREFIX": str(tmp_path / "wine"), "WINEDEBUG": "-all", "LANG": "C.UTF-8"}
    variables["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="
    request.addfinalizer(lambda: subprocess.run(["wineserver", "--kill"], env=variables))
    drive = tmp_path / "wine/drive_c"
    top = drive / "Program Files/Deskhand"

    def wine(*command):
        with (tmp_path / "said").open("w+") as said:  # a pipe would stay open in Wine's services
            status = subprocess.run(
                ["wine", *command], env=variables, cwd=tmp_path, stdout=said, stderr=said
            ).returncode
            said.seek(0)
            return status, said.read()

    def registry(key):
        return wine("reg", "query", f"HKLM\\{key}", "/s")[1]

    run, menu = r"Software\Microsoft\Windows\CurrentVersion\Run", r"Software\Classes\*\shell\Deskhand"
    path = r"System\CurrentControlSet\Control\Session Manager\Environment"
    old, new = installer(tmp_path, "1.0.0", "_internal/old.pyc").name, installer(tmp_path, "1.1.0").name
    assert wine("msiexec", "/i", old, "/qn")[0] == 0
    assert contents(top) == contents(tmp_path / "1.0.0")
    (shortcut,) = drive.glob("**/Start Menu/Programs/Deskhand.lnk")
    assert r'"C:\Program Files\Deskhand\deskhandw.exe" -P -m app.cli.at_any_login' in registry(run)
    assert r'"C:\Program Files\Deskhand\deskhandw.exe" open -- "%1"' in registry(menu)
    own = next(drive.glob("users/*/AppData/Local")) / "deskhand/deskhand.db"
    own.parent.mkdir()
    own.write_text("tasks")

    assert wine("msiexec", "/i", new, "/qn")[0] == 0
    assert contents(top) == contents(tmp_path / "1.1.0")
    assert registry(path).count(r"C:\Program Files\Deskhand") == 1
    assert wine("msiexec", "/i", old, "/qn")[0] != 0
    assert contents(top) == contents(tmp_path / "1.1.0")

    shutil.copy(drive / "windows/system32/cmd.exe", top / "deskhand.exe")
    command = ["wine", top / "deskhand.exe"]
    with subprocess.Popen(command, env=variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as running:
        assert running.stdout.readline()
        assert wine("msiexec", "/x", new, "/qn")[0] == 0
        running.wait(20)
    assert not top.exists() and not shortcut.exists() and own.read_text() == "tasks"
    assert "Deskhand" not in registry(run) + registry(path) and "deskhandw" not in registry(menu)

    assert wine("msiexec", "/i", new, "/qn", "ADDLOCAL=Program,Explorer")[0] == 0
    assert "deskhandw" in registry(menu) and "deskhandw" not in registry(run)
