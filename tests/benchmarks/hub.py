"""The real JupyterHub on loopback, with docs/jupyterhub_config.py, in an environment of its own."""

import os
import secrets
import shutil
import socket
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from uv import find_uv_bin

from tests import npm
from tests.installed import ROOT, output_of

# The school's file, but for logins, spawning and the ports. No account is made, so all the
# servers run as whoever runs this.
CONFIG = """
load_subconfig("jupyterhub_config.py", path={docs!r})
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = {password!r}
c.Authenticator.allowed_users = {names!r}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args = [*c.Spawner.args, "--allow-root"]
c.JupyterHub.bind_url = "http://127.0.0.1:{0}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.ConfigurableHTTPProxy.command = {proxy!r}
"""


@dataclass
class Hub:
    address: str
    password: str
    process: psutil.Process

    def processes(self, word):
        """Those under the hub with this word in their command."""
        found = []
        for process in self.process.children(recursive=True):
            with suppress(psutil.Error):
                if word in " ".join(process.cmdline()):
                    found.append(process)
        return found


def install(home):
    """The locked JupyterHub and cardkit's wheel. Gives the folder of their commands."""
    uv = find_uv_bin()
    locked = ["--frozen", "--no-dev", "--group", "hub", "--no-hashes", "--no-emit-project"]
    output_of(uv, "export", *locked, "--output-file", home / "locked.txt", cwd=ROOT)
    output_of(uv, "build", "--wheel", "--out-dir", home, cwd=ROOT)
    output_of(uv, "venv", "--python", sys.executable, "env", cwd=home)
    wanted = ["--compile-bytecode", "-r", "locked.txt", *home.glob("*.whl")]
    output_of(uv, "pip", "install", "--python", "env", *wanted, cwd=home)
    return home / "env/bin"


def free_ports(count):
    probes = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [probe.getsockname()[1] for probe in probes]
    for probe in probes:
        probe.close()
    return ports


@contextmanager
def running_hub(names, more=""):
    """`more` is added to its configuration."""
    proxy = npm.package("configurable-http-proxy", "5.3.0") / "bin/configurable-http-proxy"
    with TemporaryDirectory() as scratch:
        home, ports, password = Path(scratch), free_ports(3), secrets.token_hex(16)
        command = [install(home) / "jupyterhub", "--config=trial.py"]
        config = CONFIG.format(
            *ports,
            docs=str(ROOT / "docs"),
            password=password,
            names=set(names),
            homes=str(home / "{username}"),
            proxy=[shutil.which("node"), str(proxy)],
        )
        (home / "trial.py").write_text(config + more, encoding="utf-8")
        env = {"PATH": os.defpath, "HOME": scratch, "LANG": "C.UTF-8"}
        with (home / "log").open("wb") as log:
            process = psutil.Popen(command, cwd=home, env=env, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + 120
            while b"JupyterHub is now running" not in (home / "log").read_bytes():
                assert process.poll() is None and time.monotonic() < deadline, "No hub."
                time.sleep(0.2)
            yield Hub(f"127.0.0.1:{ports[0]}", password, process)
        except Exception:
            print((home / "log").read_text(encoding="utf-8")[-5000:], file=sys.stderr)
            raise
        finally:
            stop(process)


def stop(process):
    """Let the hub stop its servers, and then end whatever it has left."""
    family = [process]
    with suppress(psutil.Error):
        family += process.children(recursive=True)
        process.terminate()
    psutil.wait_procs([process], timeout=90)
    for left in family:
        with suppress(psutil.Error):
            left.kill()
    psutil.wait_procs(family, timeout=10)
