"""The pages of permissions, the audit log, the team, memory, lists, reminders and spending."""

import asyncio
import json

import pytest

from bot.console import graph
from confirmations import audit
from tests import demo
from tests.browser import PHONE
from tests.harness import write
from tests.standins.model import call
from tests.standins.telegram import BOB
from tests.team import run

FLOW = """stages:
  find: {role: researcher, prompt: Find <b>it</b>.}
  tell: {role: writer, needs: find, prompt: Tell it.}
"""


async def exported(web, page):
    """The text of each file that a page offers, by its name."""
    links = page.tree.xpath("//a[@download]")
    return {link.text: (await web.http.get(link.get("href"))).text for link in links}


async def test_a_member_sees_and_changes_nothing_of_another_and_no_page_writes(consoles, web, chat):
    await demo.furnish(chat)
    await chat.bot.db.run(demo.spend)
    bob = await consoles.signed_in(BOB)
    paths = [*demo.PAGES, "team/tasks/1", "trace/1", "memory?q=key", "lists?list=person:1/shopping&page=x"]
    secrets = "heat pump", "plants.txt", "spare key", "Leeds", "Celsius", "dentist", "PHONE"
    logged = chat.sql("SELECT count(*) FROM audit")
    hers = " ".join([(await web.get(f"/{path}")).text for path in paths])
    his = " ".join([(await bob.get(f"/{path}")).text for path in paths])
    assert [word for word in secrets if word not in hers] == []
    assert [word for word in secrets if word in his] == []
    assert chat.sql("SELECT count(*) FROM audit") == logged
    assert (await bob.get("/team/tasks/1")).status == 404
    assert (await bob.get("/trace/1")).status == 404
    for words in "fact 1", "note 1", "lesson 1", "reminder 1", "reminder 2":
        await bob.post("/do", command="edit", words=f"{words} overwritten")
    refused = await bob.post("/do", press="export_task:1:")
    assert "no such task" in refused.text
    for table, column in ("fact", "object"), ("episode", "text"), ("lesson", "text"), ("schedule", "text"):
        assert chat.sql(f"SELECT id FROM {table} WHERE {column} = 'overwritten'") == []


async def test_a_grant_shows_who_why_and_where_and_is_revoked(web, chat):
    await chat.approve(write(), word="Always")
    page = await web.get("/permissions")
    assert "Who main asked, and you allowed it" in page.text
    assert "Whysee to it Wheredirect chat" in page.text
    [trace] = set(page.tree.xpath("//a[starts-with(@href, '/trace/')]/@href"))
    assert "write_file a.txt" in (await web.get(trace)).text
    page = await web.press(page, "Revoke")
    assert "You have no standing permissions" in page.text
    assert (await chat.propose()).button("Approve")


async def test_an_app_is_blocked_from_the_board(web, chat):
    page = await web.press(await web.get("/permissions"), "Block", near="Files")
    assert page.buttons("Unblock", near="Files")
    assert "blocked" in await chat.result_of(write())
    assert "files" in (await web.get("/audit?q=blocked")).text


@pytest.mark.sqlite
async def test_the_audit_log_is_searched_and_verified(web, chat):
    await chat.approve(write("first.txt"), write("second.txt"))
    page = await web.get("/audit?q=second.txt+done")
    assert "second.txt" in page.text
    assert "first.txt" not in page.text
    assert "None was altered" in (await web.press(page, "Verify all")).answer
    for (name,) in chat.sql("SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'audit'"):
        chat.sql(f"DROP TRIGGER {name}")
    chat.sql("UPDATE audit SET tool = 'other' WHERE kind = 'started'")  # which no page shows
    page = await web.press(page, "Verify all")
    assert "has been altered" in page.answer
    assert "Verified" not in page.text


