import json
import threading
import time

import httpx
import pytest

from tests.guard.law import FILLER, INVENTED, REAL, RULE, UNCOVERED
from tests.llm.chat_server import completion
from tests.service.web.upstream import KEY, chunk, cut, proxying, streamed

ROUTE = "/v1/chat/completions"
QUESTION = [{"role": "user", "content": "What is the rule?"}]
SOUND, FALSE = f"The rule is old. See {REAL}.", f"The rule is old. See {INVENTED}."
CALL = {"id": "call_1", "type": "function", "function": {"name": "find", "arguments": json.dumps({"q": INVENTED})}}


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proxy")
    with proxying(folder, "--events", folder / "events.jsonl") as client:
        client.events = lambda: [json.loads(line) for line in (folder / "events.jsonl").read_text().splitlines()]
        yield client


def post(proxy, reply, headers=None, **body):
    proxy.script = lambda _: reply
    return proxy.post(ROUTE, json={"messages": QUESTION} | body, headers=headers)


def chunks_of(response):
    return [json.loads(line[6:]) for line in response.text.splitlines() if line.startswith("data: {")]


def content_of(response, index=0):
    choices = (choice for each in chunks_of(response) for choice in each.get("choices", ()))
    return "".join(choice["delta"].get("content") or "" for choice in choices if choice["index"] == index)


def shown(response):
    """All that a client is sent but the verdicts."""
    sent = chunks_of(response) or [response.json()]
    return json.dumps([{name: value for name, value in each.items() if name != "citeground"} for each in sent])


def test_the_openai_client_gets_sound_answers_usage_and_tool_calls(proxy):
    openai = pytest.importorskip("openai", reason="needs the llm extra")
    client = openai.OpenAI(base_url=f"{proxy.base_url}/v1", api_key=proxy.headers["Authorization"].split()[1])
    usage = {"prompt_tokens": 1, "completion_tokens": 2, "total_tokens": 3}
    proxy.script = lambda _: completion(SOUND, usage=usage, provider="Acme Cloud")
    extra = {"top_k": 3, "citeground": {"policy": "advisory"}}
    whole = client.chat.completions.create(model="other", messages=QUESTION, extra_body=extra)
    assert whole.choices[0].message.content.startswith(SOUND)
    assert (whole.usage.total_tokens, whole.provider) == (3, "Acme Cloud")
    assert whole.citeground["choices"][0]["citations"][0]["verdict"] == "verified"
    headers, body = proxy.asked
    assert (headers["Authorization"], body) == (f"Bearer {KEY}", {"model": "other", "messages": QUESTION, "top_k": 3})

    pieces = [{"index": 0, "function": {"arguments": piece}} for piece in cut(CALL["function"]["arguments"], 5)]
    first = CALL | {"index": 0, "function": {"name": "find", "arguments": ""}}
    calls = [chunk({"tool_calls": [each]}, 1) for each in (first, *pieces)]
    last = [chunk({}, 1, finish_reason="tool_calls"), {"choices": [], "usage": usage}]
    proxy.script = lambda _: [*calls[:3], *streamed(SOUND), *calls[3:], *last]
    with client.chat.completions.stream(model="other", messages=QUESTION, n=2) as stream:
        final = stream.get_final_completion()
    answer, calling = (choice.message for choice in final.choices)
    assert (answer.content.startswith(SOUND), calling.content, final.usage.total_tokens) == (True, None, 3)
    assert calling.tool_calls[0].function.arguments == CALL["function"]["arguments"]


def test_a_doubtful_tool_call_passes_and_is_named(proxy):
    reply = completion(None, "tool_calls")
    reply["choices"][0]["message"]["tool_calls"] = [CALL]
    got = post(proxy, reply).json()
    assert (got["choices"][0]["message"]["tool_calls"], got["choices"][0]["finish_reason"]) == ([CALL], "tool_calls")
    assert got["citeground"]["choices"][0]["doubtful_tool_calls"]


