import hashlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

import httpx
import pytest

from app.forge.server.s3 import Bucket
from app.forge.server.signing import Signer
from app.forge.terms import Unreachable
from tests.support.forge_server_stores import Database
from tests.support.waiting import until


def test_a_link_is_signed_as_in_the_example_of_the_s3_reference():
    signer = Signer("us-east-1", "AKIAIOSFODNN7EXAMPLE", "wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY")
    url, then = "https://examplebucket.s3.amazonaws.com/test.txt", datetime(2013, 5, 24, tzinfo=UTC)
    link = signer.link("GET", url, 86400, now=then)
    assert link.endswith("Signature=aeeed9bbccd4d02ee5c0109b86d86835f995330da4c265957d157751f604d404")


def test_a_link_stores_one_content_under_one_key_and_replaces_nothing(stores, tmp_path):
    buckets, right = stores[1], b"right"
    oid, url = hashlib.sha256(right).hexdigest(), buckets.new()
    key = f"ours/lfs/{oid}"
    with closing(Bucket(url, buckets.signer)) as bucket, httpx.Client(trust_env=False, verify=False) as http:
        (tmp_path / "theirs").write_bytes(right)
        bucket.put("theirs/text/ä b+c", tmp_path / "theirs")
        link = bucket.link(key, "PUT", len(right), oid, 60)

        def put(content, url=link.url, **more):
            return http.put(url, content=content, headers=link.headers | more).status_code

        assert put(b"longer") == put(right, link.url.replace("ours", "theirs")) == 403
        assert put(b"12345", **{"x-amz-copy-source": f"{httpx.URL(url).path}/theirs/text/%C3%A4%20b%2Bc"}) == 403
        put(b"wrong")
        assert bucket.size(key) is None
        assert (put(right), bucket.size(key)) == (200, 5)
        put(b"wrong")
        assert (bucket.size(key), b"".join(bucket.read(key))) == (5, right)

        brief = bucket.link(key, "GET", len(right), oid, 2)
        assert (http.get(brief.url).content, http.get(f"{url}/{key}").status_code) == (right, 403)
        until(lambda: http.get(brief.url).status_code == 403, what="the link to expire")
        bucket.delete(key)
        assert (bucket.size(key), bucket.size(f"{key}.unchecked"), bucket.size("theirs/text/ä b+c")) == (None, None, 5)
        with pytest.raises(FileNotFoundError):
            list(bucket.read(key))
    with closing(Bucket(url, Signer("us-east-1", buckets.key_id, "wrong"))) as bucket, pytest.raises(Unreachable):
        bucket.size(key)


def test_the_pool_outlasts_a_restart_of_the_database():
    with Database() as database, closing(database.sql("postgres")) as sql:
        sql.run("CREATE TABLE notes (words TEXT, number BIGINT)")
        with ThreadPoolExecutor(40) as threads:
            list(threads.map(lambda at: sql.run("INSERT INTO notes VALUES ('why?', ?)", at), range(100)))
        with sql.alone("a name") as first, sql.alone("a name") as second:
            assert (first, second) == (True, False)
        with pytest.raises(Unreachable), sql.transaction() as statements:
            statements.run("DELETE FROM notes")
            database.stop()
        database.start()
        assert sql.all("SELECT SUM(number) AS sum FROM notes WHERE words = ?", "why?") == [{"sum": 4950}]
        with sql.alone("a name") as again:
            assert again
