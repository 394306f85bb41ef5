import pytest

from app.trackers.paperclip.api import Api
from app.trackers.paperclip.company import Company
from app.trackers.paperclip.tracker import PaperclipTracker


async def no_key():
    return None


@pytest.fixture
async def desktop(paperclip):
    """Makes the tracker of one more desktop. Its `sent` lists its requests, and `hooks` are those of its client."""
    made = []

    def make():
        tracker = PaperclipTracker(Company(Api(paperclip.url, no_key), paperclip.company))
        tracker.sent, tracker.hooks = [], tracker.company.api._client.event_hooks

        async def note(request):
            tracker.sent.append(f"{request.method} {request.url.path}")

        tracker.hooks["request"].append(note)
        made.append(tracker)
        return tracker

    yield make
    for each in made:
        await each.close()
