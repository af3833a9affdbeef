import json
import threading

import pytest

from citeground.checks.attribution.judges.by_llm import LlmJudge
from citeground.llm import bedrock
from citeground.llm.client import Chat
from citeground.llm.conversation import Answer, Message
from citeground.llm.endpoint import configured_endpoint
from citeground.llm.failures import BadQuestion, RateLimited, Refused, Rejected, Unavailable
from citeground.llm.retrying import Patience
from citeground.model.claim import Passage
from citeground.model.judgement import Question
from tests.llm.chat_server import converse, serve_bedrock

WELL = [Message("user", "Well?")]
ERRORS = {
    "AccessDeniedException": Refused,
    "ResourceNotFoundException": Refused,
    "ValidationException": Rejected,
    "ThrottlingException": RateLimited,
    "ModelNotReadyException": RateLimited,
    "ModelTimeoutException": Unavailable,
    "ModelErrorException": Unavailable,
    "InternalServerException": Unavailable,
    "ServiceUnavailableException": Unavailable,
}


@pytest.fixture
def server(serve, monkeypatch):
    answers = [converse("Yes.")]
    server = serve_bedrock(serve, monkeypatch, lambda _: answers.pop(0) if len(answers) > 1 else answers[0])
    server.answers = answers
    return server


@pytest.fixture
def operation(server):
    """Converse, as botocore's own model of the service describes it."""
    return bedrock.aws_session(configured_endpoint()).get_service_model("bedrock-runtime").operation_model("Converse")


def fault(status, kind, message="No."):
    return status, {"message": message}, {"x-amzn-ErrorType": kind}


def test_a_conversation_is_signed_and_sent_in_converses_shape(server, monkeypatch):
    monkeypatch.setenv("CITEGROUND_LLM_KEY", "another-services-key")
    reply = converse("Fo", "max_tokens")
    reply["output"]["message"]["content"].insert(0, {"reasoningContent": {"reasoningText": {"text": "Hm."}}})
    server.answers[:] = [reply]
    turns = [("user", "Two and two?"), ("assistant", "Five."), ("user", "Try again.")]
    messages = [Message("system", "Be brief."), *(Message(*turn) for turn in turns)]
    answer = Chat(configured_endpoint("vendor.model-v1:0")).complete(messages, temperature=0.3, max_tokens=2)
    assert answer == Answer(text="Fo", model="vendor.model-v1:0", finish_reason="length", temperature=0.3)
    [request] = server.requests
    assert request.path == "/model/vendor.model-v1:0/converse"
    assert "/eu-central-1/bedrock/aws4_request" in request.headers["authorization"]
    assert "another-services-key" not in str(request.headers)
    assert json.loads(request.body) == {
        "system": [{"text": "Be brief."}],
        "messages": [{"role": role, "content": [{"text": text}]} for role, text in turns],
        "inferenceConfig": {"temperature": 0.3, "maxTokens": 2},
    }


def test_the_stand_in_and_our_tables_agree_with_the_service_model(operation):
    from botocore.validate import validate_parameters

    validate_parameters(converse("Yes."), operation.output_shape)
    assert {*bedrock.FINISH_REASONS, *bedrock.MALFORMED} <= set(operation.output_shape.members["stopReason"].enum)
    assert operation.input_shape.members["inferenceConfig"].members["temperature"].metadata["max"] == bedrock.HOTTEST


def test_each_error_of_the_service_model_is_sorted(server, operation):
    sorted_as, backend = {}, bedrock.Bedrock(configured_endpoint())
    for shape in operation.error_shapes:
        server.answers[:] = [fault(shape.metadata["error"]["httpStatusCode"], shape.name)]
        with pytest.raises((Refused, BadQuestion, Unavailable)) as raised:
            backend.send(WELL, None, None)
        sorted_as[shape.name] = raised.type
    assert ERRORS.items() <= sorted_as.items()
    assert len(server.requests) == len(sorted_as)


def test_throttling_is_retried_and_a_refused_temperature_dropped(server):
    server.answers[:0] = [fault(429, "ThrottlingException"), *[fault(400, "ValidationException", "Not here.")] * 2]
    assert Chat().complete(WELL, temperature=0.3).temperature is None
    assert [b"temperature" in request.body for request in server.requests] == [True, True, True, False, False]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (
            fault(400, "ValidationException", "The provided model identifier is invalid."),
            "refuses every question.*identifier is invalid",
        ),
        (fault(403, "ExpiredTokenException"), "refused the AWS credentials.*ExpiredToken"),
        (b"<html>Sign in</html>", "did not answer as a chat model does"),
    ],
)
def test_what_no_retry_can_mend_is_named(server, answer, cause):
    server.answers[:] = [answer]
    with pytest.raises(Refused, match=cause):
        Chat().complete(WELL)
    assert sum(WELL[0].text.encode() in request.body for request in server.requests) == 1


def test_a_malformed_answer_is_not_taken_for_a_whole_one(server):
    server.answers[:0] = [converse("Ye", "malformed_model_output")]
    chat = Chat()
    with pytest.raises(BadQuestion, match="malformed"):
        chat.ask("", "Well?")
    assert chat.ask("", "Well?") == "Yes."


def test_silence_is_given_up_on(serve, monkeypatch):
    done = threading.Event()
    serve_bedrock(serve, monkeypatch, lambda _: done.wait(10) and converse("Late."))
    monkeypatch.setenv("CITEGROUND_LLM_TIMEOUT", "0.1")
    with pytest.raises(Unavailable, match=r"no answer within 0\.1 s"):
        Chat(patience=Patience(retries=0)).complete(WELL)
    done.set()


def test_a_missing_region_or_profile_is_named(server, monkeypatch):
    monkeypatch.delenv("AWS_REGION")
    with pytest.raises(Refused, match="set AWS_REGION"):
        Chat()
    monkeypatch.setenv("AWS_PROFILE", "absent")
    with pytest.raises(Refused, match="absent"):
        Chat()


def test_missing_credentials_are_named(server):
    from botocore.exceptions import NoCredentialsError

    def sign(**_):
        raise NoCredentialsError

    backend = bedrock.Bedrock(configured_endpoint())
    backend._client.meta.events.register("before-sign", sign)
    with pytest.raises(Refused, match="needs AWS credentials"):
        backend.send(WELL, None, None)


@pytest.mark.parametrize("is_asked_for", [False, True])
def test_the_instance_role_is_among_the_credentials_only_when_asked_for(server, monkeypatch, is_asked_for):
    monkeypatch.setenv("CITEGROUND_LLM_INSTANCE_ROLE", str(int(is_asked_for)))
    monkeypatch.setenv("AWS_DEFAULTS_MODE", "auto")
    session = bedrock.aws_session(configured_endpoint())
    methods = [provider.METHOD for provider in session.get_component("credential_provider").providers]
    assert ("iam-role" in methods, session.get_config_variable("defaults_mode")) == (is_asked_for, "standard")


def test_a_loopback_address_is_not_reached_through_a_proxy(server, serve, monkeypatch):
    proxy = serve("OTHER", lambda _: None)
    monkeypatch.setenv("HTTP_PROXY", proxy.url)
    assert Chat().ask("", "Well?") == "Yes."
    assert proxy.requests == []


def test_it_can_judge_support(server):
    rule = "a carrier is bound until the goods are unloaded"
    server.answers[:] = [converse(json.dumps({"assertions": [{"finding": "stated", "evidence": rule}]}))]
    judgement = LlmJudge().judge(Question("A carrier is bound.", [Passage(text=f"Held: {rule}.", source="test")]))
    assert (judgement.stance, judgement.evidence) == ("supports", rule)
