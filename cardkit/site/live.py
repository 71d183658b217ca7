"""The course in JupyterLite, where every kernel starts with cardkit and all that it may import."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from cardkit import files
from cardkit.errors import CardkitError, listed
from cardkit.site.wheels import pure_wheel
from cardkit.teaching.course_copy import settings
from cardkit.teaching.install_cell import LESSONS_NEED

# Pyodide lacks these, and the widgets must be of the same versions as their JupyterLab extensions.
OUR_OWN = ("anywidget", "charset-normalizer", "comm", "ipywidgets", "mistune", "psygnal")
KERNEL_NEEDS = ("ipython", "jedi", "micropip", "typing-extensions")
# Pyodide fetches only what a cell imports by name, never what cardkit goes on to import.
PRELOADED = (*KERNEL_NEEDS, *(name for name in LESSONS_NEED if name not in OUR_OWN))
PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"
LOCK = "pyodide-lock.json"
CORE = (LOCK, "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
# Pyodide reads an address from where the kernel's script is: extensions/@jupyterlite/*/static/.
WHEELS_URL = "../../../../wheels/"


def from_pyodide(folder: Path) -> dict[str, set[str]]:
    """The files that each preloaded package needs, for those that a Pyodide folder has whole."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    advice = f"Give the folder of Pyodide {PYODIDE_VERSION}, unpacked."
    if lacking := [name for name in CORE if not (folder / name).is_file()]:
        raise CardkitError(f"{folder} has no {lacking[0]}. {advice}")

    def needs(name: str) -> set[str]:
        package = lock["packages"][name.lower().replace("_", "-")]
        return {Path(package["file_name"]).name}.union(*map(needs, package["depends"]))

    text = files.read_text(folder / LOCK, 10_000_000)
    try:
        lock = json.loads(text)
        wanted = {name: needs(name) for name in PRELOADED}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise CardkitError(f"{folder / LOCK} is damaged, or too old. {advice}") from None
    here = {path.name for path in folder.iterdir()}
    if lacking := [name for name in KERNEL_NEEDS if not wanted[name] <= here]:
        raise CardkitError(
            f"{folder} lacks the wheels for {listed(lacking)}. {advice} "
            "It must be the full release, not pyodide-core."
        )
    return {name: needed for name, needed in wanted.items() if needed <= here}


def build_live(course: Path, wheel: Path, to: Path, pyodide: Path | None) -> None:
    packages = list(from_pyodide(pyodide) if pyodide else PRELOADED)
    with TemporaryDirectory(prefix="cardkit-") as scratch:
        wheels = [Path(shutil.copy(wheel, scratch))]
        wheels += [pure_wheel(name, Path(scratch)) for name in OUR_OWN]
        # A wheel that is loaded by its address brings no dependencies: no JupyterLab, no psutil.
        packages += [WHEELS_URL + one.name for one in wheels]
        kernel: dict[str, object] = {"loadPyodideOptions": {"packages": packages}}
        if pyodide:
            kernel |= {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
        config = {"appName": "cardkit", "litePluginSettings": {PLUGIN: kernel}}
        lite = Path(scratch, "lite")
        files.write(lite / "jupyter-lite.json", json.dumps({"jupyter-config-data": config}))
        overrides = settings("")["labconfig/default_setting_overrides.json"]
        files.write(lite / "overrides.json", json.dumps(overrides))
        _jupyterlite(lite, f"--contents={course}", f"--output-dir={to}")
        for one in wheels:
            files.write(to / "wheels" / one.name, one.read_bytes())
    if pyodide:
        for name in set(CORE).union(*from_pyodide(pyodide).values()):
            files.write(to / "pyodide" / name, (pyodide / name).read_bytes())
    else:
        from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

        warn_if_blocked(to / "lab" / "index.html", f"{PYODIDE_CDN_URL}/pyodide.mjs")


def warn_if_blocked(page: Path, address: str) -> None:
    """Have the page say so if it cannot fetch Python from this address."""
    script = Path(__file__).with_name("blocked.html").read_text(encoding="utf-8")
    html = page.read_text(encoding="utf-8")
    files.write(page, html.replace("</head>", f"{script.replace('PYODIDE', address)}</head>"))


def _jupyterlite(folder: Path, *flags: str) -> None:
    command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build", "--apps=lab"]
    done = subprocess.run(
        [*command, "--no-sourcemaps", *flags],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise CardkitError(f"JupyterLite failed to build. It said:\n{done.stderr[-2000:]}")
