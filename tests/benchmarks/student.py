"""A student at a JupyterHub, who sends the requests and widget messages that a browser would."""

import asyncio
import json
import re
import time
from html import unescape
from random import Random
from uuid import uuid4

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

LESSONS = "cardkit-course/notebooks"
PATIENCE = 300  # seconds, for any one request


class Student:
    def __init__(self, hub, name):
        self.hub, self.name, self.rng = hub, name, Random(name)
        self.token = ""
        self.pages = {}  # each widget's HTML, by its id

    async def ask(self, path, body=None, method=None):
        return await AsyncHTTPClient(max_clients=100).fetch(
            f"http://{self.hub.address}/{path}",
            method=method or ("GET" if body is None else "POST"),
            body=None if body is None else json.dumps(body),
            headers={"Authorization": f"token {self.token}"} if self.token else {},
            request_timeout=PATIENCE,
            follow_redirects=False,
            raise_error=False,
        )

    async def api(self, path, body=None, method=None, of=None):
        answer = await self.ask(f"{of or f'user/{self.name}/api'}/{path}", body, method)
        answer.rethrow()
        return json.loads(answer.body or "null")

    async def log_in(self):
        me = f"users/{self.name}"
        login = {"auth": {"username": self.name, "password": self.hub.password}}
        self.token = (await self.api(f"{me}/tokens", login, of="hub/api"))["token"]
        await self.api(f"{me}/server", {}, of="hub/api")
        async with asyncio.timeout(PATIENCE):
            while not (await self.api(me, of="hub/api"))["server"]:
                await asyncio.sleep(1)

    async def log_out(self):
        await self.api(f"users/{self.name}/server", method="DELETE", of="hub/api")

    async def connect(self, owner):
        """A socket to the kernel of this student, or of another."""
        url = f"ws://{self.hub.address}/user/{owner.name}/api/kernels/{owner.kernel}/channels"
        headers = {"Authorization": f"token {self.token}"}
        request = HTTPRequest(url, headers=headers, request_timeout=PATIENCE)
        return await websocket_connect(request, max_message_size=2**27)

    async def open(self, lesson):
        """Open a lesson in a new kernel, and Run All."""
        path = f"{LESSONS}/{lesson}"
        notebook = (await self.api(f"contents/{path}"))["content"]
        wanted = {"path": path, "type": "notebook", "kernel": {"name": "python3"}}
        session = await self.api("sessions", wanted)
        self.session, self.kernel = session["id"], session["kernel"]["id"]
        self.socket = await self.connect(self)
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                await self.run(cell["source"])

    async def close(self):
        self.socket.close()
        await self.api(f"sessions/{self.session}", method="DELETE")

    async def send(self, kind, content):
        """Send a message, and wait until the kernel has done with it.

        Gives what was printed, and the seconds until a widget was first drawn again.
        """
        id, printed, drawn, start = uuid4().hex, "", None, time.perf_counter()
        header = {"msg_id": id, "msg_type": kind, "session": self.name, "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        await self.socket.write_message(json.dumps(message | {"channel": "shell"}))
        async with asyncio.timeout(PATIENCE):
            while True:
                frame = await self.socket.read_message()
                assert frame is not None, f"{self.name} was cut off."
                if isinstance(frame, bytes):  # a picture
                    continue
                reply = json.loads(frame)
                said, kind = reply["content"], reply["header"]["msg_type"]
                assert kind != "error", said
                if kind.startswith("comm_") and "html" in said["data"].get("state", {}):
                    self.pages[said["comm_id"]] = said["data"]["state"]["html"]
                    drawn = drawn or time.perf_counter() - start
                if reply["parent_header"].get("msg_id") == id:
                    printed += said["text"] if said.get("name") == "stdout" else ""
                    if said.get("execution_state") == "idle":
                        return printed, drawn

    async def run(self, code):
        printed, _ = await self.send("execute_request", {"code": code, "silent": False})
        return printed.strip()

    async def widget(self, name):
        return await self.run(f"print({name}.model_id)")

    def buttons(self, widget, do):
        """The attributes of each button on show that does this."""
        tags = re.findall(r"<button ([^>]*)>", self.pages[widget])
        found = [{k: unescape(v) for k, v in re.findall(r'([\w-]+)="([^"]*)"', t)} for t in tags]
        return [button for button in found if button.get("data-do") == do]

    async def click(self, widget, button):
        """The seconds until the answer is here. The message is the one that screen.js sends."""
        stamp = int(re.search(r'data-stamp="(\d+)"', self.pages[widget])[1])
        click = {"do": button["data-do"], "with": button["data-with"], "stamp": stamp, "form": {}}
        data = {"method": "custom", "content": click | {"shift": False, "repeat": False}}
        _, seconds = await self.send("comm_msg", {"comm_id": widget, "data": data})
        assert seconds, f"{self.name} had no answer to {click}."
        assert "ck-notice" not in self.pages[widget], self.pages[widget]
        return seconds

    async def saved(self, kind):
        """The text of the one file of this kind in the student's folder of saved games."""
        listing = (await self.api(f"contents/{LESSONS}/saved"))["content"]
        (path,) = (entry["path"] for entry in listing if entry["name"].startswith(kind))
        return (await self.api(f"contents/{path}?type=file&format=text"))["content"]
