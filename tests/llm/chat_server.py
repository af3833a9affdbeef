"""A chat model's stand-in, on loopback."""

import json
import os

import pytest


def completion(content, finish_reason="stop", **fields):
    content = json.dumps(content) if isinstance(content, dict) else content
    choice = {"index": 0, "message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    return {"choices": [choice], **fields}


def assertions(*parts):
    """The support judge's answer. Each part is a finding, then its evidence and the claim's words if it has them."""
    return {"assertions": [dict(zip(("finding", "evidence", "claim_words"), part, strict=False)) for part in parts]}


def serve_chat(serve, monkeypatch, respond):
    """`respond` is as `Server` takes it."""
    pytest.importorskip("openai", reason="needs the llm extra")

    def as_json(request):
        answer = respond(request)
        status, body, headers = answer if isinstance(answer, tuple) else (200, answer, {})
        return status, body, {"Content-Type": "application/json", "Retry-After-Ms": 1, **headers}

    monkeypatch.setenv("CITEGROUND_LLM_MODEL", "stand-in")
    return serve("LLM", as_json)


def converse(text, stop_reason="end_turn"):
    return {
        "output": {"message": {"role": "assistant", "content": [{"text": text}]}},
        "stopReason": stop_reason,
        "usage": {"inputTokens": 1, "outputTokens": 1, "totalTokens": 2},
        "metrics": {"latencyMs": 1},
    }


def serve_bedrock(serve, monkeypatch, respond):
    """With made-up keys, and with none of the developer's own AWS settings."""
    pytest.importorskip("boto3", reason="needs the llm extra")
    server = serve_chat(serve, monkeypatch, respond)
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    settings = {
        "ACCESS_KEY_ID": "made-up",
        "SECRET_ACCESS_KEY": "made-up",
        "EC2_METADATA_DISABLED": "true",
        "ENDPOINT_URL": server.url,
        "REGION": "eu-central-1",
        "CONFIG_FILE": os.devnull,
        "SHARED_CREDENTIALS_FILE": os.devnull,
    }
    for name, value in settings.items():
        monkeypatch.setenv(f"AWS_{name}", value)
    monkeypatch.setenv("CITEGROUND_LLM_URL", "bedrock")
    return server
