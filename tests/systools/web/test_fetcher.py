"""Resolver and transport are injected: no name is looked up, and no request leaves this process."""

import asyncio
import gzip
import io
import ssl

import httpx
import pytest
import trustme

from app.base import web
from app.base.problem import Problem
from app.documents import page
from app.systools.web import fetcher, kit
from app.systools.web.addresses import is_private, looks_private, parsed
from app.systools.web.fetcher import Fetcher, Private

pytestmark = pytest.mark.anyio
PUBLIC, OTHER = "93.184.215.14", "2606:2800:21f:cb07::1"
PRIVATE = [
    *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.10.10", "100.64.0.1", "224.0.0.1"),
    *(
        "::1",
        "::",
        "fe80::1",
        "fd00::1",
        "fec0::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
        "2002:c0a8:101::",
        "::10.0.0.1",
    ),
]


class Net:
    def __init__(self):
        self.names = {"news.example": [PUBLIC], "other.example": [OTHER]}
        self.replies, self.asked, self.looked_up = {}, [], []

    async def fetch(self, url, private=""):
        async def resolve(host):
            self.looked_up.append(host)
            return self.names.get(host, [host] if host[-1].isdigit() else [])

        def answer(request):
            self.asked.append(request)
            reply = self.replies.get(request.headers["host"] + request.url.path, httpx.Response(200, text="Hello"))
            if request.url.host == "93.184.215.1":
                raise httpx.ConnectError("down")
            return reply

        def client(*options):
            return httpx.AsyncClient(
                transport=httpx.MockTransport(answer), event_hooks=web.client(*options).event_hooks
            )

        out = io.BytesIO()
        await Fetcher(resolve, client).fetch(parsed(url), out, private)
        return out.getvalue()

    def redirect(self, place, to, **headers):
        self.replies[place] = httpx.Response(302, headers={"location": to, **headers})


@pytest.fixture
def net(monkeypatch):
    monkeypatch.setattr(fetcher, "getproxies", dict)
    return Net()


@pytest.mark.parametrize("number", PRIVATE)
async def test_a_private_address_is_not_reached_by_number_name_or_redirect(net, number):
    literal = f"http://[{number}]/" if ":" in number else f"http://{number}/"
    net.names["inside.example"] = [PUBLIC, number]
    net.redirect("news.example/number", literal)
    net.redirect("news.example/name", "//inside.example/")
    for url in (literal, "http://inside.example/", "http://news.example/number", "https://news.example/name"):
        with pytest.raises(Private):
            await net.fetch(url)
    assert {each.url.host for each in net.asked} == {PUBLIC}


def test_names_of_the_own_network_are_known_without_a_look_up():
    for host in ("localhost", "localhost.", "wiki", "2130706433", "printer.local", "a.internal", "x.localhost"):
        assert looks_private(parsed(f"http://{host}/")), host
    assert not looks_private(parsed("news.example/a")) and not any(
        map(is_private, (PUBLIC, OTHER, "64:ff9b::5db8:d70e"))
    )


async def test_an_approval_covers_one_private_site_and_no_other_port_or_host(net):
    net.names["wiki.example"] = ["10.0.0.5"]
    net.redirect("wiki.example/a", "/b")
    assert await net.fetch("http://wiki.example/a", "http://wiki.example") == b"Hello"
    for elsewhere in ("http://wiki.example:8080/", "http://10.0.0.6/"):
        net.redirect("wiki.example/c", elsewhere)
        with pytest.raises(Private):
            await net.fetch("http://wiki.example/c", "http://wiki.example")


async def test_it_connects_to_the_number_that_was_checked_and_keeps_no_cookie(net):
    net.names["news.example"] = ["93.184.215.1", PUBLIC]
    net.redirect("news.example/a", "https://other.example/b", **{"set-cookie": "id=1"})
    assert await net.fetch("https://news.example/a?q=ü#part") == b"Hello"
    _, first, second = net.asked
    assert (str(first.url), first.extensions["sni_hostname"]) == (f"https://{PUBLIC}/a?q=%C3%BC", "news.example")
    assert (second.url.host, second.headers["host"]) == (OTHER, "other.example") and "cookie" not in second.headers
    assert net.looked_up == ["news.example", "other.example"]


