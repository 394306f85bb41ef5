import io
import os
import zipfile
from pathlib import Path

import pytest

from app.base.problem import Problem
from app.documents.refusals import MB, MOST_BYTES, MOST_PAGES, limit
from tests.support.pdf import OFFICE_MOVE, pdf

pytestmark = pytest.mark.anyio
FILES = Path(__file__).with_name("files")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("new.docx", b"", "It is empty"),
        ("blank.txt", b" \r\n", "It is empty"),
        ("blank.pdf", pdf(""), "It is empty"),
        ("half.pdf", OFFICE_MOVE[:200], "It is damaged"),
        ("words.docx", b"only words", "It is damaged"),
        ("~$letter.docx", b"\x06Editor", "lock file"),
        ("talk.mp3", b"ID3", "It is damaged"),
        ("talk.7z", b"7z", "not supported"),
        ("program", bytes(range(256)) * 4, "holds no text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_refusal_names_the_file_and_the_cause(read, name, data, cause):
    with pytest.raises(Problem) as refused:
        await read(name, data)
    assert str(refused.value).startswith(f"{name} could not be read.") and cause in str(refused.value)


@pytest.mark.parametrize("file", sorted(FILES.iterdir()), ids=lambda file: file.name)
async def test_a_file_that_was_cut_off_never_passes_as_whole(read, reader, file):
    data = file.read_bytes()
    try:
        document = await read(file.name, data[: len(data) * 2 // 3])
    except Problem as problem:
        assert "damaged" in str(problem)
    else:
        assert "damaged" in " ".join(document.notes) or document.text == (await reader.read(file)).text


async def test_a_file_past_a_limit_is_refused_with_the_limit(read, reader, tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as sparse:
        sparse.truncate(MOST_BYTES + 1)
    with pytest.raises(Problem, match="too large: the limit is 500 MB"):
        await reader.read(tmp_path / "huge.pdf")
    with pytest.raises(Problem, match="the limit is 20,000 pages"):
        await read("long.pdf", pdf(*[""] * (MOST_PAGES + 1)))


def test_a_limit_is_the_same_whatever_a_translation_calls_its_unit():
    with pytest.raises(Problem, match="the limit is 500 兆字节"):
        limit(MOST_BYTES + 1, MOST_BYTES, "兆字节", per=MB)


async def test_a_package_is_refused_by_its_unpacked_size_before_it_is_unpacked(read):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as package:
        package.writestr("xl/workbook.xml", "")
        package.filelist[0].file_size = 2_100_000_000
    with pytest.raises(Problem, match="2,000 MB unpacked"):
        await read("book.xlsx", data.getvalue())


async def test_what_is_no_file_is_refused_without_waiting_for_it(reader, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path, cause in [(tmp_path / "pipe", "pipe"), (tmp_path, "folder"), (tmp_path / "gone", "no such file")]:
        with pytest.raises(Problem, match=cause):
            await reader.read(path)
