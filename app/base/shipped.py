"""The words for people that stand in `resources`. They are English there, where models read them too."""

from app.base.language import tr, tr_later

WORDS = (
    tr_later("Hunyuan"),
    tr_later("GLM"),
    tr_later("StepFun"),
    tr_later("iFlytek Xingchen"),
    tr_later("Tencent Docs"),
    tr_later("Tencent Meeting"),
    tr_later("WeCom"),
    tr_later(
        "It reads your channels and posts to them as you. If your team has no Slack app for Deskhand yet, create one: "
        "Slack's page is filled in for you. There choose Install App, and copy the User OAuth Token. A bot's token "
        "works too, and its posts name you."
    ),
    tr_later(
        "It posts to groups through their robots, naming you, and creates to-dos as you. You add the groups and sign "
        "in next."
    ),
    tr_later("This needs a paid plan of Tencent Docs."),
    tr_later("Your Tencent Docs account is out of credits."),
    tr_later("This tool does not fit that type of document."),
    tr_later("The arguments do not fit."),
    tr_later("There is no such meeting."),
    tr_later("There is no such record."),
    tr_later("The recording was deleted."),
    tr_later("Tencent Meeting was asked too often. Try again later."),
    tr_later("What is on today, and which unread mail needs an answer."),
    tr_later("Sort a folder's loose files into subfolders, with one preview and one undo."),
    tr_later("A one-page Word report on this week, from the calendar, sent mail and changed files."),
)
SKILLS = {
    "morning-brief": tr_later("Morning brief"),
    "tidy-folder": tr_later("Tidy folder"),
    "weekly-report": tr_later("Weekly report"),
}


def in_words(text: str) -> str:
    """What is not Deskhand's own stays as it is."""
    return tr(text) if text in WORDS else text


def skill_title(name: str) -> str:
    return tr(SKILLS[name]) if name in SKILLS else name.replace("-", " ").capitalize()
