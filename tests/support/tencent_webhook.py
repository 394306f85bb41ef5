"""Tencent Meeting's side of its webhook, for the sittings of `tencent_meeting`."""

import base64
import hashlib
import json
import time
from dataclasses import dataclass
from http.client import HTTPConnection
from urllib.parse import quote, urlsplit

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from tests.support.tencent_meeting import new_id

HOOK_TOKEN, HOOK_KEY = "ExampleToken0123456789abc", "ExampleKey0123456789abcdefghijklmnopqrstuvA"


def event(name, sitting, end_type=0, at=None, files=None):
    """As the webhook gets it. `files` are recordings, by default all of the sitting's."""
    info = {"meeting_id": sitting.meeting, "meeting_code": sitting.code, "subject": sitting.subject}
    info |= {"creator": {"userid": sitting.creator, "user_name": sitting.creator.title()}, "meeting_type": sitting.kind}
    info |= {"start_time": int(sitting.began.timestamp()), "end_time": int(sitting.ended.timestamp())}
    payload = {"operate_time": int((at or sitting.ended).timestamp() * 1000), "meeting_info": info}
    if name == "meeting.end":
        payload["meeting_end_type"] = end_type
    else:
        payload["recording_files"] = [{"record_file_id": it.file, "lang": "zh"} for it in files or sitting.recordings]
    return {"event": name, "trace_id": new_id(), "payload": [payload]}


@dataclass
class Webhook:
    """Calls a listener as Tencent Meeting does. Each call gives the status and the text of the answer."""

    url: str
    token: str = HOOK_TOKEN
    key: str = HOOK_KEY
    block: int = 16

    def sealed(self, plain):
        if not self.key:
            return base64.b64encode(plain).decode().rstrip("=")
        key, padding = base64.b64decode(self.key + "="), self.block - len(plain) % self.block
        cipher = Cipher(algorithms.AES(key), modes.CBC(key[:16])).encryptor()
        return base64.b64encode(cipher.update(plain + bytes([padding]) * padding) + cipher.finalize()).decode()

    def signed(self, data):
        stamp, nonce = str(int(time.time() * 1000)), new_id()[-6:]
        signature = hashlib.sha1("".join(sorted([self.token, stamp, nonce, data])).encode()).hexdigest()
        return {"timestamp": stamp, "nonce": nonce, "signature": signature}

    def check(self, words, written=lambda data: quote(data, safe="")):
        data = self.sealed(words.encode())
        return self.request("GET", f"/?check_str={written(data)}", None, self.signed(data))

    def send(self, event, after=b""):
        data = self.sealed(json.dumps(event, ensure_ascii=False).encode() + after)
        return self.request("POST", "/", json.dumps({"data": data}), self.signed(data))

    def request(self, method, target, body, headers):
        connection = HTTPConnection(urlsplit(self.url).netloc, timeout=30)
        try:
            connection.request(method, target, body, headers)
            answer = connection.getresponse()
            return answer.status, answer.read().decode()
        finally:
            connection.close()
