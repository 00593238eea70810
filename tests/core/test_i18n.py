import ast
import inspect
from pathlib import Path
from string import Formatter

import click
import jinja2
import pytest
from babel.messages.pofile import read_po

from bot.cli import nodbot
from bot.cli.language import commands_under
from core import i18n
from core.i18n import LOCALES, Refusal, Translator, clip, language_written, terminal_translator

ROOT = Path(__file__).parents[2]
LAYERS = "agent", "bot", "confirmations", "core", "handlers", "memory", "models", "privacy", "tools"
CALLERS = {"t", "_t", "translatable", "Refusal", "ArgumentError", "NoAnswer", "Interrupted"}


@pytest.fixture(scope="module")
def source():
    trees = (ast.parse(path.read_bytes()) for layer in LAYERS for path in sorted((ROOT / layer).rglob("*.py")))
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call | ast.ClassDef)]


def last_name(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def given_to(callers, source):
    calls = (node for node in source if isinstance(node, ast.Call) and node.args)
    firsts = (call.args[0] for call in calls if last_name(call.func) in callers)
    return dict.fromkeys(first.value for first in firsts if isinstance(first, ast.Constant))


def in_templates():
    """The messages that the console's templates give to `t`."""
    paths = (ROOT / "bot/console/templates").rglob("*.html")
    trees = (jinja2.Environment().parse(path.read_text(encoding="utf-8")) for path in paths)
    calls = (
        call for tree in trees for call in tree.find_all(jinja2.nodes.Call) if getattr(call.node, "name", "") == "t"
    )
    return {call.args[0].value for call in calls}


def in_command_line():
    """The help of each command and option."""
    commands = list(commands_under(nodbot))
    options = (each for command in commands for each in command.params if isinstance(each, click.Option))
    return {inspect.cleandoc(each.help) for each in (*commands, *options) if each.help}


def fields(message):
    return {name for _, name, *_ in Formatter().parse(message) if name}


def test_every_message_exists_in_chinese_and_no_other_is_kept(source):
    with (LOCALES / "zh.po").open("rb") as file:
        catalogue = {message.id: message.string for message in read_po(file) if message.id and message.string}
    assert set(catalogue) == set(given_to(CALLERS, source)) | in_templates() | in_command_line()
    assert [english for english, chinese in catalogue.items() if fields(english) != fields(chinese)] == []
    assert i18n.catalogue("zh") == catalogue


def test_a_kind_of_refusal_gets_its_message_marked(source):
    classes = (node for node in source if isinstance(node, ast.ClassDef))
    kinds = {each.name for each in classes if CALLERS & set(map(last_name, each.bases))} - CALLERS
    assert kinds and not given_to(kinds, source)


def test_a_persons_words_are_not_read_as_a_template():
    assert Refusal("There is no {path} in your files.", path="{0}{x}").told(Translator("zh")).count("{0}{x}") == 1
    assert Refusal("a plug-in's {braces}").told(Translator("zh")) == "a plug-in's {braces}"


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("好", "zh"),
        ("把 Q3 的 OKR 发给大家", "zh"),
        ("帮我看看 this error about a file that is missing", "zh"),
        ("/remind 明早9点 standup", "zh"),
        ("what is on today", "en"),
        ("ask @何川 about lunch", "en"),
        ("OK", None),
        ("/agent use writer", None),
        ("https://example.org/a-long-english-path", None),
        ("add 豆腐 to the list", None),
    ],
)
def test_a_message_shows_its_language_or_none(text, language):
    assert language_written(text) == language


def test_the_setting_outranks_the_locale_even_in_a_broken_config(tmp_path, monkeypatch):
    monkeypatch.setenv("NODBOT_HOME", str(tmp_path))
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")
    assert terminal_translator().language == "en"
    (tmp_path / "config.toml").write_text('language = "zh"\ntimezone = ')
    assert terminal_translator().language == "zh"


def test_clip_gives_one_marked_line():
    assert [clip("a\n b", 5), clip("abcdef", 5), clip("a" + " " * 99 + "b", 5)] == ["a b", "abcd…", "a…"]
