"""Links signed by AWS Signature Version 4, with any headers bound into them."""

import hashlib
import hmac
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from urllib.parse import quote, urlencode, urlsplit

ALGORITHM = "AWS4-HMAC-SHA256"


@dataclass(frozen=True)
class Signer:
    region: str
    key_id: str = field(repr=False)
    secret: str = field(repr=False)

    def link(
        self,
        method: str,
        url: str,
        seconds: int,
        headers: Mapping[str, str] | None = None,
        query: Mapping[str, str] | None = None,
        now: datetime | None = None,
    ) -> str:
        """The path in `url` is percent-encoded already."""
        parts, stamp = urlsplit(url), (now or datetime.now(UTC)).strftime("%Y%m%dT%H%M%SZ")
        scope = f"{stamp[:8]}/{self.region}/s3/aws4_request"
        bound = sorted((name.lower(), value) for name, value in {"host": parts.netloc, **(headers or {})}.items())
        names = ";".join(name for name, _ in bound)
        own = {"Algorithm": ALGORITHM, "Credential": f"{self.key_id}/{scope}", "Date": stamp, "Expires": str(seconds)}
        asked = {f"X-Amz-{name}": value for name, value in {**own, "SignedHeaders": names}.items()} | {**(query or {})}
        canonical = urlencode(sorted(asked.items()), quote_via=quote)
        lines = "".join(f"{name}:{value}\n" for name, value in bound)
        content = dict(bound).get("x-amz-content-sha256", "UNSIGNED-PAYLOAD")
        request = "\n".join([method, parts.path or "/", canonical, lines, names, content])
        key = f"AWS4{self.secret}".encode()
        for part in [
            *scope.split("/"),
            f"{ALGORITHM}\n{stamp}\n{scope}\n{hashlib.sha256(request.encode()).hexdigest()}",
        ]:
            key = hmac.digest(key, part.encode(), "sha256")
        return f"{url}?{canonical}&X-Amz-Signature={key.hex()}"
