"""JupyterLab under Chromium, for the browser tests and for screenshots."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
HOW_TO_GET = (
    "Chromium was not found. Run `uv run playwright install chromium`, install your system's "
    "chromium package, or set CHROMIUM to a browser's path."
)
KERNEL = "jupyterapp.shell.currentWidget.sessionContext"
expect.set_options(timeout=30_000)


class NoChromium(Exception):
    pass


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists():
            raise NoChromium(HOW_TO_GET)
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def running_lab():
    """A Lab on loopback, serving a scratch copy of the course."""
    with chromium() as browser, TemporaryDirectory() as scratch:
        folder, config = Path(scratch, "course"), Path(scratch, "config")
        folder.mkdir()
        for name in ("notebooks", "exercises", "solutions", "docs"):
            if (ROOT / name).exists():
                shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("saved"))
        (config / "labconfig").mkdir(parents=True)
        off = ["apputils-extension:announcements", "extensionmanager-extension"]
        (config / "labconfig/page_config.json").write_text(
            json.dumps({"disabledExtensions": {f"@jupyterlab/{name}": True for name in off}}),
            encoding="utf-8",
        )
        # Lab otherwise draws only the cells near the screen.
        tracker = config / "lab/user-settings/@jupyterlab/notebook-extension"
        tracker.mkdir(parents=True)
        (tracker / "tracker.jupyterlab-settings").write_text(
            '{"windowingMode": "none"}', encoding="utf-8"
        )
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        lab = Lab(browser, folder, f"http://127.0.0.1:{port}", secrets.token_hex(16))
        flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
        with Path(scratch, "log").open("wb") as log:
            server = subprocess.Popen(
                [sys.executable, "-m", "jupyterlab", *flags, "--LabApp.expose_app_in_browser=True"],
                cwd=folder,
                env=os.environ
                | {"JUPYTER_TOKEN": lab.token, "JUPYTER_CONFIG_DIR": str(config)}
                | {"JUPYTER_DATA_DIR": str(Path(scratch, "data"))},
                stdout=log,
                stderr=log,
            )
        try:
            lab.wait_until_up(server, Path(scratch, "log"))
            yield lab
        finally:
            server.terminate()
            server.wait(60)


class Lab:
    """One page is kept and each notebook opens in it, since loading Lab is the slow part."""

    def __init__(self, browser, folder, url, token):
        self.browser, self.folder, self.url, self.token = browser, folder, url, token
        self.page = None
        self.requests_elsewhere = []
        self.script_errors = []

    def api(self, path, method="GET"):
        request = Request(f"{self.url}/api/{path}", method=method)
        request.add_header("Authorization", f"token {self.token}")
        with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
            return json.loads(answer.read() or "null")

    def wait_until_up(self, server, log):
        deadline = time.monotonic() + 180
        while server.poll() is None and time.monotonic() < deadline:
            try:
                return self.api("status")
            except OSError:
                time.sleep(0.2)
        raise RuntimeError(log.read_text(encoding="utf-8"))

    def run(self, *cells):
        """Run these cells in a new notebook. Gives the page."""
        return self.open(self.write(*cells))

    def write(self, *cells):
        """Put these cells in a new notebook, in a folder of its own. Gives its path."""
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        self.here = self.folder / secrets.token_hex(4)
        self.here.mkdir()
        nbformat.write(notebook, self.here / "try.ipynb")
        return f"{self.here.name}/try.ipynb"

    def open(self, path):
        """Open a notebook of the course and run all its cells. Gives the page."""
        if self.page is None:
            self._load()
        self.close_notebook()
        self.command("docmanager:open", {"path": path})
        self.run_all()
        return self.page

    def _load(self):
        self.page = self.browser.new_page(viewport={"width": 1280, "height": 900})
        self.page.set_default_timeout(90_000)
        self.page.on("request", self._note_request)
        self.page.on("pageerror", lambda error: self.script_errors.append(str(error)))
        self.page.goto(f"{self.url}/lab?token={self.token}")
        self.wait_for_app()
        self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def _note_request(self, request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            self.requests_elsewhere.append(request.url)

    def wait_for_app(self):
        self.page.wait_for_function("window.jupyterapp")
        self.page.evaluate("jupyterapp.restored.then(() => null)")

    def command(self, name, args=None):
        script = "([name, args]) => jupyterapp.commands.execute(name, args).then(() => null)"
        self.page.evaluate(script, [name, args or {}])

    def wait_for_kernel(self):
        self.page.wait_for_function(
            f"{KERNEL.replace('.sessionContext', '?.sessionContext')}"
            "?.session?.kernel?.status === 'idle'"
        )

    def run_all(self):
        self.wait_for_kernel()
        self.command("notebook:run-all-cells")
        self.wait_for_kernel()
        errors = self.page.evaluate(
            "jupyterapp.shell.currentWidget.model.toJSON().cells.flatMap(c => c.outputs ?? [])"
            ".filter(o => o.output_type === 'error').map(o => `${o.ename}: ${o.evalue}`)"
        )
        assert not errors, errors

    def save(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.context.save()")

    def reload(self, save=True):
        """Load the page again, leaving the kernel running."""
        if save:
            self.save()
        self.page.evaluate("jupyterapp.shell.currentWidget.model.dirty = false")
        path = self.page.evaluate("jupyterapp.shell.currentWidget.context.path")
        self.page.goto(f"{self.url}/lab/tree/{path}")
        self.wait_for_app()
        self.wait_for_kernel()

    def restart(self):
        """Restart the kernel and run all the cells again."""
        self.page.evaluate(f"{KERNEL}.restartKernel()")
        self.run_all()

    def close_notebook(self):
        self.page.evaluate(
            """async () => {
              for (const tab of [...jupyterapp.shell.widgets("main")].filter((w) => w.context)) {
                await tab.sessionContext?.shutdown();
                tab.context.model.dirty = false;
                tab.dispose();
              }
            }"""
        )

    def theme(self, name):
        """Switch to "Light" or "Dark"."""
        self.command("apputils:change-theme", {"theme": f"JupyterLab {name}"})
        self.page.wait_for_selector(
            f'body[data-jp-theme-name="JupyterLab {name}"]', state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