TOOL = {"type": "function", "function": {"name": "find"}}
ONLY = {"type": "allowed_tools", "allowed_tools": {"mode": "required", "tools": [TOOL]}}


@pytest.mark.parametrize("choice", [TOOL, "required", ONLY])
def test_a_forced_call_is_the_answer_and_is_guarded(proxy, choice):
    def forced(words, **body):
        call = CALL | {"index": 0, "function": {"name": "find", "arguments": json.dumps({"answer": words})}}
        reply = [chunk({"tool_calls": [call]}), chunk({}, finish_reason="tool_calls")]
        return post(proxy, reply, tools=[TOOL], tool_choice=choice, **body)

    [sound], [false] = (forced(words).json()["choices"] for words in (SOUND, FALSE))
    assert json.loads(sound["message"]["tool_calls"][0]["function"]["arguments"]) == {"answer": SOUND}
    assert (false["finish_reason"], "tool_calls" in false["message"]) == ("content_filter", False)
    assert false["message"]["refusal"]
    response = forced(FALSE, stream=True)
    [verdict] = chunks_of(response)[-1]["citeground"]["choices"]
    assert ("Quillfeather" in shown(response), verdict["blocked"]) == (False, True)
    assert proxy.events()[-1]["id"] == verdict["id"]


@pytest.mark.parametrize(
    ("tool", "arguments", "passes"),
    [
        ("search", {"q": "Gull v. Pier default judgment under Rule 55(c)"}, True),
        ("westlaw", {"query": f'"good cause" {REAL}', "max_results": 5}, True),
        ("lookupCase", {"citation": UNCOVERED}, True),
        ("search", {"q": INVENTED}, False),
        ("search", {"q": "Otter v. Weir, 513 F.3d 1 (9th Cir. 2008)"}, False),
        ("search", {"q": "Gull v. Pier Co. held that stairs must be lit."}, False),
        ("SearchResult", {"case": "Gull v. Pier Co."}, False),
        ("Research", {"query": "lit stairs", "authority": UNCOVERED}, False),
    ],
)
def test_a_forced_search_may_name_a_case_or_repeat_the_user_s_citation(proxy, tool, arguments, passes):
    reply = completion(None, "tool_calls")
    call = CALL | {"function": {"name": tool, "arguments": json.dumps(arguments)}}
    reply["choices"][0]["message"]["tool_calls"] = [call]
    asked = {"messages": [{"role": "user", "content": f"Is {UNCOVERED} real?"}], "citeground": {"sources": []}}
    [choice] = post(proxy, reply, tools=[TOOL], tool_choice="required", **asked).json()["choices"]
    assert choice["message"].get("tool_calls") == ([call] if passes else None)


def test_the_fields_of_a_record_are_one_citation(proxy):
    for year, is_blocked in (1965, False), (1975, True):
        reply = completion(json.dumps({"case_name": "Hanna v. Plumer", "citation": "380 U.S. 460", "year": year}))
        assert post(proxy, reply, response_format={"type": "json_object"}).json()["citeground"]["blocked"] is is_blocked


@pytest.mark.parametrize("size", [1, 3, 17, 1000])
def test_each_choice_is_guarded_by_itself_however_it_is_cut(proxy, size):
    texts = FILLER * 4 + SOUND, FILLER * 4 + FALSE + " " + FILLER * 4
    parts = [(at, index, piece) for index, text in enumerate(texts) for at, piece in enumerate(cut(text, size))]
    chunks = [chunk({"content": piece}, index) for _, index, piece in sorted(parts)]
    response = post(proxy, chunks + [chunk({}, index, finish_reason="stop") for index in (0, 1)], stream=True, n=2)
    assert content_of(response).startswith(texts[0])
    assert (content_of(response, 1).startswith(FILLER), "Quillfeather" in shown(response)) == (True, False)
    last = chunks_of(response)[-1]
    assert [each["blocked"] for each in last["citeground"]["choices"]] == [False, True]
    assert last["choices"][0]["finish_reason"] == "content_filter"


