"""The teacher's screen. It is made for the projector, and so shows nothing that is still secret."""

import os
from collections.abc import Mapping
from functools import lru_cache
from time import monotonic
from typing import Any

from cardkit.errors import counted
from cardkit.markup import Html, button, joined, menu, tag
from cardkit.room.classroom import Room
from cardkit.room.link import addresses
from cardkit.screens.controls import full_screen, group, submit
from cardkit.screens.shared_state import SharedState
from cardkit.screens.viewer import Actions, Viewer

PATIENCE = 45  # seconds with no visitor, before the panel says what may be wrong
SWITCHES = {"paused": "Pause", "hide_names": "Hide names", "locked": "Lock the room"}


class Panel(Viewer[SharedState]):
    def __init__(self, room: Room) -> None:
        self.room, self.chosen, self.told = room, "", ""
        super().__init__(room.screen)

    def receive(self, message: Mapping[str, Any]) -> None:
        if message.get("do") in ("open", "close", "new_class"):  # they start and stop the thread
            try:
                self.actions().get(str(message["do"]), str)("")
                self.room.call(lambda: self._redraw(None))
            except Exception as error:
                failure = error
                self.room.call(lambda: self._redraw(failure))
        else:
            self.room.call(lambda: Viewer.receive(self, message))

    def _redraw(self, failure: Exception | None) -> None:
        self.notice, self.tab = "", ""
        if failure:
            self.report(failure)
        self.refresh()

    def actions(self) -> Actions:
        room, activity = self.room, self.room.activity
        actions: Actions = {"export": self._export, "new_class": lambda _: room.new_class()}
        if not room.is_open:
            return actions | {"open": lambda _: room.open()}
        for name in activity.actions(self.form) if activity else ():
            actions[name] = lambda arg, name=name: activity.perform(name, arg, self.form)  # type: ignore[misc, union-attr]
        student = room.lobby.everyone.get(self.chosen)
        if student:
            actions["rename"] = lambda _: room.rename(student.name, str(self.form.get("name")))
            actions["remove"] = lambda _: room.remove(student.name)
            actions["free"] = lambda _: room.free_seat(student.name)
        return actions | {
            "close": lambda _: room.close(),
            "drawer": self.open_tab,
            "choose": lambda id: setattr(self, "chosen", id),
            "go": lambda number: room.change(current=int(number)),
            "on": lambda name: room.change(**{name: True} if name in SWITCHES else {}),
            "off": lambda name: room.change(**{name: False} if name in SWITCHES else {}),
        }

    def tabs(self) -> tuple[str, ...]:
        return "Students", "How to join", "End"

    def _export(self, _: str) -> None:
        self.room.export(path := self.room.store.path.with_suffix(".csv"))
        self.told = f"Written to saved/class/{path.name}."

    def still(self) -> str:
        return tag(
            "p", tag("b", "The live class. "), "Run this cell to open a room for your students."
        )

    def draw(self) -> tuple[Html, str]:
        room, activity = self.room, self.room.activity
        troubles = (
            room.store.trouble,
            room.link and room.link.trouble,
            activity and activity.trouble,
        )
        alerts = self.controls().alert(), [tag("p.ck-notice", text) for text in troubles if text]
        if not room.is_open:
            return tag("div.ck-box.ck-room", self._closed(), tag("div", alerts)), ""
        shown = self._joining()
        if activity:
            where = tag(
                "p.ck-aside",
                "Join at ",
                tag("b", _short(room.address)),
                " with ",
                tag("b", room.code),
            )
            shown = joined(where, tag("h3", activity.title), activity.board())
        inside = tag("div", shown), tag("div", alerts), self._toolbar(), self._tab()
        return group("div.ck-box.ck-room", "The live class", inside), ""

    def _closed(self) -> Html:
        known = len(self.room.lobby.students)
        words = "For teachers: let a class join from their phones. On your own? Read on."
        more = bool(known) and (button("Export CSV", "export"), button("New class", "new_class"))
        if known:
            words = f"The room is closed. The work of {counted(known, 'student')} is kept."
        return tag("div.ck-bar", button("Open the room", "open"), more, words, " ", self.told)

    def _joining(self) -> Html:
        room = self.room
        steps = tag(
            "div",
            tag("p", "Scan the square, or go to"),
            tag("p.ck-address", _short(room.address)),
            tag("p", "and type"),
            tag("p.ck-code", room.code),
        )
        image = tag("img", src=_qr_code(room.url or ""), alt=f"QR code for {room.url}")
        count = tag("p.ck-count", f"{counted(len(room.lobby.students), 'student')} joined.")
        worried = not room.visited and monotonic() - room.opened_at > PATIENCE
        advice = tag("ul", (tag("li", sentence) for sentence in why_no_phone(room)))
        if worried or (
            room.settings.host.startswith("127.") and not (room.settings.server or room.visited)
        ):
            help = tag(
                "div.ck-offer", tag("p", tag("b", "No phone has reached the room yet.")), advice
            )
        else:
            help = tag("details", tag("summary", "Phones cannot get in?"), advice)
        return joined(
            tag("div.ck-joining", image, steps), count, not room.activity and self._names(), help
        )

    def _names(self) -> Html:
        chips = (
            tag(
                "span.ck-pupil" if one.lines else "span.ck-pupil.ck-away",
                self.room.public_name(one),
            )
            for one in self.room.lobby.students
        )
        return tag("div.ck-roll", chips)

    def _toolbar(self) -> Html:
        room, switches = self.room, []
        for name, label in SWITCHES.items():
            on = getattr(room.settings, name)
            switches.append(button(label, "off" if on else "on", name, aria_pressed=on))
        sent = {0: "Waiting room"} | {
            a.number: f"{a.number}. {a.title[:30]}" for a in room.activities
        }
        go = len(sent) > 1 and menu(
            "go", sent, room.settings.current, data_do="go", aria_label="Activity"
        )
        here = sum(bool(student.lines) for student in room.lobby.students)
        opener = self.controls().opener
        tabs = (
            opener("Students", f"Students ({here} here)"),
            room.activity and opener("How to join"),
        )
        return tag(
            "div.ck-bar.ck-quiet",
            go,
            switches,
            tag("span.ck-gap"),
            tabs,
            full_screen(),
            opener("End"),
        )

    def _tab(self) -> Html:
        inside: Any = self._joining() if self.tab == "How to join" else None
        if self.tab == "Students":
            inside = self._students()
        elif self.tab == "End":
            buttons = button("Export CSV", "export"), button("Close the room", "close")
            inside = tag("div.ck-bar", buttons, self.told or "The class's work is kept.")
        return self.controls().open_tab(inside)

    def _students(self) -> Html:
        room = self.room
        names = {
            one.id: room.public_name(one) + ("" if one.lines else " (away)")
            for one in room.lobby.students
        }
        removed = [one for one in room.lobby.everyone.values() if one.removed]
        names |= {one.id: f"{room.public_name(one)} (removed)" for one in removed}
        choice = menu(
            "who",
            {"": "Choose a student"} | names,
            self.chosen,
            data_do="choose",
            aria_label="Student",
        )
        if self.chosen not in names:
            return joined(self._names(), tag("div.ck-bar", choice))
        field = tag(
            "input", name="name", aria_label="New name", placeholder="New name", autocomplete="off"
        )
        free = button("Free the seat", "free", title="Let them join again from another device")
        actions = field, submit("Rename"), button("Remove", "remove"), free
        return joined(self._names(), tag("form.ck-bar", choice, actions, data_do="rename"))


