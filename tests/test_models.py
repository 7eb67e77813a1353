"""These use real models, which the first run downloads from the hub (about 800 MB)."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from ripplegraph.model.errors import InvalidInputError, ModelUnavailableError
from ripplegraph.models import (
    DEFAULT_CROSS_ENCODER,
    DEFAULT_EMBEDDER,
    cross_encoder_for,
    embedder_for,
    endpoint,
    hub,
    local,
)
from ripplegraph.models.checkpoint import Checkpoint
from ripplegraph.models.onnx_graph import OnnxGraph

E5 = "intfloat/e5-small-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DEFAULT_AS_SAFETENSORS = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = ["A cat sleeps on the sofa.", "Interest rates rose again.", "Turing broke the Enigma."]
KEY = "sk-test-not-a-real-key"

TRY_DEFAULT = """
from ripplegraph.model.errors import ModelUnavailableError
from ripplegraph.models import embedder_for
try:
    print(embedder_for(None).embed(["a cat"]).shape)
except ModelUnavailableError as error:
    print(error)
"""


def python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {name: str(value) for name, value in environment.items()},
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def copy_of(name, folder, files=None):
    """A hub model as a folder of links to its files, with some replaced by bytes or JSON."""
    shutil.copytree(hub.fetch(name, None), folder, copy_function=os.symlink)
    for file, content in (files or {}).items():
        (folder / file).parent.mkdir(exist_ok=True)
        (folder / file).unlink(missing_ok=True)
        encoded = content if isinstance(content, bytes) else json.dumps(content).encode()
        (folder / file).write_bytes(encoded)
    return str(folder)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        data = [{"index": i, "embedding": [len(text), 1]} for i, text in enumerate(body["input"])]
        replies = self.server.replies
        self.reply(*(replies.pop(0) if replies else (200, {"data": data[::-1]})))

    def do_GET(self):
        self.server.requests.append(self.path)
        self.reply(*(self.server.replies.pop(0) if self.server.replies else (503, {})))

    do_HEAD = do_GET

    def reply(self, status, content, headers=None):
        encoded = json.dumps(content).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(encoded)} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(encoded)

    def log_message(self, *words):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.replies = [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def own_port(monkeypatch):
    """A socket that refuses connections until it is told to listen, and never answers."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held, f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def waits(monkeypatch):
    asked = []
    monkeypatch.setattr(endpoint, "sleep", asked.append)
    return asked


def test_choosing_a_model_imports_nothing_heavy():
    code = """
import sys
from ripplegraph.models import cross_encoder_for, embedder_for
print(embedder_for(None).name, cross_encoder_for(None).name)
embedder_for("m", url="http://127.0.0.1/v1")
assert not {"onnxruntime", "tokenizers", "huggingface_hub", "httpx2"} & set(sys.modules)
"""
    assert python(code).split() == [DEFAULT_EMBEDDER, DEFAULT_CROSS_ENCODER]


@pytest.mark.parametrize("name", [None, E5, MULTILINGUAL])
class TestEveryLocalEmbedder:
    def test_a_query_is_nearest_to_the_text_that_means_the_same(self, name):
        embedder = embedder_for(name)
        stored = embedder.embed(TEXTS)
        asked = embedder.embed(["napping kitten", "monetary policy", "codebreaker"], is_query=True)
        assert (stored.shape, stored.dtype) == ((3, 384), np.float32)
        assert np.linalg.norm(stored, axis=1) == pytest.approx(1, abs=1e-6)
        assert (asked @ stored.T).argmax(axis=1).tolist() == [0, 1, 2]

    def test_a_vector_depends_on_neither_batch_nor_thread(self, name):
        embedder, texts = embedder_for(name), [*TEXTS, "many words " * 30, *TEXTS]
        with ThreadPoolExecutor(4) as pool:
            alone = np.concatenate(list(pool.map(lambda text: embedder.embed([text]), texts)))
        assert np.array_equal(alone, embedder.embed(texts))

    def test_odd_texts_get_vectors(self, name):
        vectors = embedder_for(name).embed(["", " \n", "\0", "half \ud83d", "🙂", "猫" * 9000])
        assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-6)

    def test_only_the_start_of_a_long_text_counts(self, name):
        long, longer = embedder_for(name).embed(["cat " * 600, "cat " * 600 + "dog " * 5_000_000])
        assert np.array_equal(long, longer)


def test_the_default_reads_past_the_128_tokens_that_its_tokenizer_file_sets():
    cat, dog = embedder_for(None).embed(["the " * 200 + "cat", "the " * 200 + "dog"])
    assert not np.array_equal(cat, dog)


