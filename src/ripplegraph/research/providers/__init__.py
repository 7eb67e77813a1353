"""The services that live research asks. To add one, write a `Provider` and list it here."""

from ripplegraph.research.providers.interface import Provider
from ripplegraph.research.providers.search_engines import BRAVE, EXA, GITHUB, SEARXNG
from ripplegraph.research.providers.wikidata import WIKIDATA

PROVIDERS: dict[str, Provider] = {
    each.name: each for each in (WIKIDATA, GITHUB, EXA, BRAVE, SEARXNG)
}
