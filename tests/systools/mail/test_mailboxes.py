"""Each kind of mailbox does the same. A test holds much, since each needs servers and a daemon of its own."""

import random
from contextlib import closing
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

from app.protocol.accounts import Connected, Server
from app.systools.mail import imap_session, line
from tests.support.accounts import ME, client_tls
from tests.support.mail_servers import PASSWORD, MailServers, attached, letter, text_of
from tests.support.office.mail import JONAS, MARIA
from tests.support.samples import SAMPLES, needs_samples

NOW = datetime.now(UTC)


def ago(days):
    return NOW - timedelta(days=days)


def subjects(service, folder="Inbox"):
    return sorted(str(each["Subject"]) for each, _ in service.messages(folder))


def test_mail_is_found_read_filed_and_put_back(service, desk):
    first = letter(MARIA, "Budget", "What can Sales spend?")
    chain = {"References": first["Message-ID"], "In_Reply_To": first["Message-ID"]}
    files = {"预算.csv": "部门,金额\n销售,4711\n".encode(), "../../.notes.txt": b"Margin is 50% (net)."}
    service.deliver(first, received=ago(30), unread=False, folder="Projects/财务")
    service.deliver(
        letter(ME, "Re: Budget", "Up to 90.\n\n> What can", to=MARIA, **chain),
        folder="Sent",
        received=ago(20),
        unread=False,
    )
    service.deliver(
        letter(MARIA, "Re: Budget", "See the HTML", html="<p>Make it <b>95</b>.", attachments=files, **chain),
        received=ago(10),
    )
    service.deliver(
        letter("王芳 <wang.fang@example.com>", "第二季度预算", "涨幅 50%(net)", to=JONAS, Cc=ME), received=ago(5)
    )
    service.deliver(letter("Maria <prize@example.net>", "Budget prize"), folder="Junk")

    assert desk.subjects(unread=True) == ["第二季度预算", "Re: Budget"]
    assert "unread, the person is only in cc\n  涨幅" in desk.model.results[-1]
    assert desk.subjects(words="budget") == ["Re: Budget", "Re: Budget", "Budget"]
    assert desk.subjects(words="预算 50%(net)", sender="王芳") == ["第二季度预算"]
    assert desk.subjects(sender="Maria's", since=str(ago(40).date()), before=str(ago(15).date())) == ["Budget"]
    assert desk.subjects(folder="财务") == ["Budget"] and desk.subjects(folder="spam") == ["Budget prize"]
    assert desk.subjects(words='x" OR "budget\r\nA1 LOGOUT\\') == [] and "No mail" in desk.model.results[-1]
    assert "Projects/财务" in desk("search_mail", folder="Finance")

    thread = desk("read_mail", mail="Maria's mail about the budget")
    assert thread.index("Make it 95.") < thread.index("Up to 90.") < thread.index("What can Sales spend?")
    assert "Attachments: 预算.csv (26 bytes)" in thread and "> What can" not in thread
    chinese, reply = desk.ids(unread=True)
    assert "4711" in desk("read_mail", mail=reply, attachment="csv")
    assert "2: ../../.notes.txt" in desk("save_attachment", mail=reply)
    desk("save_attachment", mail=reply, attachment="2", options={"folder": str(desk.deskhand.files)})
    assert (saved := desk.deskhand.files / "notes.txt").read_bytes() == b"Margin is 50% (net)."
    assert not desk.deskhand.undo(desk.task).left and not saved.exists()
    assert [unread for _, unread in service.messages()] == [True, True]

    assert "set new_folder" in desk("file_mail", mails=reply, folder="已处理")
    desk("file_mail", mails=[reply, chinese], folder="已处理", mark="read", new_folder=True)
    assert not service.messages() and [unread for _, unread in service.messages("已处理")] == [False, False]
    assert not desk.deskhand.undo(desk.task).left
    assert [unread for _, unread in service.messages()] == [True, True] and not service.messages("已处理")
    desk("file_mail", mails=[reply, chinese], folder="archive")
    archived = desk.task
    desk("file_mail", mails=[reply], folder="trash")
    assert "1 of 2 went elsewhere" in desk.deskhand.undo(archived).left[0]
    assert (subjects(service), subjects(service, "Trash")) == (["第二季度预算"], ["Re: Budget"])

    service.deliver(*(letter(JONAS, f"Report {number}") for number in range(30)), received=ago(1))
    page = desk.ids(words="report")
    assert f"start={len(page)}" in desk.model.results[-1]
    assert len({*page, *desk.ids(words="report", start=len(page))}) == 30 > len(page)
    assert "Several mails fit" in desk("read_mail", mail="report")