def test_a_checkpoint_agrees_with_its_onnx_export():
    built, exported = (embedder_for(name).embed(TEXTS) for name in (DEFAULT_AS_SAFETENSORS, None))
    assert (built * exported).sum(axis=1).min() > 0.98


def test_the_multilingual_model_matches_across_languages():
    embedder = embedder_for(MULTILINGUAL)
    asked = embedder.embed(
        ["猫がソファで寝ている。", "Die Zinsen stiegen.", "Тьюринг взломал шифр"]
    )
    assert (asked @ embedder.embed(TEXTS).T).argmax(axis=1).tolist() == [0, 1, 2]


def test_e5_gets_its_prefixes(tmp_path):
    bare, e5 = embedder_for(copy_of(E5, tmp_path / "bare")), embedder_for(E5)
    assert np.array_equal(e5.embed(["cat"], is_query=True), bare.embed(["query: cat"]))
    assert np.array_equal(e5.embed(["cat"]), bare.embed(["passage: cat"]))


def test_a_folder_sets_prompts_and_length(tmp_path):
    settings = {
        "config_sentence_transformers.json": {"prompts": {"query": "find ", "document": "a "}},
        "sentence_bert_config.json": {"max_seq_length": 4},
    }
    own = embedder_for(copy_of(DEFAULT_EMBEDDER, tmp_path / "model", settings))
    plain = embedder_for(None)
    assert np.array_equal(own.embed(["cat dog"], is_query=True), plain.embed(["find cat"]))
    assert np.array_equal(own.embed(["cat dog"]), plain.embed(["a cat"]))


@pytest.mark.parametrize(
    "pooling", [{"pooling_mode_cls_token": True}, {"pooling_mode": "max"}], ids=["cls", "max"]
)
def test_a_folder_sets_the_pooling(tmp_path, pooling):
    built, exported = (
        embedder_for(copy_of(name, tmp_path / name, {"1_Pooling/config.json": pooling}))
        for name in (DEFAULT_AS_SAFETENSORS, DEFAULT_EMBEDDER)
    )
    vectors = built.embed(TEXTS)
    assert (vectors * exported.embed(TEXTS)).sum(axis=1).min() > 0.98
    assert (vectors * embedder_for(None).embed(TEXTS)).sum(axis=1).max() < 0.9


def test_a_folder_has_one_name_however_it_is_written(tmp_path, monkeypatch):
    (tmp_path / "model").mkdir()
    monkeypatch.chdir(tmp_path)
    names = {embedder_for(spec).name for spec in ("model", "./model/", str(tmp_path / "model"))}
    assert names == {str((tmp_path / "model").resolve())}


def test_loaded_models_are_shared_and_bounded(tmp_path, monkeypatch):
    loads = []

    class Counted:
        def __init__(self, folder):
            loads.append(folder.path.name)

        def vector(self, text, is_query):
            return np.ones(2)

    def use(name):
        (tmp_path / name).mkdir(exist_ok=True)
        embedder_for(str(tmp_path / name)).embed(["cat"])

    monkeypatch.setattr(local, "SentenceEncoder", Counted)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(use, "a" * 8))
    for name in "bcdea":
        use(name)
    assert loads == list("abcdea")


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("config.json", {"model_type": "mpnet"}, "model_type is 'mpnet'"),
        ("modules.json", [{"type": "sentence_transformers.models.Dense"}], "Dense module"),
        ("1_Pooling/config.json", {"pooling_mode": "weightedmean"}, "weightedmean"),
        ("model.safetensors", "not a checkpoint", "damaged"),
        ("model.onnx", "not a graph", "damaged"),
        ("tokenizer.json", [], "damaged"),
    ],
)
def test_an_unusable_model_is_refused_with_the_reason(tmp_path, capfd, file, content, message):
    folder = copy_of(DEFAULT_AS_SAFETENSORS, tmp_path / "model", {file: content})
    with pytest.raises(ModelUnavailableError, match=message):
        embedder_for(folder).embed(TEXTS)
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize(("name", "message"), [("", "no config.json"), ("gone", "does not exist")])
def test_a_folder_without_a_model_is_refused(tmp_path, name, message):
    with pytest.raises(ModelUnavailableError, match=message):
        embedder_for(str(tmp_path / name)).embed(TEXTS)


def test_half_precision_checkpoints_are_read(tmp_path):
    header = json.dumps(
        {
            "half": {"dtype": "F16", "shape": [2], "data_offsets": [0, 4]},
            "brain": {"dtype": "BF16", "shape": [2], "data_offsets": [4, 8]},
        }
    ).encode()
    data = np.array([0x3E00, 0xC000, 0x3FC0, 0xC000], "<u2").tobytes()
    (tmp_path / "file").write_bytes(len(header).to_bytes(8, "little") + header + data)
    checkpoint = Checkpoint(tmp_path / "file", without_prefix="")
    assert checkpoint.read("half").tolist() == checkpoint.read("brain").tolist() == [1.5, -2]


