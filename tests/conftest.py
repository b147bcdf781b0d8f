import functools
import http.server
import threading

import pytest
from hypothesis import HealthCheck, settings
from support import program

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def page():
    """A Chromium page that fails the test if it logs an error or leaves this machine."""
    executable = program("chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=["--disable-quic"])
        page, faults = browser.new_page(), []

        def refuse(route):
            faults.append(route.request.url)
            route.abort()

        def note(message):
            if message.type == "error" and "favicon" not in message.location["url"]:
                faults.append(message.text)

        page.route(lambda url: not url.startswith(("file:", "blob:", "http://127.0.0.1")), refuse)
        page.on("console", note)
        page.on("pageerror", lambda error: faults.append(error))
        yield page
        browser.close()
    assert not faults


@pytest.fixture
def address(tmp_path):
    """Serves the test's folder."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
