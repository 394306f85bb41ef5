"""Scripts the model that makes minutes."""

import json


def decision(text, quote, **more):
    return {"text": text, "quote": quote, **more}


def action(text, quote, owner=None, due=None, **more):
    """`due` is the deadline as it was said."""
    return {"text": text, "quote": quote, "owner": owner, "due": due, **more}


def transcript_in(request):
    return request["messages"][-1]["content"].partition('<document name="transcript">')[2].partition("</document>")[0]


def taking_minutes(decisions=(), actions=()):
    """For `model.otherwise`: it finds each item in the part that holds its quote, however often it is asked."""

    def reply(request):
        if not (part := transcript_in(request)):
            return "Done."
        found = {"decisions": decisions, "actions": actions}
        return json.dumps({kind: [it for it in items if it["quote"] in part] for kind, items in found.items()})

    return reply
