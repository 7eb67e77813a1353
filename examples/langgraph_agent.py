"""A LangGraph agent with a memory.

pip install langgraph langchain langchain-anthropic
python examples/langgraph_agent.py anthropic:MODEL "Remember that Ada reports to Bo."
"""

import sys

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import HumanMessage, SystemMessage
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

import ripplegraph
from ripplegraph.agents.toolbox import Toolbox
from ripplegraph.langchain import ripplegraph_tools


def main(model: BaseChatModel, graph: ripplegraph.Graph, request: str) -> str:
    tools = ripplegraph_tools(graph, profile="agent-lite")
    instructions = SystemMessage(Toolbox("agent-lite").instructions)
    equipped = model.bind_tools(tools)

    def think(state: MessagesState) -> MessagesState:
        return {"messages": [equipped.invoke([instructions, *state["messages"]])]}

    agent = StateGraph(MessagesState)
    agent.add_node("think", think)
    agent.add_node("tools", ToolNode(tools))
    agent.add_edge(START, "think")
    agent.add_conditional_edges("think", tools_condition)
    agent.add_edge("tools", "think")
    state = agent.compile().invoke({"messages": [HumanMessage(request)]}, {"recursion_limit": 40})
    return state["messages"][-1].text


if __name__ == "__main__":
    from langchain.chat_models import init_chat_model

    with ripplegraph.open() as graph:
        print(main(init_chat_model(sys.argv[1]), graph, sys.argv[2]))
