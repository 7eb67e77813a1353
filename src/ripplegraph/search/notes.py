"""What a graph search left unused, and why it found nothing."""

from collections.abc import Iterator

from ripplegraph.model.arguments import FactFilters
from ripplegraph.search.filters import why_none_pass
from ripplegraph.search.modes import Search


def notes_on(search: Search, *, is_empty: bool) -> list[str]:
    notes = search.view.notes if search.has_walked else []
    if is_empty and not notes and not search.query.notes:
        notes = [_why_empty(search)]
    return [*notes, *_unused(search)]


def _why_empty(search: Search) -> str:
    request = search.request
    if not search.session.tx.head.entities:
        return "The space is empty. Add entities or import a file first."
    if search.allowed is not None and not len(search.allowed):
        return why_none_pass(search.session, request.entity_type, request.property_filters)
    if request.mode in ("vector", "hybrid"):
        return "Nothing reaches `vector_threshold`. Lower it, or loosen the filters."
    return "The walk reached nothing that passes. Try more depth, direction both, or fewer filters."


def _unused(search: Search) -> Iterator[str]:
    request = search.request
    if not request.enable_reranking:
        if request.has_query and request.mode not in ("vector", "hybrid"):
            yield f"The mode {request.mode} uses the query only with `enable_reranking`."
        elif request.rerank_strategy != "text":
            yield "`rerank_strategy` takes effect only with `enable_reranking`."
    about_facts = [
        name for name in (*FactFilters.model_fields, "relation_types") if getattr(request, name)
    ]
    if about_facts and not search.has_walked:
        yield f"The mode {request.mode} reads no facts, so {', '.join(about_facts)} had no effect."
