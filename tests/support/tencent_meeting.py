"""Tencent Meeting's MCP server over HTTP, as its documents describe it.

    service = TencentMeeting()                  # or tools="older", tools="oldest"
    deskhand.configure(service.settings(), model)
    service.sign_in(deskhand)                   # needs a keyring
    held = service.hold("Budget", [("Mei", "Li updates the sheet by Friday.")], listeners=["Li"])
    deskhand.call(FollowUp(occurrence=Occurrence(code=held.code)))

`faults[TOOL or "*"]` is a list, of which each call takes the first: an error code, "down" (HTTP 503), "cut"
(no reply), or a function that is called before the answer. `down = True` fails every request, and `tokens.clear()`
lets the token expire.
"""

import base64
import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, timezone
from itertools import count

from app.protocol.connectors import SetSecrets
from tests.support.plain_server import PlainServer, text

TOKEN = "meeting-token-of-mei"
ONE_OFF, RECURRING, PERSONAL_ROOM = 0, 1, 5
RECORDING, TRANSCODING, READY = 1, 2, 3
NO_MEETING, NOT_PERMITTED, DELETED, TOO_OFTEN, NO_RECORD, BAD_ARGUMENT = 9003, 9042, 4051, 9061, 4049, 190004
NOT_IN_PLAN, GUEST_AND_HOST = 500014, 5
BEIJING = timezone(timedelta(hours=8))
SHEET = [("Mei", "Shall we begin?"), ("Li", "Li updates the sheet by Friday.")]
_ids = count(2**64 + 1)


def new_id():
    return str(next(_ids))


def ago(**time):
    return datetime.now(UTC) - timedelta(**time)


def b64(words):
    return base64.b64encode(words.encode()).decode()


@dataclass
class Recording:
    began: datetime
    minutes: float
    lines: list
    """Each is a speaker and a text, or a speaker and a list of its words."""
    state: int = READY
    transcribed: bool = True
    error: int | None = None
    """What asking for its transcript gives."""
    id: str = field(default_factory=new_id)
    file: str = field(default_factory=new_id)

    @property
    def ended(self):
        return self.began + timedelta(minutes=self.minutes)


@dataclass
class Sitting:
    meeting: str
    code: str
    subject: str
    kind: int
    creator: str
    zone: str
    began: datetime
    ended: datetime
    people: list
    """Names. Each one's userid is the name in lower case."""
    recordings: list
    sub_meeting: str = ""
    over: bool = True
    planned_end: datetime | None = None

    def record(self, lines, after=0, minutes=None, **how):
        """A further file, which begins so many minutes into the sitting."""
        minutes = (self.ended - self.began).total_seconds() / 60 - after if minutes is None else minutes
        self.recordings.append(Recording(self.began + timedelta(minutes=after), minutes, lines, **how))
        return self.recordings[-1]


class Refusal(Exception):
    pass


