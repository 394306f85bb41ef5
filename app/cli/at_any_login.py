"""What the installers for Windows and macOS run at everybody's login. A person cannot remove that, only decline it."""

from app.base.paths import Paths
from app.cli import at_login
from app.desktop import autostart

if __name__ == "__main__" and autostart.is_on("deskhand"):
    at_login.start(Paths.find())
