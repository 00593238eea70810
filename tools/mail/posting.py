"""Handing a letter to an SMTP server, and knowing whether it was taken."""

from datetime import datetime
from typing import TYPE_CHECKING

from core.texts import Refusal
from tools.mail import wire
from tools.mail.composing import Letter
from tools.mail.wire import Server

if TYPE_CHECKING:
    from smtplib import SMTP


def post(server: Server, letter: Letter, key: str, at: datetime) -> dict[str, str] | Refusal:
    """The recipients who were refused, with reasons, or why nothing left. If this raises, the mail may have left."""
    from smtplib import SMTPDataError

    data = letter.as_bytes(key, at, own_copy=False)
    try:
        with wire.smtp(server) as client:
            refused = _address(client, server, letter, len(data))
            try:
                code, answer = client.data(data)
            except SMTPDataError as error:
                return _declined(server, error.smtp_error)
            if 400 <= code < 600:
                return _declined(server, answer)
            if code != 250:
                raise ConnectionError("the server's answer makes no sense")
            return refused
    except Refusal as refusal:
        return refusal


def _address(client: "SMTP", server: Server, letter: Letter, size: int) -> dict[str, str]:
    limit = client.esmtp_features.get("size", "")
    if limit.isdecimal() and 0 < int(limit) < size:
        raise Refusal(
            "Once encoded, that mail has {size} bytes, and {host} takes {limit}. It was not sent.",
            size=f"{size:,}",
            host=server.host,
            limit=f"{int(limit):,}",
        )
    try:
        code, answer = client.mail(letter.sender)
        if code != 250:
            raise _declined(server, answer)
        answers = {address: client.rcpt(address) for address in letter.everyone}
    except OSError as error:
        raise wire.failure(server, error) from None
    refused = {address: server.words(answer) for address, (code, answer) in answers.items() if code not in (250, 251)}
    if len(refused) == len(answers):
        raise _declined(server, "; ".join(f"{address}: {why}" for address, why in refused.items()))
    return refused


def _declined(server: Server, answer: object) -> Refusal:
    return Refusal("It was not sent. {host} said: {reason}", host=server.host, reason=server.words(answer))
