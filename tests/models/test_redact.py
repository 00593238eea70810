import random
from functools import partial

import pytest

from models import redact
from models.messages import assistant_message
from models.types import Call, Prompt
from privacy import Redactor, redaction

new_redactor = partial(Redactor, b"k" * 32)
TOOLS = [{"type": "function", "function": {"name": "note"}}]
SAID = [
    "What is for dinner?",
    "Ring me on 13812345678.",
    "Try hunter2x9 there.",
    "My password is hunter2x9",
    "Write to ann@example.org",
    "It said [PHONE_1a2b].",
]


def prompt_of(*texts):
    return Prompt([{"role": "system", "content": "Help."}, *({"role": "user", "content": t} for t in texts)], TOOLS)


@pytest.mark.parametrize("seed", range(10))
async def test_a_growing_request_is_redacted_as_it_would_be_afresh(seed):
    chance = random.Random(seed)
    last_requests = redact.LastRequests()
    messages = list(prompt_of().messages)
    for _ in range(10):
        words = chance.choice(SAID)
        answer = assistant_message("", [Call("1", "note", {"text": words})], {})
        messages.append(chance.choice([{"role": "user", "content": words}, answer]))
        if chance.random() < 0.15:
            del messages[1]
        prompt = Prompt(list(messages), TOOLS)
        afresh = new_redactor()
        redactor, redacted = await last_requests.redact("talk", new_redactor, prompt)
        assert redacted == redact.redact_prompt(afresh, prompt)
        assert redactor.kinds == afresh.kinds
        redactor.redact("The answer has bob@example.org and 13987654321.")


async def test_a_password_that_is_named_later_is_hidden_in_the_earlier_message_too():
    last_requests = redact.LastRequests()
    await last_requests.redact("talk", new_redactor, prompt_of(SAID[2]))
    _, redacted = await last_requests.redact("talk", new_redactor, prompt_of(SAID[2], SAID[3]))
    assert "hunter2x9" not in str(redacted.messages)


async def test_a_code_that_an_answer_marks_as_a_password_counts_as_a_secret():
    last_requests = redact.LastRequests()
    earlier = prompt_of("验证码 482913")
    await last_requests.redact("talk", new_redactor, earlier)
    answer = assistant_message("Use 482913.", [], {redact.SECRETS: [["482913", "password"]]})
    redactor, _ = await last_requests.redact("talk", new_redactor, Prompt([*earlier.messages, answer], TOOLS))
    assert redact.found_secret(redactor)


async def test_only_what_is_new_in_a_request_is_read(monkeypatch):
    last_requests = redact.LastRequests()
    await last_requests.redact("talk", new_redactor, prompt_of(SAID[1]))
    read = set()
    find = redaction.find
    monkeypatch.setattr(redaction, "find", lambda text, **options: read.add(text) or find(text, **options))
    await last_requests.redact("talk", new_redactor, prompt_of(SAID[1], SAID[0]))
    assert read == {SAID[0]}
