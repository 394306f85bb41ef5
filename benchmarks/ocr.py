"""Character errors of `Reader.recognise` on text that Qt draws as it would on a screen.

    python -m benchmarks.ocr [--tuning] [--show] [GROUP...]

The recogniser's constants were chosen on the tuning set. The held-out set, which is the default, has other texts,
and other fonts and sizes where there are any. Fonts on Debian: fonts-noto-core fonts-noto-cjk fonts-dejavu-core
fonts-liberation fonts-open-sans fonts-wqy-microhei fonts-wqy-zenhei.
"""

# ruff: noqa: E501

import argparse
import asyncio
import os
import re
import time
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, product
from typing import NamedTuple

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QGuiApplication, QImage, QPainter

from app.base.settings import Settings
from app.documents.reader import Reader

THEMES = {
    "light": [("#ffffff", "#1a1a1a"), ("#f3f3f3", "#444444")],
    "dark": [("#1e1e1e", "#d4d4d4"), ("#2b2d42", "#f0f0f0")],
}


class Material(NamedTuple):
    texts: dict[str, list[str]]
    """Lines are parted by a bar. Each is also captured alone."""
    fonts: list[str]
    chinese_fonts: list[str]
    pixels: list[int]


TUNING = Material(
    {
        "English": [
            "The quarterly review has moved to Thursday at 14:30.|Please bring the revised budget (version 3) and|a list of open invoices above $2,500.|Save changes",
            "Your parcel left our warehouse on 12 March.|If nobody is home, the driver will try again.|Questions? Write to help@example.com today.|Track order",
            "Error 403: you do not have access to this folder.|Ask the owner to share it, or sign in with|another account. Nothing was deleted.|Try again",
        ],
        "Chinese": [
            "季度总结会议改到星期四下午举行。|请各部门提前准备预算和人员计划，|并在周三之前发给办公室。|保存更改",
            "您的包裹已于3月12日从仓库发出。|如果家中无人，快递员会再次联系您。|感谢您的耐心等待，祝您生活愉快！|查看订单",
            "系统检测到网络连接异常，文件尚未上传。|请检查设置后重新登录，或者联系管理员。|已经完成的修改不会丢失。|稍后再试",
        ],
        "Serbian Cyrillic": [
            "Састанак је померен за четвртак у 14:30.|Молимо вас да понесете измењени буџет и|списак неплаћених рачуна из прошлог месеца.|Сачувај измене",
            "Ваша пошиљка је послата 12. марта.|Ако никог нема код куће, курир ће доћи поново.|Хвала на стрпљењу, Ђорђе Петровић|Прати наруџбину",
            "Немате приступ овој фасцикли.|Затражите дозволу од власника или се пријавите|другим налогом. Ништа није обрисано.|Покушај поново",
        ],
        "Serbian Latin": [
            "Sastanak je pomeren za četvrtak u 14:30.|Molimo vas da ponesete izmenjeni budžet i|spisak neplaćenih računa iz prošlog meseca.|Sačuvaj izmene",
            "Vaša pošiljka je poslata 12. marta.|Ako nikog nema kod kuće, kurir će doći ponovo.|Hvala na strpljenju, Đorđe Petrović|Prati narudžbinu",
            "Nemate pristup ovoj fascikli.|Zatražite dozvolu od vlasnika ili se prijavite|drugim nalogom. Ništa nije obrisano.|Pokušaj ponovo",
        ],
        "Chinese and English": [
            "请把 Excel 表格发给 Michael 审核。|The deadline is Friday, 17 May.|新版本支持 Windows 和 Linux 系统。|打开 Settings",
            "项目 Apollo 的 release notes 已经更新。|Please read them before the meeting.|如有问题，请在 Slack 上留言。|下载 PDF 文件",
        ],
    },
    ["Noto Sans", "DejaVu Sans", "Liberation Serif"],
    ["WenQuanYi Micro Hei", "Noto Sans CJK SC"],
    [12, 14, 16, 28],
)
HELD_OUT = Material(
    {
        "English": [
            "We signed the lease for the new office yesterday.|Keys can be collected from reception after 9:00,|and parking costs 45 euros per month.|Add to calendar",
            "Sales grew by 7.5% while returns fell slightly.|The board wants a forecast for each region|before it approves any further hiring.|Export report",
            "Hi Joanna, thanks for the quick answer!|Could you check whether invoice 2291 was paid?|I see no transfer since October, so I ask.|Reply to all",
            "A security update is ready to be installed.|Close your documents and restart the computer;|this usually takes about five minutes.|Remind me later",
        ],
        "Chinese": [
            "我们昨天签订了新办公室的租赁合同。|员工可以在上午九点以后到前台领取钥匙，|停车费用每月300元。|添加到日历",
            "今年销售额稳步增长，退货数量略有下降。|董事会要求各地区提交明年的预测报告，|然后再决定是否继续招聘。|导出报表",
            "王经理您好，谢谢您的及时回复。|能否帮忙确认这张发票是否已经付款？|银行记录显示十月以来没有收到转账。|回复全部",
            "安全更新已经准备就绪，可以开始安装。|请关闭所有文档并重新启动电脑，|整个过程大约需要五分钟。|明天提醒我",
        ],
        "Serbian Cyrillic": [
            "Јуче смо потписали уговор о закупу канцеларије.|Кључеве можете преузети на пријавници после 9:00,|а паркинг кошта 4500 динара месечно.|Додај у календар",
            "Продаја је порасла, док је повраћаја све мање.|Управни одбор тражи процену за сваки регион|пре него што одобри ново запошљавање.|Извези извештај",
            "Поштована Јелена, хвала на брзом одговору!|Можете ли да проверите да ли је фактура плаћена?|Банка не бележи уплату између октобра и децембра.|Одговори свима",
            "Безбедносно ажурирање је спремно за инсталацију.|Затворите документе и поново покрените уређај,|што обично траје око пет минута.|Подсети ме касније",
        ],
        "Serbian Latin": [
            "Juče smo potpisali ugovor o zakupu kancelarije.|Ključeve možete preuzeti na prijavnici posle 9:00,|a parking košta 4500 dinara mesečno.|Dodaj u kalendar",
            "Prodaja je porasla, dok je povraćaja sve manje.|Upravni odbor traži procenu za svaki region|pre nego što odobri novo zapošljavanje.|Izvezi izveštaj",
            "Poštovana Jelena, hvala na brzom odgovoru!|Možete li da proverite da li je faktura plaćena?|Banka ne beleži uplatu između oktobra i decembra.|Odgovori svima",
            "Bezbednosno ažuriranje je spremno za instalaciju.|Zatvorite dokumente i ponovo pokrenite uređaj,|što obično traje oko pet minuta.|Podseti me kasnije",
        ],
        "Chinese and English": [
            "客户希望用 Zoom 参加明天的会议。|Sarah will send the agenda tonight.|演示文稿放在 Marketing 文件夹里。|复制 Link",
            "登录 Outlook 以后请修改密码。|Contact support if this does not work.|我们的 budget review 安排在下周一。|安装 Python 环境",
        ],
    },
    ["Open Sans", "Liberation Sans", "Noto Sans", "Noto Serif"],
    ["WenQuanYi Zen Hei", "Noto Sans CJK SC", "WenQuanYi Micro Hei"],
    [13, 15, 17, 26],
)


