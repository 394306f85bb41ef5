from app.protocol.tasks import Effect
from tests.support.mail_gmail import GmailMail
from tests.support.mail_servers import letter
from tests.support.model import call

SCAN = bytes(range(256)) * 2000


def test_mail_takes_the_real_file_and_asks_before_it_saves_into_a_synced_folder(with_keyring, model, share):
    deskhand = with_keyring
    project = share(deskhand, "Launch", {"scan.bin": SCAN})
    with GmailMail() as mailbox:
        mailbox.connect(deskhand)
        mailbox.deliver(letter("anna@example.com", "The budget", attachments={"a.txt": b"x"}))
        model.script(call("send_mail", to="anna@example.com", subject="Scan", text="Here", attachments=["scan.bin"]))
        assert deskhand.answer(project.ask(), "once").state == "done"
        ((_, sent),) = mailbox.sent
        assert [each.get_content() for each in sent.iter_attachments()] == [SCAN]

        model.script(call("save_attachment", mail="budget", folder=str(project.folder)))
        task = deskhand.ask(folder=str(project.folder))
        (card,) = task.question.calls
        assert card.effect is Effect.SEND and "the project “Launch”" in card.reason
        assert deskhand.answer(task, "once").state == "done" and project.read("a.txt") == "x"
