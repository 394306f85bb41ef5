"""Stand-ins for the hosted providers. Each speaks its protocol and refuses what the real service is known to refuse."""

import hashlib
import json
import re
from dataclasses import replace

from tests.support.model import Reply, ScriptedModel

THOUGHT = "Let me see."
SIGNATURE = {"google": {"thought_signature": "signed"}}
THINKS_IN = {"stepfun": ("reasoning", "reasoning_content"), "ollama": ("reasoning",), "openai": (), "gemini": ()}
EFFORTS = {
    "deepseek": "low high max",
    "hy4": "none high",
    "hy4-flash": "no_think high",
    "glm": "low high max",
    "kimi": "low high max",
    "stepfun": "low medium high",
    "gemini": "low medium high xhigh",
    "gpt-6.2-sol": "low medium high",
    "gpt-6.2-astra": "low medium high",
}


class Service(ScriptedModel):
    def __init__(self, provider):
        super().__init__()
        self.provider = provider
        self.refused = []
        self.organisation = "first"
        """What it has sealed for one organisation, it does not open for another."""

    def _refusal(self, http, request):
        protocol = http.path.rpartition("/")[2]
        faults = {
            "completions": self._chat_faults,
            "responses": self._responses_faults,
            "messages": self._claude_faults,
        }
        names = [(tool.get("function") or tool)["name"] for tool in request.get("tools", [])]
        found = {
            "a tool's name is not valid": not all(re.fullmatch(r"[\w-]{1,64}", name, re.ASCII) for name in names),
            "tool_choice and temperature are fixed": bool({"tool_choice", "temperature", "top_p"} & request.keys()),
            **faults[protocol](request, http.headers),
        }
        if fault := next((words for words, holds in found.items() if holds), None):
            self.refused.append(fault)
            return Reply(fault, status=400)
        return None

    def _chat_faults(self, request, headers):
        provider, tools, effort = self.provider, request.get("tools"), request.get("reasoning_effort")
        own = [each for each in request["messages"] if each["role"] == "assistant"]
        calling = [each for each in own if each.get("tool_calls")]
        efforts = EFFORTS.get(request["model"]) or EFFORTS.get(provider)
        known = {"role", "content", "tool_calls", "tool_call_id"}
        return {
            "the calls and results do not match": super()._refusal(None, request),
            "reasoning_effort is not valid": effort and efforts and effort not in efforts.split(),
            **{
                "deepseek": {"reasoning_content is needed": tools and any("reasoning_content" not in it for it in own)},
                "kimi": {
                    "reasoning_content is missing": not all(it.get("reasoning_content") for it in calling),
                    "the schema is not strict": any(it["function"].get("strict", True) for it in tools or ()),
                },
                "glm": {"it always thinks": "thinking" in request, "unknown option": "stream_options" in request},
                "xingchen": {"it takes no tools": tools or calling},
                "gemini": {
                    "missing signature": not all(
                        it["tool_calls"][0].get("extra_content", {}).get("google", {}).get("thought_signature")
                        in ("signed", "skip_thought_signature_validator")
                        for it in calling
                    )
                },
                "openai": {
                    "function tools need the Responses API": tools and effort != "none",
                    "use max_completion_tokens": "max_tokens" in request,
                    "unknown member": any(it.keys() - known for it in request["messages"]),
                },
                "ollama": {"images only as base64": '"url": "http' in json.dumps(request)},
            }.get(provider, {}),
        }

    def _responses_faults(self, request, headers):
        items = request["input"]
        kinds = [each["type"] for each in items]
        ids = [[it["call_id"] for it in items if it["type"] == f"function_call{end}"] for end in ("", "_output")]
        efforts = EFFORTS.get(request["model"], "none low medium high").split()
        return {
            "tools are flat": any("function" in tool for tool in request.get("tools", [])),
            "a call has no output": ids[0] != ids[1],
            "reasoning.effort is not valid": request.get("reasoning", {"effort": "low"})["effort"] not in efforts,
            "The encrypted content could not be verified": any(
                it.get("encrypted_content") != f"sealed for {self.organisation}"
                for it in items
                if it["type"] == "reasoning"
            ),
            "a call was provided without its reasoning item": any(
                "id" in it
                and it["type"] == "function_call"
                and kinds[at - 1] not in ("reasoning", it["type"], "message")
                for at, it in enumerate(items)
            ),
        }

    def _claude_faults(self, request, headers):
        turns = request["messages"]
        blocks = [(at, block) for at, turn in enumerate(turns) for block in turn["content"]]
        used = [(at + 1, it["id"]) for at, it in blocks if it["type"] == "tool_use"]
        return {
            "anthropic-version is required": not headers["anthropic-version"],
            "max_tokens is required": "max_tokens" not in request,
            "thinking cannot be set": request.get("thinking", {"type": "adaptive"})["type"] != "adaptive",
            "roles must alternate": [it["role"] for it in turns]
            != ["user", "assistant"] * (len(turns) // 2) + ["user"],
            "text must not be empty": any(it["type"] == "text" and not it["text"].strip() for _, it in blocks),
            "tool_use needs its tool_result": used
            != [(at, it["tool_use_id"]) for at, it in blocks if "tool_use_id" in it],
            "a tool_use id is not valid": not all(re.fullmatch(r"[\w-]+", id) for _, id in used),
            "too many cache_control blocks": json.dumps(request).count('"cache_control"') > 4,
            "The thinking block is bound to a different conversation": any(
                it["signature"] != self._signature(request, at) for at, it in blocks if it["type"] == "thinking"
            ),
        }

    def _signature(self, request, turns):
        before = [self.organisation, *map(request.get, ("model", "system", "tools")), request["messages"][:turns]]
        return hashlib.sha256(re.sub(r', "cache_control": {.*?}', "", json.dumps(before)).encode()).hexdigest()

    def _call_extras(self, index):
        return {"extra_content": SIGNATURE} if self.provider == "gemini" and not index else {}

    def _usage(self, request, reply):
        read, written = reply.usage or (len(json.dumps(request)) // 4, 10)
        cached = {"prompt_tokens_details": {"cached_tokens": 8}}
        cached = {"deepseek": {"prompt_cache_hit_tokens": 8}, "kimi": {"cached_tokens": 8}}.get(self.provider, cached)
        return {"prompt_tokens": read, "completion_tokens": written, **cached}

    def _stream(self, http, request, reply):
        if http.path.endswith("completions"):
            thought = dict.fromkeys(THINKS_IN.get(self.provider, ["reasoning_content"]), THOUGHT)
            return super()._stream(http, request, replace(reply, extra=thought | reply.extra))
        read, written = reply.usage or (len(json.dumps(request)) // 4, 10)
        calls = [(f"c{len(self.requests)}_{at}", name, json.dumps(it)) for at, (name, it) in enumerate(reply.calls)]
        events = self._responses if http.path.endswith("responses") else self._claude
        for kind, event in events(request, reply, calls, read, written):
            http.wfile.write(f"event: {kind}\ndata: {json.dumps({'type': kind, **event})}\n\n".encode())
        return None

    def _responses(self, request, reply, calls, read, written):
        sealed = {"encrypted_content": f"sealed for {self.organisation}"} if "include" in request else {}
        items = [{"type": "reasoning", "id": "rs", "summary": [], **sealed}]
        yield "response.output_item.added", {"item": {"type": "reasoning", "id": "rs"}}
        if reply.text:
            yield "response.output_text.delta", {"delta": reply.text}
            items.append(
                {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": reply.text}]}
            )
        for id, name, arguments in calls:
            items.append(
                {"type": "function_call", "id": f"fc{id}", "call_id": id, "name": name, "arguments": arguments}
            )
        for item in items:
            yield "response.output_item.done", {"item": item}
        usage = {"input_tokens": read, "input_tokens_details": {"cached_tokens": 8}, "output_tokens": written}
        if reply.finish:
            ending = {"stop": "completed", "length": "incomplete"}.get(reply.finish, "failed")
            yield f"response.{ending}", {"response": {"usage": usage, "error": reply.error}}

    def _claude(self, request, reply, calls, read, written):
        usage = {"input_tokens": read - 8, "cache_read_input_tokens": 8, "output_tokens": 1}
        yield "message_start", {"message": {"usage": usage}}
        signature = self._signature(request, len(request["messages"]))
        blocks = [({"type": "thinking", "thinking": ""}, [("signature_delta", "signature", signature)])]
        blocks.append(({"type": "text", "text": ""}, [("text_delta", "text", reply.text)]))
        for id, name, arguments in calls:
            parts = [("input_json_delta", "partial_json", part) for part in (arguments[:5], arguments[5:])]
            blocks.append(({"type": "tool_use", "id": id, "name": name, "input": {}}, parts))
        for index, (block, deltas) in enumerate(blocks):
            yield "content_block_start", {"index": index, "content_block": block}
            for kind, member, value in deltas:
                yield "content_block_delta", {"index": index, "delta": {"type": kind, member: value}}
            yield "content_block_stop", {"index": index}
        if reply.error:
            yield "error", {"error": reply.error}
        elif reply.finish:
            reason = {"stop": "tool_use" if calls else "end_turn", "length": "max_tokens"}.get(
                reply.finish, reply.finish
            )
            yield "message_delta", {"delta": {"stop_reason": reason}, "usage": {"output_tokens": written}}
            yield "message_stop", {}
