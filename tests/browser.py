"""Headless browsers, for local files and loopback."""

import re
import shutil
import socket
from contextlib import contextmanager

import pytest


@contextmanager
def chromium():
    """A Playwright browser context. Skips the test where there is no Chromium."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("Chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        try:
            context = browser.new_context(viewport={"width": 1200, "height": 900})
            context.set_default_timeout(120_000)  # a busy machine is slow, not wrong
            context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), lambda route: route.abort())
            yield context
        finally:
            browser.close()


@contextmanager
def firefox(folder):
    """Mozilla's own driver, since Playwright drives only its own build. Downloads go to `folder`."""
    if (path := shutil.which("firefox-esr") or shutil.which("firefox")) is None:
        pytest.skip("Firefox is not on the PATH")
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    saving = {"browser.download.folderList": 2, "browser.download.dir": str(folder)}
    log = str(folder / "firefox.log")
    driver = Marionette(bin=path, port=port, headless=True, prefs=saving, gecko_log=log, startup_timeout=300)
    try:
        driver.start_session()
        driver.timeout.implicit = 120
        yield driver
    finally:
        driver.cleanup()
