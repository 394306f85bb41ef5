import asyncio
import re
import subprocess
import sys

import pytest

from app.systools.sandbox import Sandbox
from tests.support.node import NODE, PACKAGES, skip_without_node

REVISIONS = ["2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26"]
NOT_BUILT = {
    "auth/client-credentials-basic",
    "auth/client-credentials-jwt",
    "auth/wif-jwt-bearer",
    "auth/enterprise-managed-authorization",
    "auth/dpop",
    "auth/dpop-nonce",
    *(f"sep-2640-client-{each}" for each in ("no-prefetch", "verify-digest", "verify-size", "verify-frontmatter")),
}
"""docs/connectors.md gives the reasons."""


@pytest.mark.timeout(600)
def test_every_client_scenario_of_the_official_suite_passes_but_those_listed(tmp_path, keyring_environment):
    skip_without_node()
    if not asyncio.run(Sandbox().works()):
        pytest.skip("the suite's servers listen on every interface, and bubblewrap cannot take the network away")
    alone = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"]
    suite = [sys.executable, "-m", "tests.connectors.conformance", tmp_path, *REVISIONS]
    done = subprocess.run([*alone, *suite], env=keyring_environment, capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.count(" 0 failed, 0 warnings") == len(REVISIONS), (
        done.stdout + done.stderr
    )
    listing = subprocess.check_output([NODE, PACKAGES / "conformance/dist/index.js", "list", "--client"], text=True)
    passed = set(re.findall(r"✓ (\S+): [1-9]", done.stdout))
    assert set(re.findall(r"- (\S+) \[", listing)) - passed == NOT_BUILT