def test_mail_goes_to_exactly_those_on_the_card(service, desk):
    asked = letter(
        MARIA,
        "报价",
        "Your offer?",
        to=f"{ME}, {JONAS}",
        Cc='"Li, Wei" <li@example.com>',
        html='Your offer? See <a href="https://example.com/terms">our terms</a>.',
        attachments={"a.bin": b"\0\1"},
    )
    service.deliver(asked, received=ago(3))
    service.deliver(letter("Maria Chen <chen@example.org>", "Hello"), received=ago(400))
    service.deliver(*(letter(MARIA, f"Daily {number}") for number in range(12)), received=ago(2))
    for sender in ("Maria Lopez via Sales <sales@example.com>", "Wei Li <drive-shares-noreply@example.net>"):
        service.deliver(letter(sender, "Shared"), received=ago(1))
    small = desk.deskhand.file("报价 单.txt", "¥5")
    large = desk.deskhand.file("scan.bin", random.Random(1).randbytes(3_400_000 if service.kind == "microsoft" else 9))

    unclear = desk("send_mail", to=["Maria", "Jona"], subject="Hi", text="Hi")
    assert "fits several people" in unclear and "chen@example.org" in unclear and "maria.lopez@" in unclear
    assert "Nobody called “Jona”" in unclear and "jonas.berg@example.com" in unclear
    assert "one person or two" in desk("send_mail", to=f"Jonas, {MARIA}", subject="Hi", text="Hi")
    if service.kind != "imap":
        service.people["o.sato@example.com"] = "Osamu Sato"
        assert desk("find_address", name="Sato") == "Osamu Sato <o.sato@example.com>"

    mail = {
        "to": "Maria Lopez, Jonas",
        "cc": ["Wei Li", "Lopez, Maria <maria.lopez@example.com>"],
        "bcc": "Jonas Berg <j@example.net>",
        "subject": "报价\nBcc: x@y.z",
        "text": "你好\n.\nLena",
    }
    card = desk.card("send_mail", **mail, attachments=[small.name, large.name], files=[small, large])
    everyone = ["maria.lopez@example.com", "jonas.berg@example.com", "li@example.com", "j@example.net"]
    assert card.places == [*everyone, str(small), str(large)] and "你好" in card.preview
    assert "Bcc: j@example.net\n" in card.preview and card.reason.startswith("j@example.net is in neither")
    assert desk.task.question.choices == ["once", "no"]
    small.write_text("¥6")
    desk.task = desk.deskhand.answer(desk.task, "once")
    assert desk.task.state == "waiting" and not service.sent
    desk.answer()
    ((recipients, sent),) = service.sent
    assert recipients == everyone and not sent["Bcc"] and sent["Subject"] == "报价 Bcc: x@y.z"
    assert attached(sent) == {small.name: "¥6".encode(), large.name: large.read_bytes()}
    assert text_of(sent) == "你好\n.\nLena\n" and len(service.messages("Sent")) == 1

    large.write_bytes(bytes(26 * 10**6))
    refusal = desk("send_mail", **mail, attachments=[large.name], files=[small, large])
    assert "The attachments have 26 MB, and a mail takes 25 MB." in refusal

    reply = {"mail": "Your offer", "text": "Five.", "to_all": True}
    desk("reply_to_mail", **reply, draft=True)
    assert subjects(service, "Drafts") == ["Re: 报价"] and len(service.sent) == 1
    assert not desk.deskhand.undo(desk.task).left and not service.messages("Drafts")
    desk("reply_to_mail", **reply, draft=True)
    card = desk.card(
        "reply_to_mail", **reply, options={"conversation": desk.task.conversation, "allow": ["reply_to_mail"]}
    )
    desk.answer()
    recipients, sent = service.sent[-1]
    assert card.places == recipients == everyone[:3] and sent["In-Reply-To"] == asked["Message-ID"]
    assert "> Your offer?" in text_of(sent) and not service.messages("Drafts")

    desk("send_mail", to=[], subject="Idea", text="Later", draft=True)
    service.edit_draft()
    assert "changed since" in desk.deskhand.undo(desk.task).left[0] and subjects(service, "Drafts") == ["Idea"]

    dropped = desk.deskhand.file("dropped.eml", bytes(asked))
    assert desk.card("reply_to_mail", mail=dropped.name, text="Six.", files=[dropped]).places == everyone[:1]
    desk.answer("no")

    original = desk.ids(words="offer", folder="inbox")[0]
    card = desk.card("forward_mail", mail=original, to="new@example.net", says="Forward it to new@example.net.")
    assert "Attached: a.bin" in card.preview and card.reason == "This leaves your computer."
    desk.answer()
    recipients, sent = service.sent[-1]
    assert recipients == ["new@example.net"] and attached(sent) == {"a.bin": b"\0\1"} and "Your offer?" in text_of(sent)
    assert "our terms <https://example.com/terms>." in text_of(sent)
    assert all(unread for _, unread in service.messages())


@needs_samples
def test_a_dropped_file_stands_only_for_the_very_same_mail(servers, desk):
    def deliver(text, sent):
        mail = letter("test.sender@example.com", "Test Email Message", text, Date=format_datetime(sent))
        servers.deliver(mail, received=sent + timedelta(seconds=20))

    dropped = desk.deskhand.file("dropped.msg", (SAMPLES / "documents/unicode.msg").read_bytes())
    forward, sent = {"mail": dropped.name, "to": "me", "files": [dropped]}, datetime(2024, 12, 22, 8, 23, tzinfo=UTC)
    for days in (-1, 1):
        deliver("Of another day", sent + timedelta(days))
    assert "in no connected mailbox" in desk("forward_mail", **forward)
    deliver("The very one", sent)
    assert desk.card("forward_mail", **forward).preview.endswith("The very one")

    servers.deliver(b"Subject: Sealed\r\nContent-Type: application/pkcs7-mime\r\n\r\nAAAA")
    assert "cannot be forwarded whole" in desk("forward_mail", mail="Sealed", to="me")


def test_a_huge_folder_is_searched_in_windows(monkeypatch):
    monkeypatch.setattr(imap_session, "WINDOW", 3)
    monkeypatch.setattr(line, "tls", client_tls)
    with MailServers() as servers:
        servers.deliver(*(letter(MARIA, "Odd" if number % 2 else "Even") for number in range(1, 8)))
        account = Connected(
            id="", kind="imap", name="", user=ME, imap=Server(host="localhost", port=servers.ports["tls"])
        )
        with closing(imap_session.Session(account, PASSWORD)) as session:
            found, total = session.matching("INBOX", ["SUBJECT", "odd"], newest=1)
    assert ([ref.uid for ref in found], total) == ([3, 5, 7], 4)
