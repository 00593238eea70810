"""What becomes of a model's text and calls, and what is sent back."""

import asyncio
import json
import re
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models import stream, types
from models.types import Call, ModelAnswer, NoAnswer, Prompt
from tests.models.rig import HI, after, table
from tests.standins.model import Failure, Raw, call, raw_call

WRITE = '{"name": "write_file", "arguments": {"path": "a.txt"}}'
INVOKE = '<invoke name="write_file"><parameter name="path">a.txt</parameter></invoke>'
KIMI = '<|tool_call_begin|>functions.write_file:0<|tool_call_argument_begin|>{"path": "a.txt"}<|tool_call_end|>'
DEEPSEEK = '<｜tool▁call▁begin｜>write_file<｜tool▁sep｜>{"path": "a.txt"}<｜tool▁call▁end｜>'
FENCED = '<｜tool▁call▁begin｜>function<｜tool▁sep｜>write_file\n```json\n{"path": "a.txt"}\n```<｜tool▁call▁end｜>'
TAGS = ("<think>", "</think>", "<tool_call>", "</tool_call>", "<final>", "</final>", "<thought>", INVOKE)
NAMES = {"write_file"}


def slowly(text):
    return Raw(*(piece for at in range(0, len(text), 3) for piece in (text[at : at + 3], 0.001)))


def previews(text, hold=False):
    return {stream.preview_text(text[:end], NAMES, hold=hold) for end in range(len(text) + 1)}


def stored(answer):
    """As it comes back from the database."""
    fields = json.loads(json.dumps({name: asdict(answer)[name] for name in ModelAnswer.__dataclass_fields__}))
    return ModelAnswer(**fields | {"calls": [Call(**made) for made in fields["calls"]]})


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ({}, "<think>plan</think>Hi"),
        ({}, "<thinking>plan</thinking>\n<answer>\nHi\n</answer>"),
        ({}, "<thought>plan</thought>Hi"),
        ({}, "<seed:think>plan</seed:think>Hi"),
        ({}, "<think>plan<final>Hi</final>"),
        ({}, "\n<think>\nplan `</think>` ``` plan\n</think>\n\nHi"),
        ({"thinks": True}, "plan</think>Hi"),
        ({"thinks": True}, "plan ` plan</think>Hi"),
        ({"model": "openai/DeepSeek-R1-Distill"}, "plan</think>Hi"),
    ],
)
async def test_reasoning_is_never_seen(open_gateway, model, settings, text):
    rig = await open_gateway(main=table(model.url, **settings))
    model.plays(slowly(text))
    assert (await rig.ask()).text == "Hi"
    assert {*rig.previews, *previews(text, hold=bool(settings))} <= {"", "H", "Hi"}


async def test_an_answer_that_ends_before_a_preview_is_due_gets_none(rig, model, monkeypatch):
    monkeypatch.setattr("models.stream.INTERVAL", 600)
    model.plays("Hi")
    assert (await rig.ask()).text == "Hi"
    assert not rig.previews


async def test_a_model_that_omits_the_opening_tag_is_remembered(rig, model):
    model.plays("plan</think>Hi", slowly("plan again</think>Hi"), Raw("plan without end", finish="length"))
    assert (await rig.ask()).text == "Hi"
    rig.previews.clear()
    await rig.ask()
    with pytest.raises(NoAnswer, match="max_tokens"):
        await rig.ask()
    assert set(rig.previews) <= {"H", "Hi"}


@pytest.mark.parametrize(("thinks", "first"), [(False, {}), (None, {"reasoning_content": "plan"})])
async def test_previews_are_not_held_without_need(open_gateway, model, thinks, first):
    rig = await open_gateway(main=table(model.url, model="openai/qwq", thinks=thinks))
    shown = asyncio.Event()
    model.plays(Raw(first, "Hello", shown, " there"))
    answer = await rig.gateway.ask(rig.info(), lambda _: Prompt(HI), lambda _: shown.set())
    assert answer.text == "Hello there"


