"""Reviewing a proposed change to the profile and the directives, or editing those that apply."""

from app.base.language import tr, tr_later
from app.base.phrases import sentences
from app.protocol.difference import difference
from app.protocol.directives import Directives, GetWays, PreviewWays, SaveWays, Standing, Ways
from app.protocol.tasks import Answer, AnswerQuestion
from app.ui.diff import HeadedChanges, readable
from app.ui.errand import Loading
from app.ui.growing import Growing
from app.ui.tab_bar import TabBar
from app.ui.team.fields import Pick, reading
from app.ui.team.patterns import PatternsEditor
from app.ui.team.team import Team
from app.ui.team.views import Sheet
from app.ui.widgets import button, card, label, row, say

CHANGES, PROFILE, DIRECTIVES = PARTS = [
    tr_later("What changes"),
    tr_later("Edit the profile"),
    tr_later("Edit an agent's directives"),
]
LEGEND = tr("Lines with + are added, and those with - are removed. Directives grant an agent no right.")
LOCAL = tr("This was learnt from local-only material, and stays on this computer.")
TEXTS = tr(
    "They are made from the profile. Lines that you add, change or remove here stay so when they are made again."
)
RENEWED = tr("The proposed change was renewed just now. Read it again before you apply it.")
GONE = tr("This change no longer waits for a review, so these edits cannot be applied.")


class WaysSheet(Sheet):
    def __init__(self, team: Team, standing: Standing, review: bool, agent: str | None = None) -> None:
        super().__init__(team, tr("Review the change") if review else tr("Edit the profile and directives"))
        self._review, self._standing, self._base = review, standing, Ways()
        self._previewed: dict[str, Directives] = {}
        self._typed: dict[str, Directives] = {}
        """Those that the person has edited, each with the lines of the preview that they began from."""
        self._opened = agent
        self._answering = False
        self._previewing, self._notice = Loading(team.daemon), label(role="caution")
        self._changes, self._legend = reading("", tr("What changes")), label(role="small")
        HeadedChanges(self._changes.document())
        self._patterns, self._agent = PatternsEditor(), Pick(tr("Agent"))
        self._agent.activated.connect(self._show_text)
        self._text = Growing("", tr("Directives"), tr("Write what this agent should know of the team's ways"), lines=6)
        self._text.textChanged.connect(self._note_text)
        self._about = label(role="small")
        self._parts = (
            card(self._legend, self._changes),
            card(self._patterns),
            card(row(self._agent, None), self._text, self._about),
        )
        self.first = self._bar = TabBar(tr("Parts of the change"), PARTS, self)
        self._bar.setCurrentIndex(PARTS.index(DIRECTIVES if agent else CHANGES if review else PROFILE))
        self._bar.currentChanged.connect(self._turn)
        self._bar.currentChanged.connect(lambda: self.scroller.verticalScrollBar().setValue(0))
        others = [button(tr("Decline the change"), self._decline)] if review else []
        foot = self.answers(tr("Apply") if review else tr("Save"), self._submit, *others)
        self.lay_out(*self._parts, above=[self._bar, self._notice, self._previewing], foot=foot)
        self._notice.hide()
        self._build_on(standing)

    @property
    def begun(self) -> bool:
        return self._patterns.edited or bool(self._typed)

    @property
    def _edits(self) -> Ways:
        return self._base.model_copy(update={"profile": self._patterns.profile, "directives": [*self._typed.values()]})

    def refresh(self) -> None:
        self.loading.load(GetWays(), "", self._follow, quiet=True)

    def _follow(self, standing: Standing) -> None:
        if self._answering:
            return
        if self._review and not standing.proposed:
            if self.begun:
                say(self._notice, GONE)
            else:
                self.finish(tr("That change no longer waits for a review."))
        elif _face(standing, self._review) != _face(self._standing, self._review):
            say(self._notice, RENEWED * self._review)
            self._build_on(standing)

    def _build_on(self, standing: Standing) -> None:
        self._standing = standing
        self._base = standing.proposed if self._review and standing.proposed else standing.now
        self._patterns.build_on(self._base.profile, standing.now.profile)
        self._typed = {id: each for id, each in self._typed.items() if id in {it.agent for it in self._base.directives}}
        self._changes.setPlainText(readable(standing.difference) * (self._review and not self.begun))
        self._legend.setText(sentences(LEGEND, LOCAL * self._base.local_only))
        self._turn()

    def _turn(self) -> None:
        """Whatever was edited in one part shows in the others."""
        for at, part in enumerate(self._parts):
            part.setVisible(at == self._bar.currentIndex())
        self._previewing.drop()
        if PARTS[self._bar.currentIndex()] != PROFILE:
            self._text.setReadOnly(True)  # until it is the text that follows from the profile as edited
            self._previewing.load(PreviewWays(edited=self._edits), tr("Making the directives"), self._show)

    def _show(self, ways: Ways) -> None:
        self._changes.setPlainText(readable(difference(self._standing.now, ways)) or tr("Nothing would change."))
        self._previewed = {each.agent: each for each in ways.directives}
        self._typed = {id: self._previewed[id] for id in self._typed if id in self._previewed}
        self._agent.offer({each.agent: each.name for each in ways.directives}, self._agent.value or self._opened)
        for widget in (self._agent, self._text):
            widget.setVisible(bool(ways.directives))
        self._about.setText(
            TEXTS if ways.directives else tr("There is no agent yet. Each new one is given directives.")
        )
        self._show_text()

    def _show_text(self) -> None:
        if shown := self._typed.get(self._agent.value) or self._previewed.get(self._agent.value):
            self._text.setReadOnly(True)
            if shown.text != self._text.toPlainText():
                self._text.setPlainText(shown.text)
            self._text.setReadOnly(False)

    def _note_text(self) -> None:
        if not self._text.isReadOnly() and (shown := self._previewed.get(self._agent.value)):
            self._typed[shown.agent] = shown.model_copy(update={"text": self._text.toPlainText()})

    def _submit(self) -> None:
        if self._review:
            self._answer(Answer(choice="once", ways=self._edits if self.begun else None), tr("The change applies now."))
        else:
            self.doing.do(
                SaveWays(edited=self._edits), tr("Saving"), lambda _: self.finish(tr("Your edits apply now."))
            )

    def _decline(self) -> None:
        self._answer(Answer(choice="no"), tr("Nothing was changed."))

    def _answer(self, answer: Answer, outcome: str) -> None:
        def failed() -> None:
            self._answering = False
            self.refresh()

        self._answering = True
        request = AnswerQuestion(id=self._standing.question or "", answer=answer)
        self.doing.do(request, tr("Sending your answer"), lambda _: self.finish(outcome), failed)


def _face(standing: Standing, review: bool) -> object:
    """What the person has before them."""
    return (
        standing.question
        if review
        else (standing.now.version, [(it.agent, it.version) for it in standing.now.directives])
    )
