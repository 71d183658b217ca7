"""JupyterHub for one class on one Linux server. jupyterhub.md says how to install and start it."""

import sys
from pathlib import Path

c = get_config()  # noqa: F821 (JupyterHub provides it)

# Only this machine can connect. Put your school's HTTPS proxy in front.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# Only members of this Unix group can log in, each with their own account and password.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"cardkit"}
c.Authenticator.allow_existing_users = False  # to leave the group is to lose the login

# This runs as the student, never as root. It adds the course files that they lack, and keeps
# what they write private.
START = """
umask 077
export JUPYTER_RUNTIME_DIR="$HOME/.kernels"
python -P -c 'from cardkit.teaching import copy_course; copy_course("cardkit-course")'
exec jupyterhub-singleuser "$@"
"""
c.Spawner.cmd = ["/bin/sh", "-c", START, "start"]
c.Spawner.default_url = "/lab/tree/cardkit-course/notebooks/00-start-here.ipynb"
c.Spawner.environment = {
    "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin",
    "OPENBLAS_NUM_THREADS": "1",  # or each kernel starts a thread for every core
}
c.Spawner.args = [
    # Over TCP, any account on this machine could listen to a kernel's output.
    "--KernelManager.transport=ipc",
    # Give the memory back after an idle hour. Games and puzzles are saved at each move.
    "--MappingKernelManager.cull_idle_timeout=3600",
    "--ServerApp.shutdown_no_activity_timeout=3600",
    "--LabApp.extension_manager=readonly",
]

# A whole class logs in within the same minute.
c.Spawner.http_timeout = 300
