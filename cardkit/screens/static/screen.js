// Shows the HTML that Python draws and sends back what the user does. It knows no game.
// viewer.py lists the data- attributes that it acts on. Of its `model` it needs only get("html"),
// send, on and off, so a WebSocket can stand in for anywidget.

const FOCUSABLE = "button, input, select, textarea, summary, [tabindex]";

// Change the page only where it differs, so that focus, scrolling and typing survive a redraw.
function patch(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, i) => {
    const there = old.childNodes[i];
    if (!there) old.append(node);
    else if (there.nodeName !== node.nodeName || there.name !== node.name) there.replaceWith(node);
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

function shareTabStops(root) {
  for (const group of root.querySelectorAll("[data-arrows]")) {
    const buttons = [...group.querySelectorAll("button")];
    const stop = buttons.includes(document.activeElement) ? document.activeElement : buttons[0];
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  }
}

function followArrow(event) {
  const buttons = [...(event.target.closest("[data-arrows]")?.querySelectorAll("button") ?? [])];
  const at = buttons.indexOf(event.target);
  const row = Number(event.target.closest("[data-arrows]")?.dataset.arrows) || 1;
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row, Home: -at, End: -at - 1 };
  if (at < 0 || !(event.key in steps)) return;
  event.preventDefault();
  buttons.at((at + steps[event.key]) % buttons.length).focus();
}

function scrollToEnd(box) {
  const end = box.dataset.end && box.querySelector(box.dataset.end);
  if (!end) box.scrollTop = box.scrollHeight;
  else box.scrollTop += end.getBoundingClientRect().bottom - box.getBoundingClientRect().bottom;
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
  el.append(root, voice);
  let timer, timed;

  function send(source, more = {}) {
    const stamp = Number(root.firstChild.dataset.stamp);
    const arg = source.matches("select, input") ? source.value : "";
    const form = fields(source.closest("form"));
    model.send({ do: source.dataset.do, with: source.dataset.with ?? arg, stamp, form, ...more });
  }

  function draw() {
    const fresh = document.createElement("template");
    fresh.innerHTML = model.get("html");
    // JupyterLab takes keys such as "b" from any focused element that does not say this itself.
    for (const each of [root, ...fresh.content.querySelectorAll(FOCUSABLE)]) {
      each.dataset.lmSuppressShortcuts = "true";
    }
    const hadFocus = root.contains(document.activeElement);
    const purpose = (element) => element?.dataset.do ?? element?.name;
    const wasUrgent = purpose(root.querySelector("[data-focus=now]"));
    const did = document.activeElement?.dataset?.do;
    patch(root, fresh.content);
    const urgent = root.querySelector("[data-focus=now]");
    const now = document.activeElement;
    // A patched button may have become another one: the focus must not be left on that.
    const lost = now === root || !root.contains(now) || now.disabled || now.dataset.do !== did;
    if (hadFocus && (lost || (urgent && purpose(urgent) !== wasUrgent))) {
      (urgent ?? root.querySelector("[data-focus]") ?? root).focus({ preventScroll: true });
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
    if (source) send(source, { shift: event.shiftKey, repeat: event.detail > 1 });
  });
  root.addEventListener("change", (event) => event.target.dataset.do && send(event.target));
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.target.dataset.do) send(event.target);
  });
  root.addEventListener("keydown", followArrow);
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
  model.on("change:html", draw);
  draw();
  return () => {
    clearTimeout(timer);
    model.off("change:html", draw);
  };
}

export default { render };