SIDE_FIELDS = {
    "reasoning": lambda words: chunk({"reasoning_content": words}),
    "refusal": lambda words: chunk({"refusal": words}),
    "audio": lambda words: chunk({"audio": {"transcript": words}}),
    "annotations": lambda words: chunk({"annotations": [{"url_citation": {"title": words}}]}),
    "indexed": lambda words: chunk({"reasoning_details": [{"index": 0, "text": words}]}),
    "thinking": lambda words: chunk({"content": [{"type": "thinking", "thinking": words}]}),
    "logprobs": lambda words: chunk({}, logprobs={"content": [{"token": words, "logprob": -1}]}),
    "in a call": lambda words: chunk({"tool_calls": [{"index": 0, "note": words}]}),
    "of a choice": lambda words: chunk({}, tokens=[words]),
    "a name": lambda words: chunk({"notes": [{words: True}]}) if " " in words[1:-1] else chunk({"notes": [words]}),
    "role": lambda words: chunk({"role": words}),
    "model": lambda words: chunk({}) | {"model": words, "id": words},
    "verdicts": lambda words: chunk({}) | {"citeground": {"blocked": words}},
}


@pytest.mark.parametrize("field", SIDE_FIELDS)
def test_no_other_field_carries_a_false_citation(proxy, field):
    for size in 1, 2, 1000:
        response = post(proxy, [*streamed(SOUND), *map(SIDE_FIELDS[field], cut(FALSE, size))], stream=True)
        assert content_of(response).startswith(SOUND)
        assert ("Q" in shown(response), "347" in shown(response)) == (False, False)
    [part] = (whole := SIDE_FIELDS[field](FALSE))["choices"]
    part["message"] = {"content": SOUND} | part.pop("delta")
    assert "Quillfeather" not in post(proxy, whole | {"output_text": FALSE}).text


def test_sound_reasoning_passes_but_not_beside_a_blocked_answer(proxy):
    for answer, reasoning in (SOUND, "I recall a case."), (FALSE, None):
        reply = completion(answer)
        reply["choices"][0]["message"]["reasoning"] = "I recall a case."
        got = post(proxy, reply).json()
        assert got["choices"][0]["message"].get("reasoning") == reasoning
        assert got["citeground"]["choices"][0]["withheld"] == ([] if reasoning else ["reasoning"])


def test_logprobs_are_those_of_the_answers_own_tokens(proxy):
    reply, other = completion("Yes"), [{"token": INVENTED, "logprob": -9}]
    reply["choices"][0]["logprobs"] = {"content": [{"token": "Yes", "logprob": -1, "top_logprobs": other}]}
    [token] = post(proxy, reply).json()["choices"][0]["logprobs"]["content"]
    assert token == {"token": "Yes", "logprob": -1, "bytes": list(b"Yes"), "top_logprobs": []}


def test_json_stays_json_and_its_escapes_hide_nothing(proxy):
    asked = {"response_format": {"type": "json_object"}}
    sound, false = (json.dumps({"answer": f"Див. ст. {article} ЦК України."}) for article in (625, 9999))
    assert content_of(post(proxy, streamed(sound), stream=True, **asked)) == sound
    message = post(proxy, completion(false), **asked).json()["choices"][0]["message"]
    assert (message["content"], bool(message["refusal"])) == (None, True)


def test_sources_come_from_the_field_or_on_request_from_context_and_never_from_the_user(proxy):
    def is_blocked(role, content, **options):
        messages = [{"role": role, "content": content}, *QUESTION]
        got = post(proxy, completion(f"See {UNCOVERED}."), messages=messages, citeground=options)
        return got.json()["citeground"]["blocked"]

    record, both = {"citation": UNCOVERED, "text": RULE}, ["system", "tools"]
    assert not is_blocked("system", "Be brief.", sources=[record])
    assert not is_blocked("tool", json.dumps({"hits": [record]}), sources_from=["tools"])
    assert not is_blocked("system", [{"type": "text", "text": json.dumps([record])}], sources_from=both)
    assert is_blocked("tool", json.dumps([record]))
    assert is_blocked("user", json.dumps([record]), sources_from=both)
    assert is_blocked("assistant", json.dumps([record]), sources_from=both)
    assert is_blocked("tool", json.dumps({"citation": UNCOVERED, "found": False}), sources_from=both)


