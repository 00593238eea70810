"""An Outgoing as the parts that Telegram is sent: text with entities, so that there is nothing to escape."""

import re
from dataclasses import replace

from bot.telegram.api import Json
from bot.telegram.splitting import MAX_ENTITIES, MAX_UNITS, split
from bot.telegram.styled import Styled, joined, whole
from core.messages import Address, Block, Document, Outgoing
from core.texts import storable

Part = Styled | Document
# A preview would have Telegram fetch an address, and whatever is written in it, with no button pressed.
NO_LINK_PREVIEW = {"link_preview_options": {"is_disabled": True}}
MARKUP = re.compile(r"[*_`|\\]|~~|\]\(|^(?: {4}| *[\t#>+-]| *\d+[.)])", re.MULTILINE)


def parts(message: Outgoing) -> list[Part]:
    blocks, document = message.blocks, message.document
    if document and not document.data:  # Telegram takes no empty file
        blocks, document = (Block(text=f"📄 {document.name} (0 B)"), *blocks), None
    texts = split(joined((_block(block) for block in blocks if block.text.strip()), "\n\n"))
    if document:
        return [document, *texts]
    return [*texts] if texts or not message.buttons else [Styled("…")]


def preview(draft: str) -> Styled:
    """One part that shows how an unfinished answer ends so far."""
    styled = _markdown(storable(draft))
    room = MAX_UNITS // 2 - 1  # even if each character takes two units
    if len(styled.text) > room:
        styled = joined((Styled("…"), styled.cut(len(styled.text) - room, len(styled.text))), "")
    # Links are what Telegram may refuse, and a preview is not worth a second try.
    return replace(styled, spans=tuple(span for span in styled.spans if not span.url)[-MAX_ENTITIES:])


def destination(to: Address) -> Json:
    """General is topic 1, and is written to by naming no topic."""
    return {"chat_id": to.chat, "message_thread_id": None if to.topic in ("", "1") else to.topic}


def body(styled: Styled) -> Json:
    return {"text": styled.text, "entities": styled.entities() or None}


def keyboard(message: Outgoing) -> Json:
    rows = [[{"text": key.label, "callback_data": key.payload.pack()} for key in row] for row in message.buttons]
    return {"reply_markup": {"inline_keyboard": rows}} if rows else {}


def _block(block: Block) -> Styled:
    match block.style:
        case "title":
            return whole(block.text, "bold")
        case "code":
            return whole(block.text, "pre")
        case "markdown":
            return _markdown(block.text)
    return Styled(block.text)


def _markdown(text: str) -> Styled:
    if not MARKUP.search(text):
        return Styled(text)
    from bot.telegram.markdown import render  # the parser is slow to import, and many replies need none

    return render(text)
