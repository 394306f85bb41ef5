"""The child that holds the model: llama.cpp's server, on a socket in the child's private folder."""

import os
import secrets
import sys
from pathlib import Path
from typing import Any

from app.base.language import tr
from app.base.paths import LONGEST_SOCKET_PATH
from app.base.problem import Problem
from app.base.serve import Report, serve
from app.models.builtin.processor import require_avx2, usable_cores

BATCH = 128  # Stop and progress are seen between batches, so one should take a few seconds at most


class Host:
    """Loads the model on the first request, and answers each request with the way to reach it."""

    def __init__(self) -> None:
        self._server: Any = None
        self._path = ""
        self._key = secrets.token_urlsafe(32)
        socket = Path(os.environ["DESKHAND_SCRATCH"]) / "model.sock"
        fits = sys.platform != "win32" and len(os.fsencode(socket)) <= LONGEST_SOCKET_PATH
        self._socket = str(socket) if fits else None

    def handle(self, request: dict[str, Any], report: Report) -> dict[str, Any]:
        if self._server is None:
            report("loading")
            self._server = self._load(request)
            self._path = request["path"]
        address = "http://localhost" if self._socket else self._server.listening_address
        return {"path": self._path, "address": address, "socket": self._socket, "key": self._key}

    def _load(self, request: dict[str, Any]) -> Any:
        require_avx2()
        # llama.cpp would take options from these, and its log may quote prompts.
        for name in [name for name in os.environ if name.startswith("LLAMA_")]:
            del os.environ[name]
        import xllamacpp

        options = xllamacpp.CommonParams()
        options.model.path = request["path"]
        options.chat_template = Path(request["template"]).read_text(encoding="utf-8") if request["template"] else ""
        options.hostnames = [self._socket or "127.0.0.1"]
        options.port = 0
        options.api_keys = [self._key]
        options.ui = options.endpoint_slots = False
        options.verbosity = -1
        options.n_ctx = request["window"]
        options.n_parallel = 1
        options.n_batch = options.n_ubatch = BATCH
        options.cpuparams.n_threads = options.cpuparams_batch.n_threads = usable_cores()
        options.ctx_shift = False  # it would drop the middle of a conversation without a word
        options.prefill_assistant = False
        options.warmup = False
        # Weights are rearranged for the processor, so a mapped file would be in memory twice.
        options.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
        options.cache_ram_mib = 512  # earlier prompts, so that a summary does not cost the chat its prefix
        options.n_ctx_checkpoints = 4
        try:
            return xllamacpp.Server(options)
        except RuntimeError:
            raise Problem(
                tr(
                    "The built-in model could not be loaded. Close other programs if memory is short; otherwise "
                    "delete {request}, and it is downloaded again.",
                    request=request["path"],
                )
            ) from None


if __name__ == "__main__":
    serve(Host().handle)
