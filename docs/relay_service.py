"""The relay as a service of JupyterHub, at /services/class/. relay.md says how to add it."""

import sys
from pathlib import Path

c = get_config()  # noqa: F821 (JupyterHub provides it)

c.JupyterHub.services.append(
    {
        "name": "class",
        # The hub starts it, and starts it again if it stops. It tells the relay the port and path.
        "command": [str(Path(sys.executable).with_name("cardkit")), "relay"],
        "url": "http://127.0.0.1:8700",
        "environment": {"CARDKIT_RELAY_KEY": Path("relay.key").read_text("utf-8").strip()},
        # Anyone can reach it with no login, so it must not run as root, as the hub does.
        "user": "cardkit-relay",
        "cwd": "/",
    }
)
