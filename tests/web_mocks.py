"""The research providers on loopback, as their references describe them. The data is made up."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from time import monotonic
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

NAMES = ("wikidata", "github", "exa", "brave", "searxng")
KEYS = {name: f"{name}-secret-7f3a9" for name in ("github", "exa", "brave")}
GREGORIAN, JULIAN = (f"http://www.wikidata.org/entity/{each}" for each in ("Q1985727", "Q1985786"))


class Request(NamedTuple):
    provider: str
    method: str
    path: str
    query: dict
    body: dict | None
    headers: dict
    at: float


class Web:
    def __init__(self, url):
        self.url = url
        self.pages = []
        """What every search engine finds: (url, title, text)."""
        self.items = {}
        self.requests = []
        self.scripted = {name: [] for name in NAMES}
        """Replies to give first: (status, body, headers), "silence", "drip", or None as usual."""
        self.on_request = lambda request: None
        self.closing = threading.Event()

    def settings(self, *providers):
        """Every address is this server's, whichever providers are on."""
        return {
            "RIPPLEGRAPH_RESEARCH_PROVIDERS": ",".join(providers),
            "no_proxy": "*",
            **{f"RIPPLEGRAPH_{name.upper()}_URL": f"{self.url}/{name}" for name in NAMES},
            **{f"RIPPLEGRAPH_{name.upper()}_KEY": key for name, key in KEYS.items()},
        }

    def item(self, identifier, label, description=None, **claims):
        self.items[identifier] = {
            "type": "item" if identifier[0] == "Q" else "property",
            "id": identifier,
            "labels": {"en": {"language": "en", "value": label}},
            "descriptions": {"en": {"language": "en", "value": description}} if description else {},
            "claims": claims,
        }

    def answer(self, request):
        route = {
            ("exa", "POST", "/search"): self._exa,
            ("github", "GET", "/search/repositories"): self._github,
            ("brave", "GET", "/res/v1/web/search"): self._brave,
            ("searxng", "GET", "/search"): self._searxng,
            ("wikidata", "GET", "/w/api.php"): self._wikidata,
        }.get(request[:3])
        return route(request) if route else (404, {"message": "Not Found"})

    def _exa(self, request):
        if request.headers.get("x-api-key") != KEYS["exa"]:
            return 401, {"requestId": "r1", "error": "Invalid API key"}
        most = request.body["contents"]["text"]["maxCharacters"]
        results = [
            {"id": url, "url": url, "title": title, "author": None, "text": text[:most]}
            | {"publishedDate": "2023-11-16T01:36:32.547Z"}
            for url, title, text in self.pages[: request.body.get("numResults", 10)]
        ]
        return 200, {"requestId": "r1", "resolvedSearchType": "neural", "results": results}

    def _github(self, request):
        if request.headers.get("authorization") not in (None, f"Bearer {KEYS['github']}"):
            return 401, {"message": "Bad credentials"}
        if "user-agent" not in request.headers:
            return 403, {"message": "A User-Agent is required"}
        size, page = int(request.query.get("per_page", 30)), int(request.query.get("page", 1))
        items = [
            {"id": 1, "full_name": title, "html_url": url, "description": text or None}
            | {"language": None, "topics": [], "private": False, "stargazers_count": 3}
            for url, title, text in self.pages[size * (page - 1) : size * page]
        ]
        return 200, {"total_count": len(self.pages), "incomplete_results": False, "items": items}

    def _brave(self, request):
        if request.headers.get("x-subscription-token") != KEYS["brave"]:
            return 401, {"type": "ErrorResponse"}
        if len(query := request.query["q"]) > 400 or len(query.split()) > 50:
            return 422, {"type": "ErrorResponse"}
        size, page = int(request.query.get("count", 20)), int(request.query.get("offset", 0))
        results = [
            {"type": "search_result", "url": url, "title": title, "description": text}
            for url, title, text in self.pages[size * page : size * (page + 1)]
        ]
        has_more = len(self.pages) > size * (page + 1)
        reply = {"type": "search", "query": {"original": query, "more_results_available": has_more}}
        return 200, reply | ({"web": {"type": "search", "results": results}} if results else {})

    def _searxng(self, request):
        if request.query.get("format") != "json":
            return 200, b"<html></html>"
        page = int(request.query.get("pageno", 1))
        results = [
            {"url": url, "title": title, "content": text, "engine": "a", "publishedDate": None}
            for url, title, text in self.pages[5 * (page - 1) : 5 * page]
        ]
        return 200, {"query": request.query["q"], "results": results, "unresponsive_engines": []}

    def _wikidata(self, request):
        query = request.query
        if query["action"] == "wbsearchentities":
            hits = [
                {"id": key, "label": label, "match": {"type": "label", "text": label}}
                for key, each in self.items.items()
                for label in [each["labels"]["en"]["value"]]
                if key[0] == "Q" and label.lower().startswith(query["search"].lower())
            ]
            stop = (start := int(query.get("continue", 0))) + int(query.get("limit", 7))
            more = {"search-continue": stop} if len(hits) > stop else {}
            return 200, {"search": hits[start:stop], "success": 1} | more
        if len(ids := query["ids"].split("|")) > 50:
            return 200, {"error": {"code": "toomanyvalues", "info": "The limit is 50."}}
        parts = {"type", "id", *query["props"].split("|")}
        entities = {
            key: {part: value for part, value in self.items[key].items() if part in parts}
            if key in self.items
            else {"id": key, "missing": ""}
            for key in ids
        }
        return 200, {"entities": entities, "success": 1}


