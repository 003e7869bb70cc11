"""A real `marginkit review`, and a marker at its page."""

import re
import subprocess
from contextlib import contextmanager

from kit import MARGINKIT


class Review:
    """Always ends with a kill, which no stored mark may suffer from."""

    def __init__(self, out, course):
        self._command, self._folder = [*MARGINKIT, "review", out, "--no-browser"], course.root

    def start(self):
        self.process = subprocess.Popen(self._command, cwd=self._folder, stdout=subprocess.PIPE, text=True)
        self.url = next(found[0] for line in self.process.stdout if (found := re.search(r"http\S+", line)))

    def kill(self):
        with self.process:
            self.process.kill()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()


class Marker:
    def __init__(self, browser, url):
        self.page, self.errors, self.requests = browser.new_page(), [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"
        self.page.goto(url)

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)
        return self

    def type(self, text):
        self.page.keyboard.type(text)
        return self

    def sees(self, text, within="body"):
        self.page.locator(within).get_by_text(text).filter(visible=True).first.wait_for()
        return self

    def saved(self):
        return self.sees("All saved", "#status")

    def text(self, selector):
        return " ".join(self.page.locator(selector).first.inner_text().split())

    def go_to(self, student):
        """Their answer to the question that was last open."""
        return self.press("g").type(student).press("Enter o").sees(student, "#who")

    def download(self, path):
        with self.page.expect_download() as download:
            self.press("x")
        download.value.save_as(path)
        return path


@contextmanager
def marking(browser, url):
    marker = Marker(browser, url)
    try:
        yield marker
    finally:
        marker.page.close()
    assert not marker.errors
