"""Text made fit for a model."""


def clipped(text: str, characters: int) -> str:
    """The start of the text, without the lone surrogates that tokenizers and UTF-8 refuse."""
    return text[:characters].encode(errors="replace").decode()
