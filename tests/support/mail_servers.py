"""A real Dovecot and a real SMTP server, both with TLS, for one person's mailbox."""

import asyncio
import logging
import os
import shutil
import socket
import subprocess
import tempfile
import threading
import uuid
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import format_datetime
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from imapclient import IMAPClient
from imapclient.exceptions import LoginError

from tests.support.accounts import ME, add_account, certificate, client_tls, server_tls, trust
from tests.support.ports import free_port
from tests.support.waiting import until

logging.getLogger("mail.log").setLevel(logging.ERROR)  # at each login, aiosmtpd warns of its own deprecated field

PASSWORD = "correct horse"
SETTINGS = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/dovecot.log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <{folder}/certificate.pem
ssl_key = <{folder}/certificate.pem
auth_failure_delay = 0
auth_username_chars =
mail_location = maildir:{folder}/mail/%u
mail_fsync = never
{more}
namespace inbox {{
  inbox = yes
  mailbox Sent {{
    special_use = \\Sent
    auto = create
  }}
}}
passdb {{
  driver = passwd-file
  args = {folder}/passwords
}}
userdb {{
  driver = static
  args = uid=nobody gid=nogroup home={folder}/mail/%u
}}
service anvil {{
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  inet_listener imap {{
    port = {starttls}
  }}
  inet_listener imaps {{
    port = {tls}
  }}
}}
"""


def letter(sender, subject, text="", to=ME, attachments=(), html=None, **headers):
    """`attachments` are names with their bytes, and a header is written as `In_Reply_To`."""
    message = EmailMessage(policy.SMTP)
    usual = {"Date": format_datetime(datetime.now(UTC)), "Message_ID": f"<{uuid.uuid4().hex}@example.com>"}
    for name, value in {"From": sender, "To": to, "Subject": subject, **usual, **headers}.items():
        message[name.replace("_", "-")] = value
    message.set_content(text)
    if html:
        message.add_alternative(html, subtype="html")
    for name, content in dict(attachments).items():
        message.add_attachment(content, maintype="application", subtype="octet-stream", filename=name)
    return message


def parsed(raw):
    return message_from_bytes(raw, policy=policy.default)


def attached(message):
    return {part.get_filename(): part.get_payload(decode=True) for part in message.iter_attachments()}


def text_of(message):
    return message.get_body(("plain",)).get_content().replace("\r\n", "\n")


class Outbox:
    """The SMTP server's side. `hold` names the stage at which it stops answering until `go_on` is set."""

    def __init__(self):
        self.sent, self.hold, self.reached, self.go_on, self.on_mail = (
            [],
            None,
            threading.Event(),
            threading.Event(),
            None,
        )

    async def handle_RCPT(self, server, session, envelope, address, options):
        await self._stage("rcpt")
        if address.startswith("nobody@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.sent.append((envelope.rcpt_tos, parsed(envelope.content)))
        if self.on_mail:
            self.on_mail(envelope.content)
        await self._stage("data")
        return "250 OK"

    async def _stage(self, name):
        if self.hold == name:
            self.hold = None
            self.reached.set()
            await asyncio.to_thread(self.go_on.wait, 30)


class MailServers:
    """`sent` has each mail's recipients and the mail. The stand-ins for Graph and Gmail have the same methods."""

    kind = "imap"

    def __init__(self, starttls=False, settings=""):
        if not shutil.which("dovecot") or os.geteuid():
            pytest.skip("needs Dovecot, and root to run it")
        self.folder = Path(tempfile.mkdtemp(prefix="dovecot"))
        self.folder.chmod(0o755)
        (self.folder / "mail").mkdir()
        shutil.chown(self.folder / "mail", "nobody", "nogroup")
        self.set_password(PASSWORD)
        certificate().private_key_and_cert_chain_pem.write_to_path(self.folder / "certificate.pem")
        self.ports = {"tls": free_port(), "starttls": free_port()}
        (self.folder / "dovecot.conf").write_text(SETTINGS.format(folder=self.folder, more=settings, **self.ports))
        command = ["dovecot", "-F", "-c", self.folder / "dovecot.conf"]
        self._dovecot = subprocess.Popen(command, start_new_session=True)  # as it ends, it signals its whole group
        self.outbox, security = Outbox(), "starttls" if starttls else "tls"
        tls = {"tls_context": server_tls(), "require_starttls": True} if starttls else {"ssl_context": server_tls()}
        options = {"authenticator": self._authenticate, "auth_require_tls": starttls, "data_size_limit": 2**26}
        self._smtp = Controller(self.outbox, "127.0.0.1", free_port(), server_hostname="localhost", **options, **tls)
        self._smtp.start()
        self.sent = self.outbox.sent
        self.fields = {
            "address": ME,
            "full_name": "Lena Vogel",
            "password": PASSWORD,
            "imap": f"{security}://localhost:{self.ports[security]}",
            "smtp": f"{security}://localhost:{self._smtp.port}",
        }
        until(self._listens)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.outbox.go_on.set()
        self._smtp.stop()
        self._dovecot.terminate()
        self._dovecot.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def connect(self, deskhand, **fields):
        trust(deskhand)
        return add_account(deskhand, "imap", **self.fields | fields)

    def set_password(self, password):
        self.password, file = password, self.folder / "passwords"
        stamp = file.stat().st_mtime + 2 if file.exists() else 0  # Dovecot reads it again when its time has changed
        file.write_text(f"{ME}:{{PLAIN}}{password}\n")
        os.utime(file, (stamp, stamp))
        if stamp:
            until(self._lets_in)

    def _lets_in(self):
        with suppress(LoginError), self.imap():
            return True

    @contextmanager
    def imap(self):
        with IMAPClient("localhost", self.ports["tls"], ssl_context=client_tls()) as client:
            client.plain_login(ME, self.password)
            yield client

    def deliver(self, *messages, folder="Inbox", unread=True, received=None):
        with self.imap() as client:
            if not client.folder_exists(folder := _named(folder)):
                client.create_folder(folder)
            for message in messages:
                client.append(folder, bytes(message), [] if unread else [b"\\Seen"], received)

    def messages(self, folder="Inbox"):
        """Each with whether it is unread."""
        with self.imap() as client:
            if not client.folder_exists(folder := _named(folder)):
                return []
            client.select_folder(folder, readonly=True)
            found = client.fetch(client.search("UNDELETED"), ["FLAGS", "BODY.PEEK[]"]).values()
        return [(parsed(each[b"BODY[]"]), b"\\Seen" not in each[b"FLAGS"]) for each in found]

    def edit_draft(self):
        """A mail program stores it anew."""
        with self.imap() as client:
            client.select_folder("Drafts")
            client.copy(old := client.search(), "Drafts")
            client.delete_messages(old)
            client.expunge()

    def _authenticate(self, server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (ME.encode(), self.password.encode()), handled=False)

    def _listens(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.ports["starttls"])):
            return True


def _named(folder):
    return "INBOX" if folder == "Inbox" else folder.replace("/", ".")
