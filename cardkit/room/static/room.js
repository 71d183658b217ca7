// A student's page: a WebSocket in the place of a notebook's widget, which mends itself when it drops.
import screen from "./screen.js";

const [status, door, holder, name] = ["status", "door", "screen", "name"].map((id) => document.getElementById(id));
const WHY = { // the relay's reasons for closing a line
  4000: "There is no room with that code. Check it, or wait for your teacher to open the room.",
  4001: "Your teacher's notebook is away for a moment. Your work is kept.",
  4002: "That was too many taps at once. Carrying on in a moment…",
  4003: "The room is full.",
  4005: "The room is closed.",
};
const LOST = "Connection lost. Trying again… Your work is kept.";
const BLOCKED = "This page loads, but this network or a proxy blocks its live connection (a WebSocket). " +
  "Try mobile data or another network, or tell your teacher.";

let code = location.pathname.match(/\/([a-z]{5})$/i)?.[1].toUpperCase();
let socket, retry, silence, draw, page = {}, failures = 0;
const fresh = Array.from(crypto.getRandomValues(new Uint32Array(5))).join("-");

// It is this device's seat. Where storage is forbidden, the seat lasts until the page is reloaded.
function token() {
  try {
    return (localStorage[`cardkit ${code}`] ??= fresh);
  } catch {
    return fresh;
  }
}

const model = {
  get: () => page.html,
  on: (_, listener) => (draw = listener),
  off() {},
  send(message) { // never later: by then it would be a move that its player no longer means
    if (socket?.readyState !== WebSocket.OPEN) return;
    const text = JSON.stringify({ ...message, at: page.at });
    if (new Blob([text]).size > 8000) return (status.textContent = "That is too long to send.");
    socket.send(text);
    silence ??= setTimeout(probe, 2000);
  },
};

// A phone that has slept may hold a line that is dead and does not say so.
function probe() {
  clearTimeout(silence);
  if (socket?.readyState !== WebSocket.OPEN) return connect();
  socket.send('{"ping": 1}');
  silence = setTimeout(() => lost({}), 6000);
}

function heard({ data }) {
  silence = clearTimeout(silence);
  failures = 0;
  status.textContent = "";
  door.hidden = true;
  holder.inert = false;
  const message = JSON.parse(data);
  if (!message.html) return;
  page = message;
  name.textContent = page.name;
  if (draw) draw();
  else screen.render({ model, el: holder });
}

async function lost({ code: why }) {
  hangUp();
  holder.inert = true;
  door.hidden = why !== 4000 && why !== 4005;
  retry = setTimeout(connect, Math.min(300 * 2 ** failures++, 3000) + 500 * Math.random());
  const loads = !WHY[why] && failures > 3 && (await fetch("room.js", { cache: "no-store" }).catch(() => null))?.ok;
  if (failures) status.textContent = WHY[why] ?? (loads ? BLOCKED : LOST);
}

function hangUp() {
  clearTimeout(retry);
  silence = clearTimeout(silence);
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
}

function connect() {
  if (!code) return;
  hangUp();
  socket = new WebSocket(new URL(`student?room=${code}`, location.href.replace(/^http/, "ws")));
  const onopen = () => socket.send(JSON.stringify({ token: token() }));
  Object.assign(socket, { onopen, onmessage: heard, onclose: lost });
  silence = setTimeout(() => lost({}), 8000);
}

door.addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = event.target.code.value.replace(/[^a-z]/gi, "").toUpperCase();
  if (typed.length === 5) location.assign(typed);
  else status.textContent = "A room's code has five letters.";
});
document.addEventListener("visibilitychange", () => document.hidden || probe());
addEventListener("online", probe);
setInterval(() => silence || document.hidden || probe(), 15000);
status.textContent = code ? "Connecting…" : "";
door.hidden = Boolean(code);
connect();
