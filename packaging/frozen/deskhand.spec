# For PyInstaller, which `build.py` runs.
import sys

sys.path[:0] = [SPECPATH, f"{SPECPATH}/.."]

import recipe

recipe.freeze(f"{SPECPATH}/entry.py")