def why_no_phone(room: Room) -> list[str]:
    """The likely causes, each with what to do."""
    relay = "use a shared relay: room.open(server=..., key=...). See docs/live-class.md."
    if room.settings.server:
        return [
            f"Open {room.address} on a phone. If it does not load, tell whoever runs the relay."
        ]
    if "JUPYTERHUB_USER" in os.environ:
        return [f"This notebook runs on a server whose ports phones cannot reach, so {relay}"]
    if room.settings.host.startswith("127."):
        return [
            f"{room.settings.host} is this computer alone. Join a network, and close and "
            f"open the room; or {relay}"
        ]
    others = [
        one for one in addresses() if one != room.settings.host and not one.startswith("127.")
    ]
    return [
        "Phones must be on the same Wi-Fi as this computer, and neither on a VPN.",
        f"This computer's firewall must let Python take connections on port {room.settings.port}.",
        *(
            f"This computer is also at {one}. Try room.close(), room.open(host='{one}')."
            for one in others[:2]
        ),
        f"Campus Wi-Fi often keeps devices apart. Then put everyone on a hotspot, or {relay}",
    ]


def _short(address: str) -> str:
    return address.removeprefix("http://").removeprefix("https://")


@lru_cache(1)
def _qr_code(url: str) -> str:
    import segno

    return str(segno.make_qr(url).svg_data_uri(scale=8, border=3, light="#fff"))