def test_the_cross_encoder_gives_the_scores_on_its_model_card():
    texts = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square "
        "kilometers.",
        "Berlin is well known for its museums.",
    ]
    scores = cross_encoder_for(None).score("How many people live in Berlin?", texts)
    assert scores.dtype == np.float32
    assert scores == pytest.approx([8.607138, -4.320078], abs=0.25)  # The card's are not int8.


def test_the_cross_encoder_takes_long_and_empty_input():
    score = cross_encoder_for(None).score
    assert np.isfinite(score("why " * 5000, ["because " * 5000, ""])).tolist() == [True, True]
    assert score("why", []).shape == (0,)


def test_a_cross_encoder_runs_from_an_onnx_file(tmp_path):
    graph = OnnxGraph()
    in_second = graph.node("Cast", graph.input("token_type_ids", "int64", 1, "tokens"), to=1)
    count = graph.node("ReduceSum", in_second, np.array([1], np.int64))
    files = {"onnx/model_quantized.onnx": graph.model(count)}
    folder = copy_of(DEFAULT_EMBEDDER, tmp_path / "model", files)
    assert cross_encoder_for(folder).score("why", ["cat", "a big cat"]).tolist() == [2, 4]


@pytest.mark.parametrize("name", [DEFAULT_EMBEDDER, E5])
def test_an_embedder_is_refused_as_a_cross_encoder(name):
    with pytest.raises(ModelUnavailableError, match="made for this job"):
        cross_encoder_for(name).score("cat", TEXTS)


def test_a_model_is_downloaded_once_and_then_needs_no_request(tmp_path, server):
    download = """
import os
from ripplegraph.models import embedder_for
calls = []
embedder_for(None, progress=lambda *call: calls.append(call)).embed(["a cat"])
stage, done, total = calls[-1]
assert "MiniLM" in stage and done == total > 20_000_000
assert os.environ["ORT_DISABLE_TELEMETRY"] == os.environ["HF_HUB_DISABLE_TELEMETRY"] == "1"
"""
    cache = {"HF_HUB_CACHE": tmp_path / "cache"}
    assert python(download, **cache) == ""
    assert {file.name for file in tmp_path.glob("cache/*/snapshots/**/*.*")} == {
        "config.json",
        "tokenizer.json",
        "tokenizer_config.json",
        "model_quantized.onnx",
    }
    assert python(TRY_DEFAULT, HF_ENDPOINT=server.url, **cache) == "(1, 384)\n"
    assert server.requests == []

    # As if another program had filled the cache.
    shutil.rmtree(next(tmp_path.glob("cache/*/.no_exist")))
    assert python(TRY_DEFAULT, HF_HUB_OFFLINE=1, **cache) == "(1, 384)\n"


@pytest.fixture
def no_cache(tmp_path):
    return {"HF_HOME": tmp_path / "hf", "HF_HUB_CACHE": tmp_path / "hf/hub"}


def test_offline_and_uncached_is_an_error_with_the_remedy(no_cache):
    said = python(TRY_DEFAULT, HF_HUB_OFFLINE=1, **no_cache)
    assert DEFAULT_EMBEDDER in said and "HF_HUB_OFFLINE" in said and "folder" in said


def test_an_unreachable_hub_is_an_error_with_the_remedy(no_cache, own_port):
    assert "Check the network" in python(TRY_DEFAULT, HF_ENDPOINT=own_port[1], **no_cache)


def test_a_name_that_the_hub_lacks_is_an_error_with_the_remedy(no_cache, server):
    server.replies.append((404, {"error": "Repository not found"}))
    assert "Check the name" in python(TRY_DEFAULT, HF_ENDPOINT=server.url, **no_cache)


def test_a_failed_download_is_remembered_for_a_minute(no_cache, server):
    a_minute_later = """
import time, ripplegraph.models.hub
ripplegraph.models.hub.monotonic = lambda: time.monotonic() + 61
"""
    code = TRY_DEFAULT * 3 + a_minute_later + TRY_DEFAULT
    assert python(code, HF_ENDPOINT=server.url, **no_cache).count("cannot be downloaded") == 4
    assert len(server.requests) == 2


def test_an_endpoint_is_asked_in_batches_and_read_by_index(server):
    embedder = embedder_for("small", url=f"{server.url}/v1/", api_key=KEY)
    vectors = embedder.embed(["x" * length for length in range(1, 71)])
    assert vectors[:, 0] / vectors[:, 1] == pytest.approx(range(1, 71))
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1)
    assert [(path, key, body["model"]) for path, key, body in server.requests] == [
        ("/v1/embeddings", f"Bearer {KEY}", "small")
    ] * 3


