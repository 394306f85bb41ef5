"""Choosing between Deskhand's own tracker and Paperclip."""

from app.base.language import tr
from app.protocol.paperclip import Connection, GetPaperclip, UsePaperclip
from app.ui.signin import secret_field
from app.ui.team.fields import Pick, line, titled
from app.ui.team.team import Team
from app.ui.team.views import Sheet
from app.ui.widgets import button, card, confirm, frame, label, reword, row, say, shortened, wrappable

OWN = tr("It needs no set-up. Its items stay on this computer, and Deskhand runs its agents.")
PAPERCLIP = tr("For a team that runs its agents in Paperclip. Deskhand works there as you, with your own key.")
KEY = tr(
    "A board key, if the server asks for one. Whoever runs it for your team can help you to make yours. It is "
    "kept encrypted, and goes to that address alone."
)
SWITCHING = tr(
    "One tracker is in use at a time. Switching moves nothing and loses nothing: each keeps its items and agents."
)
LEAVING = tr(
    "Use Deskhand's own tracker?\n\nPaperclip is no longer watched, and your key is erased from this computer."
)


class TrackerSheet(Sheet):
    def __init__(self, team: Team) -> None:
        super().__init__(team, tr("Tracker"))
        self.first = self._url = line(tr("Address of Paperclip"), "https://paperclip.example.com", enter=self._use)
        self._key = secret_field(tr("Your Paperclip key"))
        self._key.returnPressed.connect(self._use)
        self._company = Pick(tr("Company"))
        self._choosing = frame(titled(tr("Company"), row(self._company, None)))
        self._url.textEdited.connect(self._choosing.hide)
        self._own, self._theirs = label(role="strong"), label(role="strong")
        self._problem = label(role="error", selectable=True)
        self._leave, self._go = button("", self._use_own), button("", self._use, "primary")
        fields = titled(tr("Address"), self._url), titled(tr("Your key"), self._key, about=KEY), self._choosing
        self.lay_out(
            label(SWITCHING, "muted"),
            card(self._own, label(OWN, "muted"), row(self._leave, None)),
            card(self._theirs, label(PAPERCLIP, "muted"), self._problem, *fields, self.doing, row(self._go, None)),
        )
        self._choosing.hide()
        self._show(Connection())

    @property
    def begun(self) -> bool:
        return self._url.isModified() or bool(self._key.text())

    def refresh(self) -> None:
        self.loading.load(GetPaperclip(), tr("Asking the tracker"), self._show)

    def _show(self, connection: Connection) -> None:
        own = self.team.own
        company = "" if connection.problem else shortened(connection.company, 60)
        used = tr("Paperclip (in use: {company})", company=company) if company else tr("Paperclip (in use)")
        self._own.setText(tr("Deskhand's own tracker") + tr(" (in use)") * own)
        self._theirs.setText("Paperclip" if own else used)
        say(self._problem, wrappable(connection.problem))
        reword(self._leave, "" if own else tr("Use Deskhand's own"))
        reword(self._go, tr("Use Paperclip") if own else tr("Connect again"))
        self._key.setPlaceholderText("" if own else tr("Leave it empty to keep the stored one"))
        if not self._url.isModified() and self._url.text() != connection.url:
            self._url.setText(connection.url)

    def _use(self) -> None:
        if not (url := self._url.text().strip()):
            self.refuse(tr("Write the address at which you open Paperclip in your browser."), self._url)
            return
        company = "" if self._choosing.isHidden() else self._company.value
        self.doing.do(
            UsePaperclip(url=url, company=company, token=self._key.text().strip()), tr("Trying it"), self._tried
        )

    def _tried(self, connection: Connection) -> str:
        if connection.url:
            self.finish(tr("Paperclip is in use, with the company {company}.", company=connection.company))
            return ""
        self._company.offer({each.id: shortened(each.name, 60) for each in connection.companies}, self.team.company)
        self._choosing.show()
        self._company.setFocus()
        return tr("That server has several companies. Choose yours, and press {text}.", text=self._go.text())

    def _use_own(self) -> None:
        def switch() -> None:
            self.doing.do(
                UsePaperclip(), tr("Switching"), lambda _: self.finish(tr("Deskhand's own tracker is in use."))
            )

        confirm(self, LEAVING, tr("Switch"), switch, tr("Cancel"))
