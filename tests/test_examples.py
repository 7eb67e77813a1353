import json
from itertools import repeat
from pathlib import Path
from runpy import run_path
from types import SimpleNamespace

import pytest
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.utils.function_calling import convert_to_openai_tool
from probes import fact

from ripplegraph.agents.toolbox import Toolbox

EXAMPLES = Path(__file__).parent.parent / "examples"
TOOLBOX = Toolbox("agent-lite")
SCRIPT = [
    ("remember", {"contents": "Ada reports to Bo."}),
    ("remember", {"content": "Ada reports to Bo.", "facts": [fact("Ada", "reports_to", "Bo")]}),
    ("search_memory_facts", {"query": "Ada"}),
]


class ScriptedModel(BaseChatModel):
    """It makes the calls of the script, and then answers with the replies that it was given."""

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools):
        return self.bind(tools=[*map(convert_to_openai_tool, tools)])

    def _generate(self, messages, stop=None, run_manager=None, *, tools):
        assert (messages[0].content, tools) == (TOOLBOX.instructions, TOOLBOX.schemas())
        replies = [each.content for each in messages if each.type == "tool"]
        message = AIMessage(json.dumps(replies))
        if len(replies) < len(SCRIPT):
            name, arguments = SCRIPT[len(replies)]
            call = {"id": f"call-{len(replies)}", "name": name, "args": arguments}
            message = AIMessage("", tool_calls=[call])
        return ChatResult(generations=[ChatGeneration(message=message)])


def scripted_client(script):
    """The same, in the shape of OpenAI's client."""
    steps, asked = iter(script), []

    def create(*, model, messages, tools):
        assert (messages[0]["content"], tools) == (TOOLBOX.instructions, TOOLBOX.schemas())
        replies = messages[3::2]
        assert messages[2::2] == asked
        assert [each["tool_call_id"] for each in replies] == [m.tool_calls[0].id for m in asked]
        message = SimpleNamespace(
            content=json.dumps([each["content"] for each in replies]), tool_calls=None
        )
        if step := next(steps, None):
            function = SimpleNamespace(name=step[0], arguments=json.dumps(step[1]))
            message.tool_calls = [SimpleNamespace(id=f"call-{len(asked)}", function=function)]
            asked.append(message)
        return SimpleNamespace(choices=[SimpleNamespace(message=message)])

    return SimpleNamespace(chat=SimpleNamespace(completions=SimpleNamespace(create=create)))


def main_of(name):
    return run_path(str(EXAMPLES / f"{name}.py"))["main"]


@pytest.mark.parametrize("example", ["langgraph_agent", "function_calling"])
def test_an_agent_corrects_a_mistake_stores_a_fact_and_finds_it(plain, example):
    model = [ScriptedModel()] if example == "langgraph_agent" else [scripted_client(SCRIPT), "any"]
    mistake, stored, found = json.loads(main_of(example)(*model, plain, "Ada reports to Bo."))
    assert "Did you mean `content`" in mistake
    assert stored.startswith("Remembered")
    assert "Ada" in found and "Bo" in found
    assert plain.check_fact("Ada", "reports_to", "Bo").status == "current"


def test_a_model_that_never_answers_is_stopped(plain):
    with pytest.raises(RuntimeError, match="no answer"):
        main_of("function_calling")(scripted_client(repeat(SCRIPT[2])), "any", plain, "Who?")
