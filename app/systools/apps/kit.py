"""The tools for other applications."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from app.agent.tools import Action, Result, Scope, Tool
from app.agent.versions import standing_at
from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem
from app.desktop import opening, pasting
from app.desktop.windows import others
from app.desktop.windows.window import Window
from app.protocol.messages import Marks
from app.protocol.tasks import Effect, Target
from app.systools.apps.methods import noted_window
from app.systools.bench import Bench
from app.systools.screen import Desk, fitted


def tools(bench: Bench) -> list[Tool]:
    kit = Apps(bench)
    return [
        Tool(Effect.RUN, kit.open_file),
        Tool(Effect.RUN, kit.show_in_folder),
        Tool(Effect.SEND, kit.open_link),
        Tool(Effect.READ, kit.list_windows),
        Tool(Effect.WRITE, kit.focus_window),
        Tool(Effect.READ, kit.read_window),
        Tool(Effect.WRITE, kit.paste_text),
    ]


@dataclass(frozen=True)
class Apps:
    bench: Bench

    async def open_file(self, scope: Scope, path: str) -> Action:
        """Open a file or folder in its own application, for the person to see."""
        named = scope.path(path)
        file = await scope.site.for_the_person(scope.run, named)
        target = Target(kind="file", name=str(file))
        made = file != named or any(each.state == "made" for each in self.bench.tracking.changes.at(file))
        if scope.run.marks.outside_text and made:
            # Else a standing approval would let a planted order write a page that sends something, and open it.
            target.caution = tr("This starts another application, on a file that Deskhand put there.")
        return _handing_over(tr("Open {name}", name=file.name), target, opening.open_file, file, f"{file} is open.")

    async def show_in_folder(self, scope: Scope, path: str) -> Action:
        """Show a file in the file manager."""
        file = await scope.site.for_the_person(scope.run, scope.entry(path))
        target = Target(kind="file", name=str(file))
        return _handing_over(
            tr("Show {name} in its folder", name=file.name), target, opening.reveal, file, "It is shown."
        )

    async def open_link(self, scope: Scope, url: str) -> Action:
        """Open a web link in the person's browser, or a mailto link in their mail program."""
        link = opening.vetted(url)

        async def run() -> Result:
            await asyncio.to_thread(opening.open_link, link)
            return Result(text="It is open.", marks=Marks())

        return Action(tr("Open a link"), [Target(kind="destination", name=link)], run, key=())

    async def list_windows(self, scope: Scope) -> Action:
        """List the titles of the open windows."""

        async def run() -> Result:
            windows = await asyncio.to_thread(others.listed)
            return fitted("\n".join(each.words for each in windows) or others.NONE_OPEN, scope.room)

        return Action(tr("List the open windows"), [Target(kind="screen")], run)

    async def focus_window(self, scope: Scope, title: str) -> Action:
        """Switch to a window, given part of its title or its application's name."""

        async def run() -> Result:
            window = await asyncio.to_thread(_titled, title)
            await asyncio.to_thread(others.focus, window)
            return Result(text=f"“{window.words}” is in front.", state=window.key)  # so a repeat runs again

        about = tr("This brings another window to the front.")
        return Action(tr("Switch to the window “{title}”", title=title[:80]), [Target(kind="screen")], run, about=about)

    async def read_window(self, scope: Scope, title: str = "") -> Action:
        """Read the text in the active window, which the person was just in. `title` picks another."""
        window = None if title.strip() else await asyncio.to_thread(self._last_used)

        async def run() -> Result:
            found = window or await asyncio.to_thread(_titled, title)
            image = await asyncio.to_thread(others.picture, found)
            return await Desk(self.bench.reader, self.bench.pictures).read(scope, image, f"[{found.words}]\n")

        shown = window.words if window else title
        return Action(
            tr("Read the window “{shown}”", shown=shown[:80]),
            [Target(kind="screen")],
            run,
            state=window.key if window else "",
        )

    async def paste_text(self, scope: Scope, text: str) -> Action:
        """Paste text where the person was typing, in another application."""
        if not (text := pasting.cleaned(text)):
            raise Problem(tr("There is no text to paste."))
        try:
            window = await asyncio.to_thread(self._last_used)
        except Problem as problem:
            raise Problem(f"{problem} Use write_clipboard, and tell the person to paste it.") from None

        async def run() -> Result:
            await asyncio.to_thread(pasting.paste, text, window.key)
            return Result(text="Pasted.", marks=Marks(), state=window.key)

        # The approval holds the title, since with another tab or document in front it is another place.
        caution = tr("This types into “{words}”, and Deskhand cannot take it back.", words=window.words)
        # A page in a browser gets what is pasted at once, so this can leave the computer.
        target = Target(kind="screen", caution=caution, network=True)
        return Action(
            tr("Paste into “{words}”", words=window.words[:80]), [target], run, preview=text, state=window.key
        )

    def _last_used(self) -> Window:
        noted = ""
        with suppress(OSError):
            noted = noted_window(self.bench).read_text()
        return others.last_used(noted)


def _handing_over(title: str, target: Target, work: Callable[[Path], None], file: Path, done: str) -> Action:
    async def run() -> Result:
        try:
            await asyncio.to_thread(work, file)
        except OSError as error:
            raise Problem(
                tr("{name} could not be opened: {strerror}.", name=file.name, strerror=system_words(error))
            ) from None
        return Result(text=done, marks=Marks(), state=now)

    now = standing_at(file)
    return Action(
        title, [target], run, state=now, key=(), about=target.caution or tr("This starts another application.")
    )


def _titled(title: str) -> Window:
    windows, wanted = others.listed(), " ".join(title.casefold().split())
    exact = [each for each in windows if wanted in (each.title.casefold(), each.words.casefold())]
    found = exact or [each for each in windows if all(word in each.words.casefold() for word in wanted.split())]
    if not found:
        raise Problem(f"No window is called “{title}”. list_windows gives their titles.")
    return found[0]
