"""A chat model's stand-in, on loopback."""

import json

import pytest


def completion(content):
    content = json.dumps(content) if isinstance(content, dict) else content
    return {"choices": [{"index": 0, "message": {"role": "assistant", "content": content}, "finish_reason": "stop"}]}


def serve_chat(serve, monkeypatch, respond):
    """`respond` is as `Server` takes it."""
    pytest.importorskip("openai", reason="needs the llm extra")

    def as_json(request):
        answer = respond(request)
        status, body, headers = answer if isinstance(answer, tuple) else (200, answer, {})
        return status, body, {"Content-Type": "application/json", "Retry-After-Ms": 1, **headers}

    monkeypatch.setenv("CITEGROUND_LLM_MODEL", "stand-in")
    return serve("LLM", as_json)
