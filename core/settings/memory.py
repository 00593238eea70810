"""The settings of memory."""

from pydantic import Field

from core.settings.kinds import Section


class EmbedderSettings(Section):
    model: str = Field(description="A model on Hugging Face, or a folder, that has an ONNX file.")
