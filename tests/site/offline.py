"""What it takes to try a site with no network: the extra, a Pyodide, and a host on loopback."""

import json
import os
import shutil
import sys
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from uv import find_uv_bin

from tests import npm
from tests.installed import ROOT, Installed, output_of

# npm has Pyodide without its packages. These are on PyPI in a form that it can load.
FROM_PYPI = ("ipython", "jedi", "micropip", "numpy", "sympy", "tqdm", "typing-extensions")
OTHER_VERSIONS = {"numpy": "2.6.0rc1"}  # where Pyodide's own version has no such wheel
VERSION = "from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION as v; print(v)"


def with_the_extra(installed, home):
    """cardkit[site], in an environment of its own: it would add a kernel to our JupyterLab."""
    uv, locked = find_uv_bin(), ["--frozen", "--extra", "site", "--no-hashes", "--no-emit-project"]
    output_of(uv, "export", *locked, "--output-file", home / "locked.txt", cwd=ROOT)
    output_of(uv, "venv", "--python", sys.executable, "env", cwd=home)
    wanted = ["-c", "locked.txt", f"{installed.wheel}[site]", "pip"]
    output_of(uv, "pip", "install", "--no-config", "--python", "env", *wanted, cwd=home)
    scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")
    return Installed(installed.wheel, scripts, installed.env)


def pyodide(extra):
    """A folder like Pyodide's full release, but with only the packages above."""
    version = extra.run("python", "-c", VERSION, cwd=extra.scripts).strip()
    core = npm.package("pyodide", version)
    key = sha256(repr([FROM_PYPI, OTHER_VERSIONS]).encode()).hexdigest()[:8]
    folder = npm.CACHE / f"pyodide-{version}-{key}"
    if (folder / "pyodide-lock.json").exists():
        return folder
    shutil.copytree(core, folder, ignore=shutil.ignore_patterns("*lock.json"), dirs_exist_ok=True)
    lock = json.loads((core / "pyodide-lock.json").read_bytes())
    packages, info = lock["packages"], lock["info"]

    def needs(name):
        name = name.replace("_", "-")
        return {name}.union(*map(needs, packages[name]["depends"]))

    versions = {n: packages[n]["version"] for n in set().union(*map(needs, FROM_PYPI))}
    versions |= OTHER_VERSIONS
    flags = ["--no-deps", "--only-binary=:all:", f"--python-version={info['python']}"]
    flags.append(f"--platform=pyemscripten_{info['abi_version']}_wasm32")
    pins = [f"{name}=={number}" for name, number in versions.items()]
    extra.run("python", "-m", "pip", "download", *flags, *pins, cwd=folder)
    for wheel in folder.glob("*.whl"):
        name, number = wheel.name.lower().split("-")[:2]
        digest = sha256(wheel.read_bytes()).hexdigest()
        entry = packages[name.replace("_", "-")]
        entry.update(file_name=wheel.name, version=number, sha256=digest)
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    return folder


class Host(SimpleHTTPRequestHandler):
    """Serves files. It is also the browser's proxy, and so refuses all that is meant for others."""

    def send_head(self):
        return super().send_head() if self.path.startswith("/") else self.do_CONNECT()

    def do_CONNECT(self):
        self.server.elsewhere.append(self.path)
        self.send_error(403)

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=folder)) as host:
        host.url, host.elsewhere = f"http://127.0.0.1:{host.server_port}", []
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


@contextmanager
def visiting(browser, folder):
    """A page that can reach only a host of this folder. Gives the page and the host."""
    with hosting(folder) as host:
        proxy, size = {"server": host.url, "bypass": "127.0.0.1"}, {"width": 1280, "height": 900}
        with browser.new_context(proxy=proxy, viewport=size) as context:
            context.set_default_timeout(600_000)  # Python is slow to start on a busy machine
            yield context.new_page(), host
