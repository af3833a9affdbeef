import json
import threading

import pytest

from citeground.llm.client import Chat
from citeground.llm.conversation import Answer, Message
from citeground.llm.endpoint import configured_endpoint
from citeground.llm.failures import BadQuestion, LlmError, Refused
from citeground.llm.retrying import Patience
from citeground.model.errors import CitegroundError
from tests.llm.chat_server import completion, serve_chat


@pytest.fixture
def chat_server(serve, monkeypatch):
    return lambda respond: serve_chat(serve, monkeypatch, respond)


def test_it_asks_the_configured_model_with_the_configured_key(chat_server, monkeypatch):
    server = chat_server(lambda _: completion("Four."))
    monkeypatch.setenv("CITEGROUND_LLM_URL", f"{server.url}/v1/chat/completions")
    monkeypatch.setenv("CITEGROUND_LLM_KEY", "made-up-key")
    assert Chat().ask("Be brief.", "Two and two?") == "Four."
    [request] = server.requests
    assert (request.path, request.headers["authorization"]) == ("/v1/chat/completions", "Bearer made-up-key")
    assert json.loads(request.body) == {
        "model": "stand-in",
        "temperature": 0,
        "messages": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Two and two?"}],
    }
    assert "made-up-key" not in repr(configured_endpoint())


def test_another_accounts_settings_are_not_sent_or_followed(chat_server, serve, monkeypatch):
    server, other = chat_server(lambda _: completion("Yes.")), serve("OTHER", lambda _: None)
    for name in ("API_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_BASE_URL", other.url)
    monkeypatch.setenv("HTTP_PROXY", other.url)
    assert Chat().ask("", "Well?") == "Yes."
    assert "private" not in str(server.requests[0].headers)
    assert "authorization" not in server.requests[0].headers
    assert other.requests == []


def test_a_redirect_is_not_followed(chat_server, serve):
    other = serve("OTHER", lambda _: None)
    chat_server(lambda _: (307, b"", {"Location": other.url}))
    with pytest.raises(LlmError, match="status 307"):
        Chat().ask("", "Well?")
    assert other.requests == []


@pytest.mark.parametrize(
    ("answer", "cause", "requests"),
    [
        ((401, {"error": {"message": "no"}}, {}), "refused the key in CITEGROUND_LLM_KEY", 1),
        ((404, b"", {}), "no such address or model", 1),
        ((429, {}, {}), "rate limit", 3),
        ((503, b"down", {}), "status 503", 3),
        ((200, b"<html>Sign in</html>", {"Content-Type": "text/html"}), "did not answer as a chat model does", 1),
        ((200, b"{", {}), "did not answer as a chat model does", 1),
        ((403, {"error": {"code": 403, "metadata": {"error_type": "permission_denied"}}}, {}), "refused the key", 1),
        ({"error": {"code": 402, "message": "Add credits."}}, "out of credit", 1),
        ({"choices": [{"text": "Yes.", "finish_reason": "stop"}]}, "did not answer as a chat model does", 1),
        ({"choices": []}, "did not answer as a chat model does", 1),
    ],
)
def test_an_endpoint_that_fails_is_named_once_and_left_alone(chat_server, answer, cause, requests):
    server, chat = chat_server(lambda _: answer), Chat()
    for _ in range(3):
        with pytest.raises(LlmError, match=cause):
            chat.ask("", "Well?")
    assert len(server.requests) == requests


@pytest.mark.parametrize(
    "first",
    [
        (400, {"error": {"message": "too long"}}, {}),
        (403, {"error": {"code": 403, "metadata": {"reasons": ["violence"], "flagged_input": "Well?"}}}, {}),
        (403, {"error": {"code": 403, "metadata": {"patterns": ["Well"]}}}, {}),
        {"error": {"code": 400, "message": "too long"}},
        completion(None),
        completion(" "),
    ],
)
def test_one_bad_question_does_not_stop_the_next(chat_server, first):
    chat_server(lambda request: first if b"Well?" in request.body else completion("Yes."))
    chat = Chat()
    with pytest.raises(BadQuestion):
        chat.ask("", "Well?")
    assert chat.complete([Message("user", "And now?")], temperature=0).temperature == 0


def test_a_model_that_has_answered_is_sent_a_bad_question_only_once(chat_server):
    refusal = 400, {"error": {"message": "No such model of temperature, says the API key."}}, {}
    server, chat = chat_server(lambda request: refusal if b"Well?" in request.body else completion("Yes.")), Chat()
    chat.ask("", "Ready?")
    with pytest.raises(BadQuestion):
        chat.ask("", "Well?")
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    "first",
    [
        {"error": {"code": 429, "message": "Slow down."}},
        {"error": {"code": "server_error", "message": "The provider is down."}},
        {"choices": [{"message": {"content": "N"}, "finish_reason": None, "error": {"code": 502}}]},
        completion("N", "error"),
        completion("N", "insufficient_system_resource"),
    ],
)
def test_a_failure_under_status_200_is_tried_again(chat_server, monkeypatch, first):
    monkeypatch.setattr("citeground.llm.retrying.back_off", lambda _: 0)
    answers = [completion("Yes."), first]
    chat_server(lambda _: answers.pop())
    assert Chat().ask("", "Well?") == "Yes."