class Capture(NamedTuple):
    group: str
    theme: str
    about: str
    image: bytes
    text: str


def draw(columns: list[list[str]], family: str, pixels: int, colours: list[tuple[str, str]], screen: bool) -> bytes:
    font = QFont(family)
    font.setPixelSize(pixels)
    metrics = QFontMetrics(font)
    widths = [max(map(metrics.horizontalAdvance, lines)) + 2 * pixels for lines in columns]
    height = max(map(len, columns)) * metrics.lineSpacing() + pixels
    image = QImage(*((max(sum(widths), 1920), 1080) if screen else (sum(widths), height)), QImage.Format.Format_RGB32)
    painter = QPainter(image)
    painter.setFont(font)
    left = 0
    for lines, width, (background, ink) in zip(columns, widths, cycle(colours)):
        painter.fillRect(left, 0, image.width(), image.height(), QColor(background))
        painter.setPen(QColor(ink))
        for row, line in enumerate(lines):
            painter.drawText(left + pixels, pixels // 2 + metrics.ascent() + row * metrics.lineSpacing(), line)
        left += width
    painter.end()
    file = QBuffer()
    image.save(file, "PNG")
    return bytes(file.data().data())


def captures(material: Material) -> Iterator[Capture]:
    for language, texts in material.texts.items():
        fonts = material.chinese_fonts if "Chinese" in language else material.fonts
        for number, (family, pixels) in enumerate(product(fonts, material.pixels)):
            for shift, (theme, colours) in enumerate(THEMES.items()):
                lines = texts[(number + number // len(material.pixels) + shift) % len(texts)].split("|")
                look, about = [colours[number % 2]], f"{family} {pixels}"
                yield Capture(language, theme, about, draw([lines], family, pixels, look, False), "\n".join(lines))
                if number % 2 == shift:
                    line = lines[-1 if number % 4 < 2 else 0]
                    yield Capture("One line", theme, about, draw([[line]], family, pixels, look, False), line)
    for (theme, colours), pixels in product(THEMES.items(), material.pixels[1:3]):
        columns = ["|".join(texts).split("|") for texts in list(material.texts.values())[:4]]
        panes = [colours[0], THEMES["dark"][1], colours[1]]
        image = draw(columns, material.fonts[0], pixels, panes, True)
        yield Capture("Whole screen", theme, str(pixels), image, "\n".join(map("\n".join, columns)))


def folded(text: str) -> str:
    """A space between Chinese and Latin is a matter of taste. One between two Chinese characters is an error."""
    text = re.sub(r"(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[!-~])|(?<=[!-~]) (?=[\u3000-\u9fff])", "", text)
    return " ".join(unicodedata.normalize("NFKC", text).split())


def distance(wanted: str, got: str) -> int:
    row = list(range(len(got) + 1))
    for index, letter in enumerate(wanted, 1):
        above, row = row, [index]
        for column, other in enumerate(got):
            row.append(min(above[column] + (letter != other), above[column + 1] + 1, row[-1] + 1))
    return row[-1]


async def measure(chosen: list[Capture], show: bool) -> None:
    reader = Reader(Settings)
    rows: dict[tuple[str, str], list[tuple[int, int, float]]] = defaultdict(list)
    for capture in chosen:
        start = time.perf_counter()
        got, wanted = folded(await reader.recognise(capture.image)), folded(capture.text)
        seconds, errors = time.perf_counter() - start, distance(wanted, got)
        rows[capture.group, capture.theme].append((errors, len(wanted), seconds))
        if show and errors:
            print(f"{errors} in {capture.about}, {capture.theme}: {got}")
    await reader.close()
    print("| Text | Theme | Captures | Characters | Errors | Seconds each |\n|---|---|---|---|---|---|")
    for (group, theme), row in sorted(rows.items()):
        errors, characters, seconds = (sum(column) for column in zip(*row, strict=True))
        print(
            f"| {group} | {theme} | {len(row)} | {characters} | {errors / characters:.2%} | {seconds / len(row):.1f} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--show", action="store_true", help="print what was misread")
    parser.add_argument("groups", nargs="*")
    options = parser.parse_args()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    _application = QGuiApplication([])
    material = TUNING if options.tuning else HELD_OUT
    if missing := [name for name in material.fonts + material.chinese_fonts if not QFontDatabase.hasFamily(name)]:
        raise SystemExit(f"These fonts are missing: {', '.join(missing)}")
    chosen = [capture for capture in captures(material) if capture.group in options.groups or not options.groups]
    asyncio.run(measure(chosen, options.show))


if __name__ == "__main__":
    main()
