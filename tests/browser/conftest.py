import os

import pytest
from playwright.sync_api import expect, sync_playwright

import stepper
from tests.browser.lab import CHROMIUM_FLAGS, find_chromium, running_lab

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    if not (chromium := find_chromium()):
        reason = (
            "no Chromium on PATH or in STEPPER_CHROMIUM, so the player is not tested in a browser"
        )
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="package")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def page(browser, lab, request):
    """A 1366-pixel laptop. Any error in its console, or from the kernel, fails the test."""
    density = getattr(request, "param", 1)
    page = browser.new_page(viewport={"width": 1366, "height": 768}, device_scale_factor=density)
    errors = page.errors = []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(str(error)))

    def watch(socket):
        def check(frame):
            if isinstance(frame, bytes) and b"Traceback" in frame:
                errors.append(frame.decode(errors="replace"))

        socket.on("framereceived", check)

    page.on("websocket", watch)
    yield page
    seen = list(errors)
    page.close()
    lab.stop_kernels()
    assert seen == []


@pytest.fixture
def offline(browser, tmp_path):
    context, problems = browser.new_context(offline=True, has_touch=True), []
    page = context.new_page()
    page.on(
        "request",
        lambda request: request.url.startswith(("file:", "data:")) or problems.append(request.url),
    )
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(str(error)))

    def show(trace, **options):
        page.goto(stepper.save(trace, tmp_path / "run.html", size=(960, 540), **options).as_uri())
        return page, page.locator(".stepper-player[data-step]")

    yield show
    context.close()
    assert problems == []
