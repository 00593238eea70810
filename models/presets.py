"""The common providers, as the first run offers them. Where it can, one goes by `openai/`, which starts faster."""

from dataclasses import dataclass

CONTEXT = 128_000  # each model here takes at least this, and a longer history would only cost more


@dataclass(frozen=True)
class Preset:
    title: str
    variable: str  # where its key usually is
    model: str
    api_base: str | None = None
    route: str = "openai"  # the part of a litellm name before the slash
    key_prefix: str | None = None  # only where no other provider's keys start so


PRESETS = (
    Preset("DeepSeek", "DEEPSEEK_API_KEY", "deepseek-v4-flash", "https://api.deepseek.com/v1"),
    Preset("Qwen 通义千问", "DASHSCOPE_API_KEY", "qwen-plus", "https://dashscope.aliyuncs.com/compatible-mode/v1"),
    Preset("Qwen (intl)", "DASHSCOPE_API_KEY", "qwen-plus", "https://dashscope-intl.aliyuncs.com/compatible-mode/v1"),
    Preset("Kimi 月之暗面", "MOONSHOT_API_KEY", "kimi-k2.6", "https://api.moonshot.cn/v1"),
    Preset("Kimi (intl)", "MOONSHOT_API_KEY", "kimi-k2.6", "https://api.moonshot.ai/v1"),
    Preset("Zhipu 智谱", "ZHIPUAI_API_KEY", "glm-5.2", "https://open.bigmodel.cn/api/paas/v4"),
    Preset("Z.ai", "ZAI_API_KEY", "glm-5.2", "https://api.z.ai/api/paas/v4"),
    Preset(
        "SiliconFlow 硅基流动", "SILICONFLOW_API_KEY", "deepseek-ai/DeepSeek-V4-Pro", "https://api.siliconflow.cn/v1"
    ),
    Preset("Doubao 豆包", "ARK_API_KEY", "doubao-seed-2-1-lite-260915", "https://ark.cn-beijing.volces.com/api/v3"),
    Preset("MiniMax", "MINIMAX_API_KEY", "MiniMax-M3", "https://api.minimaxi.com/v1"),
    Preset("MiniMax (intl)", "MINIMAX_API_KEY", "MiniMax-M3", "https://api.minimax.io/v1"),
    Preset("OpenAI", "OPENAI_API_KEY", "gpt-5.4-mini", key_prefix="sk-proj-"),
    Preset("Anthropic", "ANTHROPIC_API_KEY", "claude-sonnet-5-5", route="anthropic", key_prefix="sk-ant-"),
    Preset(
        "Gemini",
        "GEMINI_API_KEY",
        "gemini-flash-latest",
        "https://generativelanguage.googleapis.com/v1beta/openai",
        key_prefix="AIza",
    ),
    Preset(
        "OpenRouter",
        "OPENROUTER_API_KEY",
        "deepseek/deepseek-v4-flash",
        "https://openrouter.ai/api/v1",
        key_prefix="sk-or-",
    ),
    Preset("Groq", "GROQ_API_KEY", "openai/gpt-oss-120b", "https://api.groq.com/openai/v1", key_prefix="gsk_"),
    Preset("Mistral", "MISTRAL_API_KEY", "mistral-medium-latest", "https://api.mistral.ai/v1"),
    Preset("xAI", "XAI_API_KEY", "grok-4.7", "https://api.x.ai/v1", key_prefix="xai-"),
)