def test_an_endpoint_gets_only_texts_that_it_can_take(server):
    embedder_for("small", url=f"{server.url}/embeddings").embed(["", "\ud83d", "x" * 100_000])
    assert server.requests == [
        ("/embeddings", None, {"model": "small", "input": [" ", "?", "x" * 8000]})
    ]


@pytest.mark.parametrize(
    ("header", "wait"), [("7", 7), ("Wed, 21 Oct 2015 07:28:00 GMT", 0), ("soon", 0.5)]
)
def test_retry_after_is_honoured(server, waits, header, wait):
    server.replies.append((429, {}, {"Retry-After": header}))
    assert embedder_for("small", url=server.url).embed(["cat"]).shape == (1, 2)
    assert waits == [wait]


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        ([(401, {"error": f"Incorrect key {KEY}"})], "401.*Check the API key"),
        ([(404, {"error": "no such model"})], "no such model.*'small'"),
        ([(503, {})] * 3, "503"),
        ([(429, {}, {"Retry-After": "3600"})], "Try again later"),
        ([(200, "a web page")], "OpenAI-compatible"),
        ([(200, {"data": []})], "one indexed embedding"),
        ([(200, {"data": [{"index": 0, "embedding": [None]}]})], "NaN"),
    ],
)
def test_a_failing_endpoint_is_explained_without_the_key(server, waits, replies, message):
    server.replies += replies
    with pytest.raises(ModelUnavailableError, match=message) as caught:
        embedder_for("small", url=server.url, api_key=KEY).embed(["cat"])
    assert KEY not in "".join(traceback.format_exception(caught.value))
    assert len(server.requests) == len(replies)


def test_secrets_in_the_url_stay_out_of_names_and_errors(own_port):
    embedder = embedder_for("m", url=own_port[1].replace("//", f"//me:{KEY}@") + f"/v1?key={KEY}")
    with pytest.raises(ModelUnavailableError, match="server is running") as caught:
        embedder.embed(["cat"])
    assert KEY not in embedder.name + str(caught.value)


def test_a_silent_endpoint_is_waited_for_only_once(own_port, monkeypatch):
    held, url = own_port
    held.listen()
    monkeypatch.setattr(endpoint, "_ANSWER_SECONDS", 0.05)
    embedder = embedder_for("small", url=url)
    for _ in range(2):
        with pytest.raises(ModelUnavailableError, match="did not answer in time"):
            embedder.embed(["cat"])
    held.setblocking(False)
    held.accept()[0].close()
    with pytest.raises(BlockingIOError):
        held.accept()


@pytest.mark.parametrize(
    ("spec", "url", "key"),
    [
        (None, "http://127.0.0.1/v1", None),
        ("small", "127.0.0.1:8000", None),
        ("small", "http://127.0.0.1:port", None),
        ("small", "http://127.0.0.1/v1", "two\nlines"),
    ],
)
def test_bad_endpoint_settings_are_refused_at_once(spec, url, key):
    with pytest.raises(InvalidInputError):
        embedder_for(spec, url=url, api_key=key)


def letter_counts(texts):
    return [[text.count("a"), text.count("b")] for text in texts]


def test_a_function_s_vectors_are_normalised():
    vectors = embedder_for(letter_counts).embed(("aaabbbb", "c"))
    assert np.array_equal(vectors, np.array([[0.6, 0.8], [0, 0]], np.float32))


def test_a_function_is_named_by_its_attribute_or_its_qualified_name():
    named = partial(letter_counts)
    assert embedder_for(named).name == f"{__name__}.letter_counts"
    named.name = "letters-2"
    assert embedder_for(named).name == "letters-2"


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda texts: 1 / 0, "ZeroDivisionError"),
        (lambda texts: None, "shape"),
        (lambda texts: [[1, 2]], r"shape \(1, 2\) for 2"),
        (lambda texts: [[], []], "shape"),
        (lambda texts: [[1], [1, 2]], "rows of numbers"),
        (lambda texts: [[1], [np.inf]], "infinity"),
    ],
)
def test_a_faulty_function_is_explained(function, message):
    with pytest.raises(ModelUnavailableError, match=message):
        embedder_for(function).embed(["a", "b"])


def test_a_change_of_width_is_refused():
    embedder = embedder_for(lambda texts: np.eye(len(texts)))
    embedder.embed(["a"])
    with pytest.raises(ModelUnavailableError, match="width 2 after some of 1"):
        embedder.embed(["a", "b"])


def test_no_texts_need_no_model(tmp_path):
    assert embedder_for(str(tmp_path / "gone")).embed([]).shape == (0, 0)