@pytest.mark.parametrize(
    ("choice", "text", "reason"),
    [
        ({"message": {"content": "Ye"}, "finish_reason": "model_length"}, "Ye", "length"),
        ({"message": {"role": "assistant"}, "finish_reason": "content_filter: RECITATION"}, "", "content_filter"),
        ({"finish_reason": "content_filter"}, "", "content_filter"),
        ({"message": None, "finish_reason": "length"}, "", "length"),
    ],
)
def test_an_answer_that_was_cut_off_is_known_in_any_services_words(chat_server, choice, text, reason):
    chat_server(lambda _: {"choices": [choice]})
    answer = Chat().complete([Message("user", "Well?")])
    assert (answer.text, answer.finish_reason) == (text, reason)


@pytest.mark.parametrize(("error", "requests"), [({"param": "temperature"}, 3), ({"message": "Не можна."}, 5)])
def test_a_model_that_takes_no_temperature_is_asked_without(chat_server, error, requests):
    refusal = 400, {"error": error}, {}
    server, chat = (
        chat_server(lambda request: refusal if b"temperature" in request.body else completion("Yes.")),
        Chat(),
    )
    assert chat.ask("", "Well?") == chat.ask("", "Well?") == "Yes."
    assert len(server.requests) == requests


def test_a_conversation_is_sent_whole_and_answered_with_the_models_version(chat_server):
    server = chat_server(lambda _: completion("Fo", "length", model="stand-in-2026"))
    turns = [("user", "Two and two?"), ("assistant", "Five."), ("user", "Try again.")]
    answer = Chat().complete([Message(*turn) for turn in turns], temperature=0.3, max_tokens=2)
    assert answer == Answer(text="Fo", model="stand-in-2026", finish_reason="length", temperature=0.3)
    messages = [{"role": role, "content": text} for role, text in turns]
    sent = {"model": "stand-in", "messages": messages, "temperature": 0.3, "max_tokens": 2}
    assert json.loads(server.requests[0].body) == sent


@pytest.mark.parametrize("error", [{"param": "max_tokens", "code": "unsupported_parameter"}, {"message": "No."}])
def test_a_model_that_knows_the_token_limit_by_its_newer_name_gets_that(chat_server, error):
    refusal = 400, {"error": error}, {}
    server = chat_server(lambda request: refusal if b'"max_tokens"' in request.body else completion("Yes."))
    assert Chat().complete([Message("user", "Well?")], max_tokens=9).text == "Yes."
    assert json.loads(server.requests[-1].body)["max_completion_tokens"] == 9


def test_of_an_answer_in_parts_only_the_text_is_kept(chat_server):
    chat_server(lambda _: completion([{"type": "thinking", "thinking": []}, {"type": "text", "text": "Yes."}]))
    assert Chat().ask("", "Well?") == "Yes."


@pytest.mark.parametrize(
    ("status", "error", "kind"),
    [
        (400, {"message": "Invalid model name passed in model=stand-in."}, Refused),
        (400, {"message": "The model `stand-in` does not exist", "code": "model_not_found"}, Refused),
        (400, {"detail": "Server is pinned to 'other'; requested 'stand-in'."}, Refused),
        (400, {"message": "Please pass a valid API key."}, Refused),
        (429, {"message": "You exceeded your current quota.", "code": "insufficient_quota"}, Refused),
        (400, {"message": "This model's maximum context length is 8 tokens; your key is made-up-key."}, BadQuestion),
    ],
)
def test_what_no_question_can_mend_is_told_from_a_bad_question(chat_server, monkeypatch, status, error, kind):
    refusal = status, {"error": error}, {}
    server = chat_server(lambda request: refusal if kind is Refused or b"Well?" in request.body else completion("OK."))
    monkeypatch.setenv("CITEGROUND_LLM_KEY", "made-up-key")
    with pytest.raises(kind) as raised:
        Chat().complete([Message("user", "Well?")])
    assert sum(b"Well?" in request.body for request in server.requests) == 1
    assert "made-up-key" not in str(raised.value)


def test_silence_is_given_up_on(chat_server, monkeypatch):
    done = threading.Event()
    chat_server(lambda _: done.wait(10) and completion("Late."))
    monkeypatch.setenv("CITEGROUND_LLM_TIMEOUT", "0.1")
    with pytest.raises(LlmError, match=r"no answer within 0\.1 s"):
        Chat(patience=Patience(retries=0)).ask("", "Well?")
    done.set()


def test_there_is_no_default_endpoint():
    with pytest.raises(CitegroundError, match="set CITEGROUND_LLM_URL and CITEGROUND_LLM_MODEL"):
        configured_endpoint()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("URL", "localhost:1"),
        ("URL", "http://"),
        ("URL", "http://localhost:port"),
        ("URL", "http://me:secret@localhost/v1"),
        ("URL", "http://localhost/v1?key=secret"),
        ("KEY", "secret\nkey"),
        ("KEY", "ключ"),
        ("TIMEOUT", "soon"),
        ("TIMEOUT", "0"),
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(monkeypatch, name, value):
    for variable, setting in {"URL": "http://localhost/v1", "MODEL": "any", name: value}.items():
        monkeypatch.setenv(f"CITEGROUND_LLM_{variable}", setting)
    with pytest.raises(CitegroundError, match=f"CITEGROUND_LLM_{name}") as raised:
        configured_endpoint()
    assert "secret" not in str(raised.value)
