"""An agent with a memory and no framework, for any OpenAI-compatible chat API.

pip install openai
python examples/function_calling.py MODEL "Remember that Ada reports to Bo."
"""

import sys
from typing import Any

import ripplegraph
from ripplegraph.agents.toolbox import Toolbox

MAX_TURNS = 20


def main(client: Any, model: str, graph: ripplegraph.Graph, request: str) -> str:
    toolbox = Toolbox("agent-lite")
    messages = [
        {"role": "system", "content": toolbox.instructions},
        {"role": "user", "content": request},
    ]
    for _ in range(MAX_TURNS):
        completion = client.chat.completions.create(
            model=model, messages=messages, tools=toolbox.schemas("openai")
        )
        message = completion.choices[0].message
        if not message.tool_calls:
            return message.content
        messages.append(message)
        for call in message.tool_calls:
            # A mistake is a reply too, so the model can correct it.
            reply = toolbox.call(graph, call.function.name, call.function.arguments)
            messages.append({"role": "tool", "tool_call_id": call.id, "content": reply.text})
    raise RuntimeError(f"The model gave no answer in {MAX_TURNS} turns.")


if __name__ == "__main__":
    from openai import OpenAI

    with ripplegraph.open() as graph:
        print(main(OpenAI(), sys.argv[1], graph, sys.argv[2]))