def time_snak(time, precision=9, calendar=GREGORIAN):
    value = {"time": f"{time}T00:00:00Z", "precision": precision, "calendarmodel": calendar}
    return {"snaktype": "value", "datavalue": {"type": "time", "value": value}}


def statement(target, rank="normal", **qualifiers):
    value = {"type": "wikibase-entityid", "value": {"entity-type": "item", "id": target}}
    if not target.startswith("Q"):
        value = {"type": "string", "value": target}
    own = {"type": "statement", "rank": rank, "mainsnak": {"snaktype": "value", "datavalue": value}}
    return own | (
        {"qualifiers": {k: [snak] for k, snak in qualifiers.items()}} if qualifiers else {}
    )


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        web, parts = self.server.web, urlsplit(self.path)
        _, provider, path = parts.path.split("/", 2)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(
            *(provider, self.command, f"/{path}", dict(parse_qsl(parts.query))),
            json.loads(body) if body else None,
            {name.lower(): value for name, value in self.headers.items()},
            monotonic(),
        )
        web.requests.append(request)
        web.on_request(request)
        script = web.scripted[provider]
        reply = (script.pop(0) if script else None) or web.answer(request)
        with suppress(ConnectionError):
            if reply == "silence":
                web.closing.wait()
            elif reply == "drip":
                self._begin(200, {"Content-Length": "100000"})
                while not web.closing.wait(0.02):
                    self.wfile.write(b" ")
            else:
                status, content, *headers = reply
                content = content if isinstance(content, bytes) else json.dumps(content).encode()
                self._begin(status, {"Content-Length": str(len(content)), **dict(*headers)})
                self.wfile.write(content)

    do_POST = do_GET

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def mock_web(monkeypatch):
    """`web.turn_on` names the providers."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        web = server.web = Web(f"http://127.0.0.1:{server.server_port}")

        def turn_on(*providers):
            for name, value in web.settings(*providers).items():
                monkeypatch.setenv(name, value)

        web.turn_on = turn_on
        turn_on()
        monkeypatch.setattr("ripplegraph.research.providers.service._quiet_until", {})
        thread = threading.Thread(target=server.serve_forever, args=(0.005,))
        thread.start()
        try:
            yield web
        finally:
            web.closing.set()
            server.shutdown()
            thread.join()