async def test_an_entry_that_commits_while_the_page_is_made_is_not_taken_for_a_cut(web, chat, monkeypatch):
    loop = asyncio.get_running_loop()
    matching = audit.matching

    def commit_meanwhile(*arguments):
        asyncio.run_coroutine_threadsafe(chat.bot.db.run(audit.record, 1, audit.AuditKind.INVITED), loop).result()
        return matching(*arguments)

    monkeypatch.setattr(audit, "matching", commit_meanwhile)
    assert "do not rely on it" not in (await web.get("/audit")).text


async def test_a_replay_is_filtered_by_agent_and_kind(web, chat):
    chat.model.default = demo.answer_stage
    await run(chat, FLOW)
    assert "tell (writer) done" in (await web.get("/team")).text

    async def timeline(query):
        page = await web.get(f"/team/tasks/1?{query}")
        return [" ".join(entry.text_content().split()) for entry in page.tree.get_element_by_id("timeline")]

    [asked] = await timeline("agent=Alice/researcher&kind=task_assign")
    assert "Find <b>it</b>." in asked
    assert len(await timeline("kind=model")) == 2
    [called] = await timeline("agent=Alice/writer&kind=model")
    assert "2,710 tokens" in called


async def test_a_task_and_an_agent_are_exported(web, chat):
    chat.model.default = demo.answer_stage
    await run(chat, FLOW)
    team = await web.get("/team")
    files = await exported(web, await web.press(team, "Export its memory"))
    assert demo.FINDINGS["researcher"] in files["task-1.md"]
    files = await exported(web, await web.press(team, "Export", near="researcher"))
    said = " ".join(json.loads(line)["text"] for line in files["agent-researcher.jsonl"].splitlines())
    assert demo.FINDINGS["researcher"] in said
    assert demo.FINDINGS["writer"] not in said


async def test_in_a_browser_a_graph_follows_its_task_and_fits_a_phone(chromium, consoles, chat):
    loop = asyncio.get_running_loop()
    link = await consoles.link()
    go_on = await demo.begin_task(chat, "bikes")

    def steps(page):
        page.goto(f"{consoles.site}/team")
        page.wait_for_selector(".downwards .stage.busy:has-text('draft')")
        page.wait_for_selector("#agents .card:has-text('writer') .busy")
        page.evaluate("window.isSamePage = true")
        loop.call_soon_threadsafe(go_on.set)
        page.wait_for_selector(".downwards .stage.good:has-text('report')")
        assert page.evaluate("window.isSamePage")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    await chromium.visit(link, steps, **PHONE)
    await chat.idle()


def test_a_graph_has_no_arrow_that_others_imply():
    layout = graph.lay_out({1: [], 2: [], 3: [1, 2], 4: [1, 3]}, downwards=False)
    assert len(layout.arrows) == 3
    assert layout.boxes[1][0] == layout.boxes[2][0] < layout.boxes[3][0] < layout.boxes[4][0]


async def test_a_fact_shows_its_source_and_is_pinned_corrected_and_forgotten(web, chat):
    await chat.bot.db.run(demo.learn)
    page = await web.get("/memory")
    assert "We moved to Leeds in May" in page.text
    page = await web.press(page, "Pin", near="lives in")
    assert page.buttons("Unpin", near="lives in")
    page = await web.press(page, "Save", near="lives in", words="York")
    assert "lives in: York" in page.text
    record = (await web.get("/audit")).text
    assert "Pin memory" in record
    assert "Correct memory" in record
    assert "lives in" in record
    assert "/memory" not in record
    assert "/memory" not in (await chat.say("/audit")).text
    page = await web.press(await web.press(page, "Forget", near="diet"), "Approve")
    assert chat.sql("SELECT id FROM fact WHERE relation = 'diet'") == []


async def test_a_lesson_is_corrected_and_withdrawn(web, chat):
    await chat.bot.db.run(demo.learn)
    page = await web.press(await web.get("/memory/lessons"), "Save", words="Use kelvin.")
    assert chat.sql("SELECT text FROM lesson") == [("Use kelvin.",)]
    assert "no lessons yet" in (await web.press(page, "Withdraw")).text