@pytest.mark.parametrize(
    "text",
    [
        "Models write `<think>` first and `</think>` last.",
        "`<think>` opens it, and `` `</think>` `` closes it.",
        f"Like this:\n```xml\n<think>plan</think>\n<tool_call>{WRITE}</tool_call>\n```\nSee?",
        "~~~\n</think>\n~~~",
        "Use <reasoning>why</reasoning> and <answer>what</answer> in your prompt.",
        "The <think> and <tool_call> tags are common.",
        "    indented, if a<b and x <t",
        '{"name": "Alice", "age": 3}',
        f"You could send {WRITE} to it.",
        "[1, 2] and [a link](https://example.org)",
    ],
)
async def test_an_answer_that_only_mentions_tags_or_json_arrives_whole(rig, model, text):
    model.plays(text)
    answer = await rig.ask()
    assert (answer.text, answer.calls) == (text, [])
    assert all(text.startswith(shown) for shown in previews(text))


@pytest.mark.parametrize(
    ("text", "said", "count"),
    [
        (f"<tool_call>{WRITE}</tool_call>", "", 1),
        (f"Saving.\n<tool_call>\n{WRITE}\n</tool_call>\n<tool_call>{WRITE}</tool_call>", "Saving.", 2),
        (f"<tool_call>[{WRITE}, {WRITE}]</tool_call>", "", 2),
        (f"<tool_call>{WRITE}", "", 1),
        (f"<tool_call>{WRITE}<tool_call>{WRITE}", "", 2),
        (f"<tool_call>```json\n{WRITE}\n```</tool_call>", "", 1),
        (f"<think>maybe <tool_call>{WRITE}</tool_call></think>{WRITE}", "", 1),
        (WRITE, "", 1),
        ("<tool_call><function=write_file><parameter=path>\na.txt\n</parameter></function></tool_call>", "", 1),
        ("<tool_call>write_file\n<arg_key>path</arg_key><arg_value>a.txt</arg_value>\n</tool_call>", "", 1),
        (f"Saving.\n<minimax:tool_call>\n{INVOKE}\n{INVOKE}\n</minimax:tool_call>", "Saving.", 2),
        (f"<function_calls>{INVOKE}</function_calls>", "", 1),
        (INVOKE, "", 1),
        (f"Saving.<|tool_calls_section_begin|>{KIMI}\n{KIMI}<|tool_calls_section_end|>", "Saving.", 2),
        (KIMI.replace("|>", "|> "), "", 1),
        (f"Saving.<｜tool▁calls▁begin｜>{DEEPSEEK}<｜tool▁calls▁end｜>", "Saving.", 1),
        (f"<｜tool▁calls▁begin｜>{FENCED}\n{FENCED}<｜tool▁calls▁end｜>", "", 2),
        (re.sub("(</?)", r"\1｜DSML｜", f"<tool_calls>\n{INVOKE}\n</tool_calls>"), "", 1),
        (re.sub("(</?)", r"\1｜｜DSML｜｜ ", f"<calls>{INVOKE}</calls>"), "", 1),
        (f"[{WRITE}]</tool_call>", "", 1),
        (f"```json\n{WRITE}\n```", "", 1),
        (WRITE.replace("arguments", "parameters"), "", 1),
        (json.dumps({"type": "function", "function": {"name": "write_file", "arguments": '{"path": "a.txt"}'}}), "", 1),
    ],
)
async def test_a_call_written_as_text_is_recovered_and_never_shown(rig, model, text, said, count):
    model.plays(text)
    answer = await rig.ask()
    assert answer.text == said
    assert [(c.name, c.arguments, c.fault) for c in answer.calls] == [("write_file", {"path": "a.txt"}, "")] * count
    assert all(said.startswith(shown) for shown in previews(text))
    await rig.ask(after(answer))


@pytest.mark.parametrize("form", ["<tool_call>{}</tool_call>", "{}"])
async def test_tags_inside_the_arguments_are_content(rig, model, form):
    arguments = {"content": "a </tool_call> b </think> `c"}
    model.plays(form.format(json.dumps({"name": "write_file", "arguments": arguments})))
    assert [made.arguments for made in (await rig.ask()).calls] == [arguments]


