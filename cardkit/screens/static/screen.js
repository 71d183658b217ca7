// Shows the HTML that Python draws and sends back what the user does. It knows no game.
// viewer.py lists the data- attributes that it acts on. Of its `model` it needs only get("html"),
// send, on and off, so a WebSocket can stand in for anywidget.

const FOCUSABLE = "button, input, select, textarea, summary, [tabindex]";

const purpose = (node) => node && [node.nodeName, node.dataset?.do, node.dataset?.with, node.name].join();

// Change the page only where it differs, so that focus, scrolling and typing survive a redraw.
// No button is turned into another, which would get the key or the click meant for the first.
function patch(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, i) => {
    const there = old.childNodes[i];
    if (!there) old.append(node);
    else if (purpose(there) !== purpose(node)) there.replaceWith(node);
    else if (node.nodeType === Node.TEXT_NODE) there.data === node.data || (there.data = node.data);
    else if (!there.isEqualNode(node)) patchElement(there, node);
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

function patchElement(old, fresh) {
  // A field keeps what was typed, unless Python has given it a new value.
  for (const [given, live] of [
    ["defaultValue", "value"],
    ["defaultChecked", "checked"],
    ["defaultSelected", "selected"],
  ]) {
    if (old[given] !== fresh[given]) old[live] = fresh[given];
  }
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patch(old, fresh);
}

function fields(form) {
  const named = [...(form?.elements ?? [])].filter((f) => f.name && (f.type !== "radio" || f.checked));
  return Object.fromEntries(named.map((f) => [f.name, f.type === "checkbox" ? f.checked : f.value]));
}

const inView = (group) => [...group.querySelectorAll("button")].filter((button) => button.offsetParent);

function shareTabStops(root) {
  const now = document.activeElement;
  for (const group of root.querySelectorAll("[data-arrows]")) {
    const shown = inView(group);
    const all = [...group.querySelectorAll("button")];
    const stop = shown.find((button) => now?.contains(button)) ?? shown[0] ?? all[0];
    for (const button of all) button.tabIndex = button === stop ? 0 : -1;
  }
}

// The focus never moves by itself onto a button, which a second Enter would press unseen.
// It waits on the element around the button, a Tab or an arrow key away.
function waitAt(target) {
  (target.matches("button") ? target.parentElement : target).focus({ preventScroll: true });
}

function followArrow(event) {
  const group = event.target.closest("[data-arrows]");
  const buttons = group ? inView(group) : [];
  const at = buttons.indexOf(event.target);
  const row = buttons.filter((button) => button.offsetTop === buttons[0].offsetTop).length;
  const down = group?.dataset.arrows ? row : 1;
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -down, ArrowDown: down, Home: -at, End: -at - 1 };
  if (!(event.key in steps)) return;
  const waiting = inView(event.target).find((button) => button.matches("[data-focus]"));
  const next = at < 0 ? event.target.tabIndex < 0 && waiting : buttons.at((at + steps[event.key]) % buttons.length);
  if (!next) return;
  event.preventDefault();
  next.focus();
}

// An iPhone has no full screen for part of a page, but a popover can fill its window.
function fillScreen(frame) {
  if (document.fullscreenElement === frame) document.exitFullscreen();
  else if (document.fullscreenEnabled) frame.requestFullscreen();
  else if (frame.popover) frame.popover = null;
  else Object.assign(frame, { popover: "manual" }).showPopover?.();
}

function scrollToEnd(box) {
  const bottom = (element) => element.getBoundingClientRect().bottom;
  const end = box.dataset.end && box.querySelector(box.dataset.end);
  if (!end) box.scrollTop = box.scrollHeight;
  else box.scrollTop += (bottom(end) - bottom(box)) / (box.currentCSSZoom ?? 1);
}

// Safari on a phone does not count taps, so a double tap is known by its time and place.
function isRepeat(click, last) {
  const near = last && Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < 20;
  const doubleTap = near && click.timeStamp - last.timeStamp < 300 && matchMedia("(pointer: coarse)").matches;
  return click.detail > 1 || Boolean(click.detail && doubleTap);
}

// Whether Python has yet to hear of what is typed in this field. It may tidy the spaces.
function isUnheard(field) {
  const [typed, heard] = [field.value, field.defaultValue].map((text) => text.replace(/[\s\p{C}]/gu, ""));
  return typed !== heard;
}

