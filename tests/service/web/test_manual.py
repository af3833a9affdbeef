"""The manual's examples for the service, run as they are written."""

import json
import os
import shutil
import subprocess

import pytest

pytest.importorskip("fastapi", reason="needs the server extra")
pytest.importorskip("openai", reason="needs the llm extra")

from tests.service.web.running import new_key, serving
from tests.test_docs import ROOT, blocks


def streamed(*deltas):
    chunks = ({"choices": [{"index": 0, "delta": {"content": delta}}]} for delta in deltas)
    body = "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n"
    return 200, body.encode(), {"Content-Type": "text/event-stream"}


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_a_guarded_stream_and_every_call_with_curl_succeed(run, serve, tmp_path, monkeypatch, capsys):
    serve("LLM", lambda _: streamed("No. See Smith v. Jones, 347 U", ".S. 483 (1954)."))
    monkeypatch.setenv("OPENAI_BASE_URL", os.environ["CITEGROUND_LLM_URL"])
    monkeypatch.delenv("CITEGROUND_LLM_URL")
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    exec(blocks("docs/monitoring.md", "python")[0], {})
    assert "withheld" in capsys.readouterr().out
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    scripts = "".join(each for name in ("service", "monitoring") for each in blocks(f"docs/{name}.md", "sh"))
    with serving(tmp_path) as client:
        assert run("users", "add", "partner", "--full-name", "Partner", "--database", client.database).status == 0
        environment, answers = os.environ | {"KEY": new_key(client.database, owner="partner")}, {}
        for call in (line for line in scripts.splitlines() if line.startswith("curl")):
            call = call.replace(
                "http://127.0.0.1:8000", f"--fail --noproxy 127.0.0.1 {str(client.base_url).rstrip('/')}"
            )
            done = subprocess.run(call, shell=True, env=environment, capture_output=True, check=True)
            answers[call.rpartition("/")[2]] = json.loads(done.stdout)
    assert list(answers) == ["check", "guard", "memos", "events", "incidents"]
    assert answers["events"]["added"] == 1
