"""Words by which rules recognise something."""

import re


def any_of(*ways: str) -> re.Pattern[str]:
    return re.compile("|".join(ways), re.IGNORECASE)
