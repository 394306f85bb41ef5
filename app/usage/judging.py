"""What became of a use: by what the journal shows at its end, and by what the person does afterwards."""

import sqlite3

from app.agent.conversations import ADDED
from app.base.database import Database
from app.protocol.review import Review
from app.protocol.tasks import RETRY, Answer, Question

SOME, ALL = 1, 2
"""How much of it was undone."""


def judged(database: Database, task: sqlite3.Row, use: sqlite3.Row, fell_short: bool) -> str | None:
    """For a task that has just ended. None says that it was no use."""
    if task["reach"] == "trial" or _found_nothing_to_do(database, task, use):
        return None
    if task["state"] != "done":
        return "failed" if task["state"] == "failed" else "stopped"
    answered = [
        (Question.model_validate_json(body), Answer.model_validate_json(answer))
        for body, answer in database.all(
            "SELECT body, questions.answer FROM tasks JOIN questions ON questions.task = tasks.id"
            " WHERE root = ? AND questions.answer IS NOT NULL",
            task["id"],
        )
    ]
    denied = {question.kind for question, answer in answered if answer.choice == "no"}
    blocked = database.one("SELECT 1 FROM staff_runs WHERE task = ? AND verdict = 'blocked'", task["id"])
    if blocked or denied & {"review", "plan"}:
        return "stopped"
    if (use["read"] if use["acted"] is None else use["acted"]) == 0:  # the model has only been able to say sorry
        return "stopped" if denied else "failed"
    if fell_short:
        return "failed"
    steered = database.one(f"SELECT 1 FROM messages WHERE task = ? AND step GLOB '{ADDED}*'", task["id"])
    edited = any(_edited(*each) for each in answered)
    return "corrected" if steered or edited or "approval" in denied or task["kind"] == RETRY else "accepted"


def outcome(use: sqlite3.Row) -> str | None:
    """What was thrown away stays so, whatever the person says of it."""
    first: str | None = use["judged"]
    if first is None:
        return None
    if use["undone"] == ALL and first != "failed":
        return "undone"
    if use["retried"] and first != "stopped":
        return "failed"
    said: str = use["verdict"] or first
    return "corrected" if said == "accepted" and use["undone"] else said


def _found_nothing_to_do(database: Database, task: sqlite3.Row, use: sqlite3.Row) -> bool:
    """Such as a run with no new file, or a meeting that has its follow-up already. No model is called for these."""
    looked = use["starter"] != "person" or use["sort"] in ("scheduled", "follow_up", "team")
    if not looked or task["state"] == "failed" or task["kind"] == RETRY:
        return False
    return not database.one("SELECT 1 FROM spending WHERE task = ?", task["id"])


def _edited(question: Question, answer: Answer) -> bool:
    if answer.review and question.review:
        dated = answer.review.held == question.review.held  # else the deadlines were counted anew
        return _drafted(answer.review, dated) != _drafted(question.review, dated)
    return answer.plan is not None and answer.plan != question.plan


def _drafted(review: Review, dated: bool) -> object:
    """What Deskhand wrote. Saying where it goes, on which day it was or which namesake is meant corrects nothing."""
    actions = [(each.text, each.owner, each.due if dated else each.due_words) for each in review.actions]
    return [each.text for each in review.decisions], actions
