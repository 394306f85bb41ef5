"""A real llama-server and a real Ollama, both with IBM's Granite 4.0 350M (Apache-2.0), which knows tool calls."""

import json
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import jinja2
import numpy as np
from safetensors.numpy import load_file, save_file

from app.base import web
from app.base.durable import write_durably
from app.models.builtin.convert import convert
from app.models.builtin.model import PUBLIC_HUB
from tests.support.ports import free_port
from tests.support.waiting import until

LLAMA, OLLAMA = (Path(__file__).parents[2] / ".venv" / it for it in ("llama.cpp/bin/llama-server", "ollama/bin/ollama"))
REPOSITORY, REVISION = "ibm-granite/granite-4.0-350m", "bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "deskhand-tests"
WINDOW = 4096
TURN, END = "<|start_of_role|>{}<|end_of_role|>", "<|end_of_text|>\n"


def published(name):
    if not (path := CACHE / REVISION / name).exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        url = f"{os.environ.get('HF_ENDPOINT') or PUBLIC_HUB}/{REPOSITORY}/resolve/{REVISION}/{name}"
        reply = httpx.get(url, follow_redirects=True, timeout=300, verify=web.options()["verify"])
        write_durably(path, reply.raise_for_status().content)
    return path


def weights():
    """The model has no experts and no recurrent layers, so with other names it is one that our converter knows."""
    target = CACHE / f"{REVISION}.gguf"
    if not target.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as name:
            folder, tensors = Path(name), {}
            for key, values in load_file(published("model.safetensors")).items():
                if "input_linear" in key:
                    for part, half in zip(("gate", "up"), np.split(values, 2), strict=True):
                        tensors[key.replace("shared_mlp.input_linear", f"mlp.{part}_proj")] = half
                else:
                    tensors[key.replace("shared_mlp.output_linear", "mlp.down_proj")] = values
            save_file(tensors, folder / "model.safetensors")
            shutil.copy(published("tokenizer.json"), folder)
            config = json.loads(published("config.json").read_text()) | {"model_type": "granite"}
            (folder / "config.json").write_text(json.dumps(config))
            convert(folder, folder / "made.gguf", "dbrx", "Q8_0", lambda share: None)
            (folder / "made.gguf").rename(target)
        published("model.safetensors").unlink()
    return target


def ollama_template():
    """Ollama takes no Jinja, so the publisher's words about tools are set into a template of its kind."""
    tool, message = {"name": "TOOLS"}, {"role": "system", "content": "SYSTEM"}
    jinja = jinja2.Environment()
    jinja.filters["tojson"] = json.dumps  # its own escapes HTML
    system = jinja.from_string(published("chat_template.jinja").read_text()).render(messages=[message], tools=[tool])
    system = system.replace("SYSTEM", "{{ .System }}").replace(
        "\n" + json.dumps(tool), "{{ range .Tools }}\n{{ json . }}{{ end }}"
    )
    call = '<tool_call>\n{"name": "{{ .Function.Name }}", "arguments": {{ json .Function.Arguments }}}\n</tool_call>'
    calls = "{{ range .ToolCalls }}" + call + "{{ end }}"
    turns = {
        "user": TURN.format("user") + "{{ .Content }}",
        "assistant": TURN.format("assistant") + "{{ .Content }}{{ if .ToolCalls }}" + calls + "{{ end }}",
        "tool": TURN.format("user") + "\n<tool_response>\n{{ .Content }}\n</tool_response>",
    }
    each = "".join('{{ if eq .Role "' + role + '" }}' + text + END + "{{ end }}" for role, text in turns.items())
    return "{{ if .Tools }}" + system + "{{ end }}{{ range .Messages }}" + each + "{{ end }}" + TURN.format("assistant")


@contextmanager
def running(command, ready, log, environment=None):
    def is_up():
        assert process.poll() is None, log.read_text()
        with suppress(httpx.TransportError):
            return httpx.get(ready).is_success

    with (
        log.open("w") as file,
        subprocess.Popen(map(str, command), stdout=file, stderr=file, env=environment) as process,
    ):
        try:
            until(is_up, 120, "the server to start")
            yield
        finally:
            process.terminate()


@contextmanager
def llama_server(folder):
    port = free_port()
    command = [LLAMA, "-m", weights(), "--port", port, "-c", WINDOW, "-np", 1, "--temp", 0]
    command += ["--chat-template-file", published("chat_template.jinja")]
    with running(command, f"http://127.0.0.1:{port}/health", folder / "llama.log"):
        yield f"http://127.0.0.1:{port}/v1"


@contextmanager
def ollama(folder):
    host = f"127.0.0.1:{free_port()}"
    environment = {**os.environ, "HOME": str(folder), "OLLAMA_HOST": host, "OLLAMA_NO_CLOUD": "1"}
    recipe = folder / "Modelfile"
    recipe.write_text(f'FROM {weights()}\nTEMPLATE """{ollama_template()}"""\nPARAMETER temperature 0\n')
    with running([OLLAMA, "serve"], f"http://{host}/api/version", folder / "ollama.log", environment):
        create = [OLLAMA, "create", "granite", "-f", recipe]
        subprocess.run(create, env=environment, check=True, capture_output=True)
        yield f"http://{host}/v1"