@pytest.mark.parametrize(
    "text",
    [
        f"<tool_call>{WRITE[:-5]}",
        f"<tool_call>{WRITE[:-5]}</tool_call>",
        "<tool_call>write_file(path='a')</tool_call>",
        "<tool_call><function=write_file><parameter=path>a</parameter><parameter=content>cut",
        '<minimax:tool_call><invoke name="write_file"><parameter name="path">a</parameter>',
        "<tool_call>[]</tool_call>",
        KIMI[:-22],
        DEEPSEEK.replace('"}', '"'),
        WRITE[:-5],
    ],
)
async def test_an_unreadable_call_is_a_fault(rig, model, text):
    model.plays(text)
    answer = await rig.ask()
    (made,) = answer.calls
    assert made.fault and not made.arguments and not answer.text
    await rig.ask(after(answer))


async def test_a_call_given_both_ways_counts_once(rig, model):
    model.plays([f"<tool_call>{WRITE}</tool_call>", call("write_file", path="a.txt")])
    assert len((await rig.ask()).calls) == 1


@pytest.mark.parametrize("finish", ["length", "stop", "tool_calls"])
@pytest.mark.parametrize(
    "arguments", ['{"path":"n.txt","text":"ab', '{"n": NaN}', '{"n": 1e999}', "[1]", "null", "{}{}", "[" * 5000]
)
async def test_bad_arguments_are_never_repaired(rig, model, arguments, finish):
    model.plays(Raw(call("write_file", path="whole"), raw_call("write_file", arguments), finish=finish))
    answer = await rig.ask()
    whole, bad = answer.calls
    assert not whole.fault and bad.fault and bad.arguments == {}
    assert answer.cut_off == (finish == "length")
    await rig.ask(after(answer))


@pytest.mark.parametrize(("finish", "faulty"), [("tool_calls", False), ("length", True)])
async def test_no_arguments_are_fine_unless_cut_off(rig, model, finish, faulty):
    model.plays(Raw(raw_call("list_files", ""), finish=finish))
    assert bool((await rig.ask()).calls[0].fault) == faulty


@pytest.mark.parametrize(
    "fields",
    [{"index": None}, {"index": 0}, {"id": None}, {"id": "same"}, {"id": "", "index": None}, {"id": "", "index": 0}],
)
async def test_calls_stay_apart_with_poor_indexes_and_ids(rig, model, fields):
    model.plays(Raw(*(raw_call("write_file", json.dumps({"n": n}), **fields) for n in range(3)), finish="stop"))
    answer = await rig.ask()
    assert [made.arguments for made in answer.calls] == [{"n": 0}, {"n": 1}, {"n": 2}]
    assert len({made.id for made in answer.calls} - {""}) == 3


async def test_interleaved_deltas_are_joined_by_index(rig, model):
    def delta(index, **function):
        return {"tool_calls": [{"index": index, "id": f"id{index}", "function": function}]}

    first, second = delta(0, name="a", arguments='{"n":'), delta(1, name="b", arguments={"n": 2})
    model.plays(Raw(first, second, delta(0, name="a", arguments="1}")))
    assert (await rig.ask()).calls == [Call("id0", "a", {"n": 1}), Call("id1", "b", {"n": 2})]


async def test_an_id_that_comes_in_two_answers_is_sent_once(rig, model):
    model.plays(raw_call("write_file", "{}", id="call_0"))
    history = after(await rig.ask())
    await rig.ask(history + history)
    earlier, later = (
        message["tool_call_id"] for message in model.requests[-1]["messages"] if message["role"] == "tool"
    )
    assert earlier != later == "call_0"


async def test_text_and_arguments_can_be_stored(rig, model):
    model.plays(Raw("a\0b \ud83d", "\ude00 \ud800", raw_call("write_file", r'{"x": ["\u0000\ud800"]}')))
    answer = await rig.ask()
    assert (answer.text, answer.calls[0].arguments) == ("a\ufffdb 😀 \ufffd", {"x": ["\ufffd\ufffd"]})


SIGNATURE = {"google": {"thought_signature": "c2ln"}}
SIGNED_ID = "call_1__thought__" + "x" * 300
THOUGHTFUL = Raw(
    {"reasoning_content": "pl", "reasoning_details": [{"type": "reasoning.text", "index": 0, "text": "pl"}]},
    {"reasoning_content": "an", "reasoning_details": [{"type": "reasoning.text", "index": 0, "text": "an"}]},
    {"reasoning_details": [{"type": "reasoning.text", "index": 0, "signature": "s"}, {"type": "x", "data": "d"}]},
    raw_call("write_file", "{}", id=SIGNED_ID, extra_content=SIGNATURE),
)


