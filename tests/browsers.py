"""A real Chromium on a real server. Each visit is watched for errors and requests that leave."""

from contextlib import contextmanager
from urllib.parse import urlencode

from playwright.sync_api import expect, sync_playwright
from programs import needed

PATIENCE = 30_000
LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 780}

expect.set_options(timeout=PATIENCE)


@contextmanager
def chromium():
    program = needed("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        # The flag lets it draw WebGL where there is no graphics card.
        yield playwright.chromium.launch(
            executable_path=program, args=["--enable-unsafe-swiftshader"]
        )


class Visit:
    def __init__(self, page, url, space):
        self.page, self.url, self.space = page, url, space
        self.errors, self.requests = [], []
        self.refusals = set()
        """The statuses that the test provokes. Chromium logs each refusal as an error."""
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", lambda dialog: self.errors.append(f"A script said {dialog.message}"))
        page.context.on("request", lambda request: self.requests.append(request.url))

    def open(self, view, **state):
        query = urlencode({"space": self.space} | state, doseq=True)
        self.page.goto(f"{self.url}/#/{view}?{query}")
        return self.page

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def link(self, name, within=None):
        return (within or self.page).get_by_role("link", name=name, exact=True)

    def part(self, label):
        return self.page.get_by_label(label, exact=True)

    def pick(self, label, typed, name):
        self.part(label).fill(typed)
        self.page.get_by_role("option").filter(has_text=name).first.click()

    def settle(self):
        expect(self.page.locator(".frame")).to_have_attribute("aria-busy", "false")
        expect(self.page.locator(".stage")).to_have_attribute("data-layout", "settled")
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    @property
    def names(self):
        return self.page.locator(".captions button")

    def click_name(self, name):
        """Clicks go through a name, to the picture beneath it."""
        self.settle()
        box = self.names.get_by_text(name).bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def saved_image(self):
        with self.page.expect_download() as download:
            self.button("Save as an image").click()
        return download.value.path().read_bytes()

    def pixels_like(self, png, colour):
        """How many pixels of the image are close to a colour of the style sheet."""
        return self.page.evaluate(_COUNT_PIXELS, [list(png), colour])


_COUNT_PIXELS = """async ([bytes, name]) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    const hex = getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
    const wanted = hex.match(/\\w\\w/g).map((each) => parseInt(each, 16));
    let count = 0;
    for (let at = 0; at < data.length; at += 4)
        count += wanted.every((each, part) => Math.abs(each - data[at + part]) < 32);
    return count;
}"""


@contextmanager
def visiting(browser, url, space, **options):
    with browser.new_context(**{"viewport": LAPTOP} | options) as context:
        yield (visit := Visit(context.new_page(), url, space))
    provoked = [f"status of {status}" for status in visit.refusals]
    assert [each for each in visit.errors if not any(map(each.__contains__, provoked))] == []
    assert [each for each in visit.requests if not each.startswith((url, f"blob:{url}"))] == []
