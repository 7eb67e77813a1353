"""The web console in Chromium: the first picture, and panning while the layout runs."""

import shutil
import statistics
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import ripplegraph
from benchmarks.measure import duration, within
from benchmarks.servers import served
from ripplegraph import demo

_VISITS = 7
_WINDOW = {"width": 1280, "height": 800}
_UNTIL_THE_FIRST_PICTURE = """
window.firstPicture = new Promise((done) => new MutationObserver(() => {
    if (document.querySelector(".captions button"))
        requestAnimationFrame(() => setTimeout(() => done(performance.now())));
}).observe(document, { childList: true, subtree: true }));
"""
_COUNT_FRAMES = """() => {
    window.frames_at = [];
    const stage = document.querySelector(".stage");
    const count = (now) => {
        frames_at.push(now);
        if (stage.dataset.layout === "running") requestAnimationFrame(count);
    };
    requestAnimationFrame(count);
}"""


def run(inputs):
    with TemporaryDirectory() as folder, ExitStack() as stack:
        with ripplegraph.open(Path(folder, "demo")) as graph:
            demo.load(graph)
        homes = dict.fromkeys(("a warm-up", "the demo"), Path(folder, "demo"))
        homes |= {each.name: each.imported() for each in (inputs.yago, inputs.synthetic) if each}
        urls = {
            name: stack.enter_context(served(home, Path(folder, f"{name}.log")))
            for name, home in homes.items()
        }
        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=shutil.which("chromium"), args=["--enable-unsafe-swiftshader"]
        )
        yield from _first_pictures(browser, urls)
        for name, url in urls.items():
            yield _panning(browser, name, url)


def _first_pictures(browser, urls):
    _first_picture(browser, urls.pop("a warm-up"))
    rounds = [[_first_picture(browser, url) for url in urls.values()] for _ in range(1 + _VISITS)]
    later = [statistics.median(own) for own in zip(*rounds[1:], strict=True)]
    for what, (usual, *others) in (("First picture", later), ("On a new server", rounds[0])):
        for name, seconds in zip(list(urls)[1:], others, strict=True):
            yield within(f"{what}, {name}", seconds, "the demo", usual, 2)


def _first_picture(browser, url):
    """Seconds from the start of navigation, in a browser that has nothing cached."""
    with browser.new_context(viewport=_WINDOW) as context:
        context.add_init_script(_UNTIL_THE_FIRST_PICTURE)
        (page := context.new_page()).goto(url)
        return page.evaluate("firstPicture") / 1000


def _panning(browser, name, url):
    with browser.new_context(viewport=_WINDOW) as context:
        (page := context.new_page()).goto(f"{url}/#/graph?size=2000")
        page.locator(".captions button").first.wait_for()
        devtools = context.new_cdp_session(page)
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.evaluate(_COUNT_FRAMES)
        page.mouse.move(30, 400)
        page.mouse.down()
        moves = 0
        while page.locator(".stage").get_attribute("data-layout") == "running":
            moves += 1
            page.mouse.move(30 + 10 * (moves % 20), 400)
        times = page.evaluate("frames_at")
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        count = page.locator(".extent").inner_text().split()[0]
    script = next(each["value"] for each in metrics if each["name"] == "ScriptDuration")
    gaps = [(after - before) / 1000 for before, after in pairwise(times)]
    what = f"Dragging {count} entities of {name}, through {duration(sum(gaps))} of layout"
    pace = f"{duration(statistics.median(gaps))} a frame, {duration(script / len(gaps))} of script"
    return what, pace, "", "", "none"
