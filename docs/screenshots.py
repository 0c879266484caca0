"""Remake the README's screenshots from the demo's invented people: `python docs/screenshots.py`."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

IMAGES = Path(__file__).parent / "images"
COMMAND = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]


@contextmanager
def demo() -> Iterator[tuple[str, str]]:
    """A running site, and a link that signs in as its first person."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"PREFSITE_HOME": home}
        with subprocess.Popen(
            [*COMMAND, "serve", "--port", "0"], env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                url = re.findall(r"http://[\d.:]+", server.stdout.readline() if server.stdout else "")[0]
                printed = subprocess.check_output([*COMMAND, "demo", "--url", url], env=environment, text=True)
                yield url, re.findall(r"http\S+/portal/\S+", printed)[0]
            finally:
                server.kill()


def shoot(page: Page, url: str, link: str) -> None:
    page.goto(link)
    page.get_by_role("button").click()
    page.get_by_role("link", name="Overview").click()
    page.screenshot(path=IMAGES / "overview.png")
    for name, path in (("memory", "/memory/"), ("timeline", "/memory/timeline/"), ("grid", "/agents/grid")):
        page.goto(url + path)
        page.screenshot(path=IMAGES / f"{name}.png")


if __name__ == "__main__":
    with demo() as (address, first_link), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        shoot(browser.new_page(viewport={"width": 1200, "height": 760}), address, first_link)
