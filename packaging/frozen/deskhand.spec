# For PyInstaller, which `build.py` runs.
import sys
from pathlib import Path

sys.path[:0] = [SPECPATH, f"{SPECPATH}/.."]

import recipe
import terms

try:
    recipe.freeze(f"{SPECPATH}/entry.py", Path(DISTPATH), Path(workpath), "--programs" in sys.argv)
except terms.Unshippable as refusal:
    sys.exit(f"The build stops: {refusal}")