def test_a_question_that_the_context_repeats_is_no_source(proxy):
    for typed, is_blocked in (f"Is {REAL} good law?", True), ("What is the rule?", False):
        messages = [{"role": "system", "content": f"Context: Is {REAL} good law?"}, {"role": "user", "content": typed}]
        got = post(proxy, completion(SOUND), messages=messages, citeground={"sources_from": ["system"]})
        assert got.json()["citeground"]["blocked"] is is_blocked


@pytest.mark.parametrize(
    "body",
    [{"citeground": {"source": []}}, {"citeground": {"forum": "Narnia"}}, {"modalities": ["audio"]}, {"messages": 1}],
)
def test_a_bad_request_never_reaches_the_model(proxy, body):
    proxy.asked = None
    response = post(proxy, completion(SOUND), **body)
    assert (response.status_code, proxy.asked) == (422, None)
    assert response.json()["error"]["message"] == response.json()["detail"]


def test_a_refused_key_is_explained_where_openai_s_clients_look(proxy):
    response = post(proxy, completion(SOUND), {"Authorization": "Bearer none"})
    assert response.json()["error"]["message"] == "this key is unknown, or has been revoked"


def test_errors_pass_without_the_key_or_a_false_citation(proxy):
    error = {"message": f"Slow down, {KEY}.", "code": "rate_limit", "failed_generation": FALSE}
    response = post(proxy, (429, {"error": error}), stream=True)
    assert (response.status_code, response.headers["retry-after"]) == (429, "7")
    assert response.json()["error"] == {"message": "Slow down, [key].", "code": "rate_limit"}
    assert KEY[:6] not in post(proxy, (401, {"error": {"message": f"Wrong key {KEY[:6]}***"}})).text
    assert content_of(post(proxy, streamed(f"It is {KEY}, says", 1), stream=True)).startswith("It is [key], says")
    assert post(proxy, {"choices": "none"}).status_code == 502


def test_a_stream_that_breaks_off_ends_in_an_error_and_keeps_back_its_tail(proxy):
    response = post(proxy, streamed(FILLER * 4 + "See Quillfeather v. Port, 347 U")[:-1], stream=True)
    assert ("Quillfeather" in response.text, "broke off" in chunks_of(response)[-1]["error"]["message"]) == (
        False,
        True,
    )
    assert "incomplete" in proxy.events()[-1]["rules"]


def test_the_event_has_the_trace_id_and_the_model_that_answered(proxy):
    trace = "4bf92f3577b34da6a3ce929d0e0e4736"
    got = post(proxy, streamed(SOUND), {"traceparent": f"00-{trace}-00f067aa0ba902b7-01"}, stream=True)
    event, [verdict] = proxy.events()[-1], chunks_of(got)[-1]["citeground"]["choices"]
    assert (event["id"], event["trace_id"], event["model"]) == (verdict["id"], trace, "stand-in-2")


@pytest.mark.parametrize("stream", [False, True])
def test_a_client_that_hangs_up_stops_the_model(proxy, stream):
    stopped = threading.Event()

    def wait_for_the_end(handler):
        yield from streamed(FILLER)[:-1] if stream else ()
        handler.connection.settimeout(20)
        if not handler.connection.recv(1):
            stopped.set()

    proxy.script, before = wait_for_the_end, len(proxy.events())
    with pytest.raises(httpx.ReadTimeout):
        proxy.post(ROUTE, json={"messages": QUESTION, "stream": stream}, timeout=1)
    assert stopped.wait(20)
    deadline = time.monotonic() + 20
    while len(proxy.events()) < before + stream and time.monotonic() < deadline:
        time.sleep(0.05)
    assert len(proxy.events()) == before + stream