function render({ model, el }) {
  const root = Object.assign(document.createElement("div"), { className: "ck", tabIndex: -1 });
  const voice = Object.assign(document.createElement("div"), { className: "ck-unseen" });
  voice.setAttribute("aria-live", "polite");
  const frame = Object.assign(document.createElement("div"), { className: "ck-frame" });
  frame.append(root, voice);
  el.append(frame);
  let timer, timed, lastClick;

  function send(source, more = {}) {
    const stamp = Number(root.firstChild.dataset.stamp);
    const arg = source.matches("select, input") ? source.value : "";
    const form = fields(source.closest("form"));
    model.send({ do: source.dataset.do, with: source.dataset.with ?? arg, stamp, form, ...more });
  }

  function draw() {
    const fresh = document.createElement("template");
    fresh.innerHTML = model.get("html");
    for (const each of fresh.content.querySelectorAll("button[data-focus]")) each.parentElement.tabIndex = -1;
    // JupyterLab takes keys such as "b" from any focused element that does not say this itself.
    for (const each of [root, ...fresh.content.querySelectorAll(FOCUSABLE)]) {
      each.dataset.lmSuppressShortcuts = "true";
    }
    const hadFocus = root.contains(document.activeElement);
    const wasUrgent = purpose(root.querySelector("[data-focus=now]"));
    const opened = () => [...root.querySelectorAll("[data-opened]")];
    const wereOpen = opened().map((each) => each.dataset.opened);
    patch(root, fresh.content);
    const arrived = opened().find((each) => !wereOpen.includes(each.dataset.opened));
    if (hadFocus) arrived?.scrollIntoView({ block: "nearest" });
    const urgent = root.querySelector("[data-focus=now]");
    const now = document.activeElement;
    const lost = !root.contains(now) || now.disabled || now.matches(":not(button)[tabindex='-1']");
    if (hadFocus && (lost || (urgent && purpose(urgent) !== wasUrgent))) {
      waitAt(urgent ?? root.querySelector("[data-focus]") ?? root);
    }
    shareTabStops(root);
    root.querySelectorAll("[data-end]").forEach(scrollToEnd);
    const { say = "", stamp } = root.firstChild?.dataset ?? {};
    if (voice.textContent !== say) voice.textContent = say;
    download?.click();

    const later = root.querySelector("[data-after]");
    const key = later && `${stamp} ${later.dataset.after}`;
    if (key === timed) return;
    clearTimeout(timer);
    timed = key;
    const fire = () => send(root.querySelector("[data-after]"));
    if (later) timer = setTimeout(fire, Number(later.dataset.after));
  }

  root.addEventListener("click", (event) => {
    const source = event.target.closest("button[data-do]");
    if (source) send(source, { shift: event.shiftKey, repeat: isRepeat(event, lastClick) });
    if (event.target.closest("[data-fill]")) fillScreen(frame);
    lastClick = event;
  });
  root.addEventListener("change", ({ target }) => (target.dataset.do ? send(target) : shareTabStops(root)));
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.target.dataset.do) send(event.target);
  });
  root.addEventListener("keydown", followArrow);
  // A key that is held down presses a button once.
  root.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
  });
  // JupyterLab cancels the event by which Enter would submit a form.
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("form input")) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  });
  root.addEventListener("focusin", () => shareTabStops(root));
  // Or a shift-click would select a range of the notebook's cells.
  root.addEventListener("mousedown", (event) => event.shiftKey && event.stopPropagation());
  // A download waits for the page that has what was just typed.
  let download;
  root.addEventListener("click", (event) => {
    const link = event.target.closest("a[download]");
    const field = link && [...root.querySelectorAll("input[data-do]:not([type])")].find(isUnheard);
    download = field && link;
    if (field) event.preventDefault();
    if (field && event.isTrusted) send(field);
  });
  // On a projector, the page is enlarged from the size that it has on a laptop.
  const resized = new ResizeObserver(() => {
    const scale = Math.min(frame.clientWidth / 1120, frame.clientHeight / 630);
    root.style.zoom = document.fullscreenElement === frame && scale > 1 ? scale : "";
    root.querySelectorAll("[data-end]").forEach(scrollToEnd);
  });
  resized.observe(frame);
  model.on("change:html", draw);
  draw();
  return () => {
    clearTimeout(timer);
    resized.disconnect();
    if (frame.popover || document.fullscreenElement === frame) fillScreen(frame);
    model.off("change:html", draw);
  };
}

export default { render };