class TencentMeeting:
    def __init__(self, tools="newer"):
        self.tools = tools
        self.tokens = {TOKEN: "mei"}
        self.admins = set()
        self.sittings = []
        self.faults = defaultdict(list)
        self.calls = []
        self.most_paragraphs = 50
        self.names_role = True
        """Whether `get_meeting_by_code` says what the caller is in the meeting."""
        self.flat = False
        """Whether it answers as one client shows: a row for each file, names as they are, and a `code` for a status."""
        self.without_meeting = None
        """What a search for recordings gives that names no meeting, if not all: an error code, or 0 for none."""
        self._server = PlainServer()
        self.url, self.requests = self._server.url, self._server.requests
        self.offer(tools)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._server.close()

    @property
    def down(self):
        return bool(self._server.status)

    @down.setter
    def down(self, down):
        self._server.status = 503 if down else None

    def settings(self, name="tencent-meeting"):
        return self._server.settings(name, preset="tencent-meeting")

    def sign_in(self, deskhand, token=TOKEN, name="tencent-meeting"):
        deskhand.call(SetSecrets(name=name, secrets={"token": token}))

    def hold(self, subject, lines=(), began=None, minutes=30, listeners=(), like=None, **how):
        """A meeting that has just ended, recorded if it has `lines`. With `like`, one more sitting of that meeting.

        `how` takes `kind`, `creator` (a userid) and `zone`, and a recording's `state`, `transcribed` and `error`.
        """
        began = (began or ago(minutes=minutes)).replace(microsecond=0)
        meeting = like.meeting if like else new_id()
        kind = how.pop("kind", like.kind if like else ONE_OFF)
        creator = how.pop("creator", like.creator if like else "mei")
        people = list(dict.fromkeys([*(speaker for speaker, _ in lines), *listeners]))
        sitting = Sitting(
            *(meeting, f"1{meeting[-8:]}", subject, kind, creator, how.pop("zone", "Asia/Shanghai")),
            *(began, began + timedelta(minutes=minutes), people, []),
            sub_meeting=str(int(began.timestamp())) if kind == RECURRING else "",
        )
        if lines:
            sitting.record(list(lines), **how)
        self.sittings.append(sitting)
        return sitting

    def offer(self, tools, listed=lambda name, schema: schema):
        """`newer` and `older` differ in names. `oldest` also takes seconds and page numbers, as REST does.

        `listed` gives a tool's schema as it stands in the list, or None to leave the tool out.
        """
        self.tools, oldest, newer = tools, tools == "oldest", tools == "newer"
        word, number = {"type": "string"}, {"type": "string" if oldest else "number"}
        moment = {**word, "description": "查询时间，秒级时间戳" if oldest else "时间，ISO 8601"}
        times = dict.fromkeys(["start_time", "end_time"], moment)
        paged = {
            "page_size": {"type": "number"},
            **({"page_number": {"type": "number"}} if oldest else {"page_token": word}),
        }
        attendance = {
            "meeting_id": word,
            "sub_meeting_id": word,
            **times,
            **({"pos": word, "size": word} if oldest else paged),
        }
        transcript = {"record_file_id": word, "pid": word, "limit": number}
        offered = {
            "get_meeting": (self._meeting, {"meeting_id": word}, ["meeting_id"]),
            "get_meeting_by_code": (self._meeting, {"meeting_code": word}, ["meeting_code"]),
            "get_user_ended_meetings": (self._ended, times | paged, [*times] * oldest),
            "get_meeting_participants": (self._participants, attendance, ["meeting_id"]),
            "cancel_meeting": (None, {"meeting_id": word}, ["meeting_id"]),
        }
        if newer:
            offered |= {
                "search_records": (self._records, {"meeting_id": word, "from": moment, "to": moment, **paged}, []),
                "record_content": (self._transcript, {"action": word, **transcript}, ["action"]),
                "record_access": (self._address, {"action": word, "meeting_record_id": word}, ["action"]),
            }
        else:
            offered |= {
                "get_records_list": (self._records, {"meeting_id": word, **times, **paged}, [*times] * oldest),
                "get_transcripts_details": (
                    self._transcript,
                    {"meeting_id": word, **transcript, **({} if oldest else {"page_token": word})},
                    ["record_file_id", "pid"],
                ),
                "get_record_addresses": (self._address, {"meeting_record_id": word}, ["meeting_record_id"]),
            }
        self._offered = offered
        self._server.tools[:] = [
            {"name": name, "inputSchema": schema}
            for name, (_, properties, required) in offered.items()
            if (schema := listed(name, {"type": "object", "properties": properties, "required": required}))
        ]
        self._server.replies = dict.fromkeys(offered, self._answer)

    def called(self, *tools):
        return [arguments for name, arguments in self.calls if name in tools]

    def _answer(self, request):
        name, arguments = request.called
        self.calls.append((name, arguments))
        work, properties, required = self._offered[name]
        try:
            if not (user := self.tokens.get(request.headers.get("X-Tencent-Meeting-Token"))):
                raise Refusal(200190303)
            for faults in (self.faults[name], self.faults["*"]):
                if callable(fault := faults.pop(0) if faults else None):
                    fault()
                elif isinstance(fault, int):
                    raise Refusal(fault)
                elif fault:
                    return {"down": 503, "cut": None}[fault]
            fit = all(
                isinstance(it, str) == (properties.get(key, {}).get("type") == "string")
                for key, it in arguments.items()
            )
            if not (work and fit and {*required} <= {*arguments} <= {*properties}):
                raise Refusal(BAD_ARGUMENT)
            status, body = 200, work(user, arguments)
            if self.flat:
                return text({"code": 0, "data": body})
        except Refusal as refusal:
            (code,) = refusal.args
            if self.flat and code == NO_RECORD:
                return text({"code": 30002, "message": "转写为空"})
            status = 400 if code in (BAD_ARGUMENT, 200190303) else 500
            body = {"error_info": {"error_code": code % 10**6, "new_error_code": code, "message": "请求失败"}}
        return text(
            {"status_code": status, "headers": {"X-Tc-Trace": "trace"}, "body": json.dumps(body, ensure_ascii=False)}
        )

    def _time(self, time, unit=1):
        if self.tools != "oldest":
            return time.astimezone(BEIJING).isoformat(timespec="seconds")
        return int(time.timestamp()) * unit if unit > 1 else str(int(time.timestamp()))

    def _within(self, arguments):
        def read(*names, default):
            if not (written := next((arguments[name] for name in names if name in arguments), None)):
                return default
            if written.isdigit() != (self.tools == "oldest"):
                raise Refusal(BAD_ARGUMENT)
            return datetime.fromtimestamp(int(written), UTC) if written.isdigit() else datetime.fromisoformat(written)

        end = read("end_time", "to", default=datetime.now(UTC))
        start = read("start_time", "from", default=end - timedelta(days=30))
        if not timedelta() < end - start <= timedelta(days=31):
            raise Refusal(BAD_ARGUMENT)
        return lambda time: start <= time <= end

    def _page(self, member, rows, arguments, most):
        if (size := int(arguments.get("page_size") or arguments.get("size") or 10)) > most:
            raise Refusal(BAD_ARGUMENT)
        token = arguments.get("page_token", "after-0").removeprefix("after-")
        start = int(arguments.get("pos", token)) + (arguments.get("page_number", 1) - 1) * size
        page, more = {member: rows[start : start + size]}, start + size < len(rows)
        if self.tools != "oldest":
            return {**page, "has_more": more, "next_page_token": f"after-{start + size}" * more}
        if member == "participants":
            return {**page, "has_remaining": more, "next_pos": start + size}
        return {
            **page,
            "total_count": len(rows),
            "total_page": -(-len(rows) // size),
            "current_page": start // size + 1,
        }

    def _seen(self, user):
        mine = [it for it in self.sittings if user in (it.creator, *map(str.lower, it.people)) or user in self.admins]
        return sorted(mine, key=lambda each: each.began, reverse=True)

    def _about(self, sitting):
        about = {"meeting_id": sitting.meeting, "meeting_code": sitting.code, "subject": sitting.subject}
        times = {"start_time": self._time(sitting.began), "end_time": self._time(sitting.ended)}
        return {**about, **times, "meeting_type": sitting.kind}

    def _meeting(self, user, arguments):
        for sitting in self._seen(user):
            if {*arguments.values()} & {sitting.meeting, sitting.code}:
                about = self._about(sitting) | {"end_time": self._time(sitting.planned_end or sitting.ended)}
                about["status"] = "MEETING_STATE_ENDED" if sitting.over else "MEETING_STATE_STARTED"
                about["time_zone"] = b64(sitting.zone) if self.tools == "oldest" else sitting.zone
                if "meeting_code" in arguments and self.names_role:
                    about["join_meeting_role"] = "creator" if user == sitting.creator else "invitee"
                return {"meeting_number": 1, "meeting_info_list": [about]}
        raise Refusal(NO_MEETING)

    def _ended(self, user, arguments):
        within = self._within(arguments)
        ended = [it for it in self._seen(user) if it.over and within(it.began)]
        rows = [self._about(it) | {"sub_meeting_id": it.sub_meeting} for it in ended]
        return self._page("meeting_info_list", rows, arguments, 20)

    def _participants(self, user, arguments):
        sittings = [it for it in self.sittings if it.meeting == arguments["meeting_id"]]
        if not sittings:
            raise Refusal(NO_MEETING)
        if user != sittings[0].creator and user not in self.admins:
            raise Refusal(NOT_PERMITTED)
        if not (sittings := [it for it in sittings if it.sub_meeting == arguments.get("sub_meeting_id", "")]):
            raise Refusal(BAD_ARGUMENT)
        within, rows = self._within(arguments), []
        for sitting in (it for it in sittings if it.sub_meeting or within(it.began)):
            middle = sitting.began + (sitting.ended - sitting.began) / 2
            for joined, left in ((sitting.began, middle), (middle, sitting.ended)):  # everybody joins twice
                stay = {"join_time": self._time(joined), "left_time": self._time(left)}
                for name in sitting.people:
                    role = 3 if name.lower() == sitting.creator else GUEST_AND_HOST * (name == sitting.people[0])
                    rows.append(
                        {
                            "userid": name.lower(),
                            "user_name": name if self.flat else b64(name),
                            "user_role": role,
                            **stay,
                        }
                    )
        return self._page("participants", rows, arguments, 100)

    def _records(self, user, arguments):
        within, rows = self._within(arguments), []
        if self.without_meeting is not None and "meeting_id" not in arguments:
            if self.without_meeting:
                raise Refusal(self.without_meeting)
            return {"record_meetings": []}
        for sitting in self._seen(user):
            for it in reversed(sitting.recordings):
                if within(it.began) and arguments.get("meeting_id", sitting.meeting) == sitting.meeting:
                    file = {
                        "record_start_time": self._time(it.began, 1000),
                        "record_end_time": self._time(it.ended, 1000),
                    }
                    about = {"meeting_id": sitting.meeting, "meeting_code": sitting.code, "subject": sitting.subject}
                    about |= {
                        "meeting_record_id": it.id,
                        "media_start_time": file["record_start_time"],
                        "state": it.state,
                    }
                    rows.append(about | {"record_files": [{"record_file_id": it.file, **file}] * (it.state == READY)})
                    if self.flat:
                        length = str(timedelta(seconds=int(it.minutes * 60)))
                        rows[-1] = about | {"record_file_id": int(it.file), "duration": length}
        return self._page(
            "records" if self.flat else "record_meetings", rows, arguments, 30 if self.tools == "newer" else 20
        )

    def _recording(self, user, arguments, action, id):
        if arguments.get("action", action) != action:
            raise Refusal(BAD_ARGUMENT)
        for recording in (each for sitting in self._seen(user) for each in sitting.recordings):
            if id in (recording.id, recording.file) and recording.state == READY:
                if recording.error:
                    raise Refusal(recording.error)
                return recording
        raise Refusal(NO_RECORD)

    def _address(self, user, arguments):
        file = self._recording(user, arguments, "address", arguments["meeting_record_id"]).file
        download = f"https://files.example/{file}.mp4?sign=lapses-in-five-minutes"
        view = f"https://meeting.tencent.com/crm/{file}"
        return {"record_files": [{"record_file_id": file, "view_address": view, "download_address": download}]}

    def _transcript(self, user, arguments):
        recording = self._recording(user, arguments, "transcript", arguments["record_file_id"])
        if not recording.transcribed:
            raise Refusal(NO_RECORD)
        places = [place for place in range(len(recording.lines)) if 3 * place >= int(arguments.get("pid", 0))]
        places = places[(skipped := int(arguments.get("page_token", "after-0").removeprefix("after-"))) :]
        limit = min(int(arguments.get("limit", len(places))), self.most_paragraphs)
        paragraphs = [self._paragraph(recording, place) for place in places[:limit]]
        page = {"minutes": {"keywords": [], "audio_detect": 1, "paragraphs": paragraphs}}
        if self.tools == "older":
            return page | {"has_more": len(places) > limit, "next_page_token": f"after-{skipped + limit}"}
        return page | {"more": len(places) > limit}

    def _paragraph(self, recording, place):
        speaker, said = recording.lines[place]
        at = int(place * recording.minutes * 60 / len(recording.lines))
        words = re.findall(r"[^\s\u3000-\uffef]+|\S", said) if isinstance(said, str) else said
        paragraph = {"pid": str(3 * place), "sentences": [{"sid": "0", "words": [{"text": word} for word in words]}]}
        if self.tools == "newer":
            return paragraph | {"start_time": f"{at // 60:02}:{at % 60:02}", "speaker": {"user_name": speaker}}
        return paragraph | {"start_time": at * 1000, "speaker_info": {"userid": speaker.lower(), "username": speaker}}