async def test_what_cannot_be_fetched_says_why(net, monkeypatch):
    monkeypatch.setattr(fetcher, "MOST_MB", 1)
    net.redirect("news.example/loop", "/loop")
    net.redirect("news.example/file", "file:///etc/hostname")
    packed = {"content": gzip.compress(b"0" * 2**21), "headers": {"content-encoding": "gzip"}}
    twice = {"content": gzip.compress(gzip.compress(b"0")), "headers": {"content-encoding": "gzip, gzip"}}
    net.replies["news.example/large"], net.replies["news.example/twice"] = (
        httpx.Response(200, headers=it["headers"], stream=httpx.ByteStream(it["content"])) for it in (packed, twice)
    )
    net.replies["news.example/closed"] = httpx.Response(403)
    for url, words in {
        "https://news.example/loop": "on and on",
        "https://news.example/file": "not a web address",
        "https://news.example/large": "larger than",
        "https://news.example/twice": "packed",
        "https://news.example/closed": "403 Forbidden",
        "https://gone.example/": "There is no gone.example",
        "https://me:secret@news.example/": "password",
        "ftp://news.example/": "not a web address",
        "https://news.example:99999/": "not a web address",
    }.items():
        with pytest.raises(Problem, match=words):
            await net.fetch(url)


@pytest.mark.parametrize(
    ("encoding", "charset", "words"),
    [
        ("gb18030", "GB2312", "朱镕基的报告"),
        ("cp1252", "ISO-8859-1", "Größe: 5 €"),
        ("utf-8", "nonsense", "Отчёт за год"),
    ],
)
def test_a_page_is_read_without_its_menus_in_the_encoding_that_its_server_names(tmp_path, encoding, charset, words):
    html = f"""<title>News</title><header>Sign in</header><nav><aside><a href=/x>Menu</a></aside></nav>
    <script>a()</script><article>
    <p>{words}</p><p hidden>Unseen</p><table><tr><td>A<td>1</table><a href="../b#c">More</a></article>"""
    (tmp_path / "page").write_bytes(html.encode(encoding))
    request = {"path": tmp_path / "page", "url": "https://news.example/2027/a", "charset": charset, "html": True}
    text = page.read(request, None)
    assert text.startswith(f"News\n\n{words}") and "A\t1" in text and text.endswith("More: https://news.example/b")
    assert not any(each in text for each in ("Sign in", "Menu", "Unseen", "a()"))


STORY = f"<p>{'The story of the day. ' * 20}</p>"


@pytest.mark.parametrize(
    ("html", "kept"),
    [
        (f"{STORY}<button aria-controls=a>Refund?</button><div id=a hidden>In 30 days</div>", "Refund?\nIn 30 days"),
        (f"{STORY}<div role=tabpanel hidden>Second tab</div>", "Second tab"),
        (f"<main>{STORY}</main><div hidden id='S:0'>{STORY}Late part</div>", "Late part"),
        (f"<div>Forum</div><noscript>{STORY}</noscript>", "The story"),
        (f"<div aria-hidden=true>{STORY}</div><div>We use cookies</div>", "The story"),
        (f"<article>{STORY}<aside>Not after May</aside></article>", "Not after May"),
        (f"<p>Skip</p><nav>Home<main>{STORY}</main>", "The story"),
        ("<META HTTP-EQUIV=Refresh content=\"0; URL='/new'\">", "leads on to https://news.example/new"),
        (f"<base href=https://other.example/d/>{STORY}<a href=a>A</a>", "A: https://other.example/d/a"),
    ],
)
def test_what_a_person_can_see_on_a_page_is_read(tmp_path, html, kept):
    (tmp_path / "page").write_text(
        html + "<aside>Advert</aside><button>Share</button><nav>Menu</nav>" * (STORY in html)
    )
    request = {"path": tmp_path / "page", "url": "https://news.example/a", "charset": "utf-8", "html": True}
    text = page.read(request, None)
    assert kept in text and not any(each in text for each in ("Advert", "Share", "Menu"))


def test_a_link_in_a_request_keeps_its_own_brackets_only():
    link = "https://wiki.example/Tax_(law)"
    assert kit._spot(f"See {link}. (Or https://news.example/a), [b]({link})")["url"] == [
        link,
        "https://news.example/a",
        link,
    ]


async def test_the_certificate_is_checked_for_the_name_while_the_number_is_pinned(net, tmp_path, monkeypatch):
    """With Deskhand's own client, and a server that this test starts."""
    authority, context, heard = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    authority.issue_cert("news.example").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")

    async def serve(reader, writer):
        heard.append(await reader.readuntil(b"\r\n\r\n"))
        writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nHello")
        writer.close()

    async def resolve(host):
        return ["127.0.0.1"]

    async def fetch(host):
        out, place = io.BytesIO(), f"https://{host}:{port}"
        await Fetcher(resolve).fetch(parsed(f"{place}/a"), out, private=place)
        return out.getvalue()

    async with await asyncio.start_server(serve, "127.0.0.1", 0, ssl=context) as server:
        port = server.sockets[0].getsockname()[1]
        with pytest.raises(Problem, match="does not trust"):
            await fetch("news.example")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        assert await fetch("news.example") == b"Hello"
        with pytest.raises(Problem, match="does not trust"):
            await fetch("other.example")
    assert len(heard) == 1 and f"Host: news.example:{port}".encode() in heard[0]
