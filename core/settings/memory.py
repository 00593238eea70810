"""The settings of memory."""

from pydantic import Field

from core.settings.kinds import Section


class EmbedderSettings(Section):
    model: str = Field(
        default="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        min_length=1,
        description="A BERT sentence-transformers model: its name on Hugging Face, or a folder.",
    )
