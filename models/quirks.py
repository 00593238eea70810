"""Where servers that speak the same protocol differ. Each difference is learned from the server's own complaint."""

import re
from enum import Enum

from models.failures import AttemptFailed, Cause


class Quirk(Enum):
    """The value matches the complaint."""

    NO_STREAM_OPTIONS = r"stream_options|include_usage"
    COMPLETION_TOKENS = r"use\W+max_completion_tokens"
    NEEDS_REASONING = r"reasoning_content.{0,80}(missing|passed back)|missing\W+reasoning_content"
    NEEDS_SIGNATURE = r"missing.{0,20}thought_signature"
    NO_REPLAY = r"reasoning_content|reasoning_details|thinking_blocks|extra_content|signature.{0,10}thinking"


def named_in(failure: AttemptFailed) -> Quirk | None:
    complaint = failure.detail if failure.cause == Cause.REJECTED else ""
    return next((quirk for quirk in Quirk if re.search(quirk.value, complaint, re.IGNORECASE)), None)
