"""A scripted model for plans and teams, which answers by the part that it is asked to play."""

import json

from tests.support.model import Reply


def draft(*steps):
    """Each step is its text, and then the numbers that it comes after."""
    return json.dumps({"steps": [{"id": n, "text": text, "after": after} for n, (text, *after) in enumerate(steps, 1)]})


class Crew:
    def __init__(self, model, plans, steps=None, reviews=()):
        """`steps` has the replies of each step's worker, in order. Any other worker just says that it is done."""
        self.plans, self.steps, self.reviews = list(plans), steps or {}, list(reviews)
        self.briefs = {}
        model.otherwise = self

    def __call__(self, request):
        brief = request["messages"][1]["content"]
        if "Plan this job" in brief:
            self.briefs["planner"] = brief
            return self.plans.pop(0)
        if "Review whether" in brief:
            self.briefs["reviewer"] = brief
            return self.reviews.pop(0) if self.reviews else '{"accepted": true}'
        if "You do one step" not in brief:
            self.briefs["closing"] = "\n".join(each["content"] for each in request["messages"])
            return Reply("All done.")
        step = brief.splitlines()[-1]
        self.briefs[step] = "\n".join(each["content"] for each in request["messages"])
        reply = self.steps[step].pop(0) if self.steps.get(step) else f"Did {step}."
        return reply(request) if callable(reply) else reply