async def test_reasoning_and_signatures_go_back_after_a_restart(rig, open_gateway, model):
    model.plays(THOUGHTFUL)
    answer = stored(await rig.ask())
    await (await open_gateway(main=table(model.url))).ask(after(answer))
    _, sent, result = model.requests[-1]["messages"]
    assert sent["reasoning_content"] == "plan" and "replay" not in json.dumps(sent)
    joined = {"type": "reasoning.text", "index": 0, "text": "plan", "signature": "s"}
    assert sent["reasoning_details"] == [joined, {"type": "x", "data": "d"}]
    assert sent["tool_calls"][0]["extra_content"] == SIGNATURE and result["tool_call_id"] == SIGNED_ID


async def test_another_model_gets_none_of_that(open_gateway, model, spare):
    rig = await open_gateway(main=table(model.url), spare=table(spare.url))
    model.plays(THOUGHTFUL, Failure(401))
    await rig.ask(after(await rig.ask()))
    made = {"id": "call_1", "type": "function", "function": {"name": "write_file", "arguments": "{}"}}
    assert spare.requests[0]["messages"][1] == {"role": "assistant", "content": None, "tool_calls": [made]}


@pytest.mark.parametrize(
    ("first", "complaint", "word", "sent"),
    [
        (THOUGHTFUL, "property 'reasoning_content' is unsupported", "reasoning_content", False),
        (call("a"), "The reasoning_content in the thinking mode must be passed back", "reasoning_content", True),
        (call("a"), "Function call is missing a thought_signature", "skip_thought_signature_validator", True),
        (call("a"), "Unknown field: stream_options", "stream_options", False),
        (call("a"), "'max_tokens' is not supported. Use 'max_completion_tokens'.", "max_completion_tokens", True),
    ],
)
async def test_a_servers_complaint_is_heeded_once_and_for_all(rig, model, first, complaint, word, sent):
    model.plays(first, Failure(400, complaint), "ok", Failure(400, complaint))
    history = after(await rig.ask())
    await rig.ask(history)
    with pytest.raises(NoAnswer, match="refused the request"):
        await rig.ask(history)
    assert [word in json.dumps(request) for request in model.requests[1:]] == [not sent, sent, sent]


@given(st.lists(st.sampled_from([*TAGS, "`", "```", "\n", " ", "a", "{", "[", "]", WRITE])).map("".join))
def test_any_mix_of_tags_can_be_cleaned(text):
    assert len(stream.final_text(text, NAMES).text) <= len(text) >= len(stream.preview_text(text, NAMES, hold=False))


@given(st.text(), st.integers(-1, 30))
def test_head_is_the_longest_prefix_that_fits(text, limit):
    kept = types.first_tokens(text, limit)
    assert text.startswith(kept) and types.estimate_tokens(kept) <= max(limit, 0)
    assert kept == text or types.estimate_tokens(text[: len(kept) + 1]) > limit


def test_chinese_counts_a_token_a_character():
    assert (types.estimate_tokens("a" * 35), types.estimate_tokens("绿茶"), types.estimate_tokens("")) == (10, 2, 0)


def test_a_special_token_that_is_only_mentioned_stays():
    text = "Kimi writes <|tool_call_begin|> before each call."
    assert stream.final_text(text, NAMES) == stream.ParsedText(text)


@pytest.mark.parametrize("finish", ["content_filter", "sensitive", "content_filter: RECITATION"])
async def test_an_answer_that_a_filter_cut_short_does_not_pass_for_a_whole_one(rig, model, finish):
    model.plays(Raw("Take two tablets, but never", finish=finish))
    with pytest.raises(NoAnswer, match="withheld"):
        await rig.ask()


def test_token_counts_are_read_where_kimi_puts_them():
    streamed = stream.Streamed()
    streamed.add({"choices": [{"delta": {}, "finish_reason": "stop", "usage": {"prompt_tokens": 7}}]})
    assert streamed.usage == {"prompt_tokens": 7}
