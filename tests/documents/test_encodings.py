import pytest

pytestmark = pytest.mark.anyio

LETTERS = {
    "Die Rechnung für März beträgt 1.200 €. Bitte überweisen Sie den Betrag. Mit freundlichen Grüßen": ["cp1252"],
    "Poštovani, račun za električnu energiju biće plaćen između ponedeljka i četvrtka. Hvala na razumevanju.": [
        "cp1250"
    ],
    "Proszę o przesłanie faktury za październik. Płatność zostanie zrealizowana w ciągu pięciu dni.": [
        "cp1250",
        "iso8859_2",
    ],
    "Поштовани, рачун за струју биће плаћен између понедељка и четвртка. Хвала на разумевању.": ["cp1251"],
    "Просим оплатить счёт до конца месяца. Документы отправлены по почте вчера вечером.": ["cp1251", "koi8_r", "cp866"],
    "Παρακαλούμε να εξοφλήσετε το τιμολόγιο μέχρι το τέλος του μήνα. Ευχαριστούμε πολύ.": ["cp1253"],
    "Lütfen faturayı ay sonuna kadar ödeyiniz. İş birliğiniz için teşekkür ederiz, saygılarımızla.": ["cp1254"],
    "请在月底之前支付这张发票，相关文件已经寄出。感谢您的配合。": ["gbk", "utf-8", "utf-8-sig", "utf-16", "utf-32"],
    "請在月底之前支付這張發票，相關文件已經寄出。感謝您的配合。": ["big5"],
    "月末までに請求書のお支払いをお願いいたします。書類は昨日発送しました。": ["cp932", "euc_jp", "iso2022_jp"],
    "이번 달 말까지 청구서를 결제해 주시기 바랍니다. 서류는 어제 발송했습니다.": ["cp949"],
}
CASES = [pytest.param(text, encoding, id=encoding) for text, encodings in LETTERS.items() for encoding in encodings]


@pytest.mark.parametrize(("text", "encoding"), CASES)
async def test_a_note_is_read_in_the_encoding_that_an_office_saves(read, text, encoding):
    assert (await read("note.txt", f"{text}\r\n".encode(encoding))).text == text


@pytest.mark.parametrize(("text", "encoding"), CASES)
async def test_so_is_a_table_whose_only_words_follow_many_figures(read, text, encoding):
    table = "".join(f"{number};2024-03-05;{number * 7},50\n" for number in range(5000)) + f"0;{text};0"
    assert (await read("table.csv", table.encode(encoding))).text.splitlines()[-1] == f"0;{text};0"


async def test_a_log_with_colour_codes_is_text(read):
    assert (await read("run.log", "\x1b[32mGrüße\x1b[0m\n".encode() * 3)).text == "Grüße\nGrüße\nGrüße"


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"07.01.2026;Rechnung {number};{number * 37},50 €\n" for number in range(400)).strip(),
        "Artikel;Preis\nBürostuhl;120 €\nTisch;340 €\nLampe;25 €",
        "Item,Price\nChair,£120\nDesk,£340",
        "Article;Prix\nCafé;2,50 €\nThé;2 €",
    ],
    ids=["euros", "German", "pounds", "French"],
)
async def test_a_price_list_with_hardly_a_letter_beyond_ascii_keeps_its_currency(read, text):
    assert (await read("prices.csv", text.encode("cp1252"))).text == text


async def test_a_row_in_another_encoding_damages_only_itself_and_that_is_said(read):
    document = await read("list.csv", "Müller;Köln\n".encode() * 30 + "Jäger;Bonn".encode("cp1252"))
    assert document.text.startswith("Müller;Köln") and "damaged" in document.notes[0]


async def test_a_guess_with_too_little_to_go_by_is_said(read):
    assert "encoding is unclear" in (await read("a.txt", "Temp 20°C ± 2, 5 m²".encode("cp1252"))).notes[0]
