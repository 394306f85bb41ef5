"""Tests speak English, whatever the language of whoever runs them. This comes before the product's first import."""

import os

os.environ["LANG"] = "C.UTF-8"
for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "DESKHAND_LANGUAGE"):
    os.environ.pop(name, None)
if language := os.environ.get("DESKHAND_TEST_LANGUAGE"):  # for tests/ui/test_tour.py
    os.environ["DESKHAND_LANGUAGE"] = language
