"""The three protocols that providers speak. They are loaded with the first call, and httpx with them."""

from app.base.sections.models import Api
from app.models.adapters.adapter import Adapter
from app.models.adapters.anthropic import Anthropic
from app.models.adapters.openai_chat import OpenAiChat
from app.models.adapters.openai_responses import OpenAiResponses

ADAPTERS: dict[Api, type[Adapter]] = {
    "openai-chat": OpenAiChat,
    "openai-responses": OpenAiResponses,
    "anthropic": Anthropic,
}