async def test_a_list_is_started_and_edited(web, chat):
    def items():
        return chat.sql("SELECT text, done FROM list_item WHERE removed IS NULL ORDER BY text")

    page = await web.press(await web.get("/lists"), "Start it", words=["packing", "hat, map"])
    page = await web.press(page, "Add", words="tent")
    page = await web.press(page, "", near="hat")
    page = await web.press(page, "Remove", near="tent")
    await web.press(page, "Save", near="map", words="compass")
    assert items() == [("compass", False), ("hat", True)]
    await chat.say("/undo")
    assert items() == [("hat", True), ("map", False)]


async def test_a_reminder_is_set_edited_and_cancelled(web, chat):
    page = await web.press(await web.get("/reminders"), "Add", words="tomorrow at 9 call Ann")
    page = await web.press(page, "Save", words="call Ben")
    await web.post("/do", command="edit", words=["time 1", "tomorrow at 17:30"])
    assert "17:30: call Ben" in (await chat.say("/edit reminder")).text
    assert "You have no reminders" in (await web.press(page, "Cancel")).text


async def test_a_change_to_a_job_takes_a_card(web, chat):
    await chat.approve(call("schedule_job", when="every day at 7:30", task="Tell the weather."))
    page = await web.press(await web.get("/reminders"), "Save", words="Tell the news.")
    assert chat.sql("SELECT text FROM schedule") == [("Tell the weather.",)]
    await web.press(page, "Approve")
    assert chat.sql("SELECT text FROM schedule") == [("Tell the news.",)]
    assert "at most every 10 minutes" in (await chat.say("/edit time 1 every 2 minutes")).text


async def test_spending_adds_up_with_the_share_from_cache(web, chat):
    chat.model.default = demo.answer_stage
    await chat.say("first question")
    await chat.say("second question")
    page = await web.get("/spending?days=7")
    rows = [[cell.text_content().strip() for cell in row[:3]] for row in page.tree.xpath("//tbody/tr")]
    assert rows[1:] == [
        ["main", "5,420", "62%"],
        ["first question", "2,710", "62%"],
        ["second question", "2,710", "62%"],
    ]
    assert rows[0][1:] == ["5,420", "62%"]
    assert "Nothing has gone" in (await web.get("/departures")).text


async def test_a_changed_item_keeps_its_place(web, chat):
    await chat.say("/list packing: hat, map")
    page = await web.press(await web.get("/lists"), "Save", near="hat", words="cap")
    assert "hat → cap" in page.answer
    page = await web.press(page, "Save", near="cap", words="hood")
    assert page.tree.xpath("//summary/text()") == ["hood", "map"]


async def test_a_research_task_is_asked_for_on_the_teams_page(web):
    page = await web.press(await web.get("/team"), "Start the task", words="electric bikes")
    assert "Write a report on electric bikes" in page.answer


async def test_the_audit_log_names_a_listed_member_and_heads_every_entry(web):
    page = await web.get("/audit")
    assert "Admitted Alice" in page.text
    assert "Signed in" in page.text


async def test_the_answer_to_a_form_stays_on_its_page(web):
    page = await web.post("/do", command="timezone", words="Atlantis", back="/settings")
    assert "Atlantis" in page.answer
    assert "Atlantis" not in (await web.get("/")).text


async def test_what_has_left_names_the_company_and_model_of_that_time(web, chat):
    main = chat.bot.db.settings.models["main"]
    table = {"model": "openai/first", "api_base": main.api_base, "api_key": "k", "tier": "cloud"}
    await chat.restart(models={"main": table})
    await chat.say("hello")
    await chat.restart(models={"main": table | {"model": "openai/second"}})
    assert "OpenAI, openai/first" in (await web.get("/departures")).text
    assert "OpenAI, openai/first" in (await chat.say("/privacy")).text
