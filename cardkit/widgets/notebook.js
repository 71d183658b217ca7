// What a screen needs only in a notebook: a slow reload, a cell that was run again, a dead kernel,
// and Ctrl+S. Whatever it uses of JupyterLab's is optional, since other notebooks lack it.

const STOPPED = "Python has stopped or restarted, so this is only a picture. " +
  "Run this cell to go on. If it fails, run the cells above it first.";
const SILENT = "Python has not answered. Wait if a cell is still running; if not, run this cell again.";
const PATIENCE = 2500; // milliseconds

const seen = new WeakSet(); // widget managers that are watched, and outputs that had a second try

// On a slow reload, JupyterLab may say "model not found" a moment after the model has come.
// Such an output is drawn again.
export function watchOver(manager) {
  if (!manager.context || seen.has(manager)) return;
  seen.add(manager);
  const timer = setInterval(async () => {
    if (manager.isDisposed) return clearInterval(timer);
    if (!document.querySelector(".jp-OutputArea-output.jupyter-widgets:not(:has(*))")) return;
    for (const { outputs } of manager.context.model.cells ?? []) {
      for (let i = 0; i < outputs?.length; i++) {
        const output = outputs.get(i);
        const id = output.data["application/vnd.jupyter.widget-view+json"]?.model_id;
        if (!manager.has_model(id) || seen.has(output)) continue;
        if (Object.keys((await manager.get_model(id)).views).length) continue;
        seen.add(output);
        output.setData({});
      }
    }
  }, 1000);
}

// A saved notebook may hold the output of an earlier run. That shows what took its place.
async function current(model) {
  for (let id = model.get("own_id"); id; id = model.get("successor")) {
    const next = await model.widget_manager.get_model(id).catch(() => null);
    if (!next) break;
    model = next;
  }
  return model;
}

// If a model took over two seconds to start, anywidget drops all its messages from then on.
// Then they are passed straight to ipywidgets, and the page is asked for again.
async function cureDeafness(model) {
  try {
    await model._handle_comm_msg?.({ content: { data: {} } });
  } catch {
    const plain = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model.comm?.on_msg(plain._handle_comm_msg.bind(model));
    model.send({ do: "resend" });
  }
}

function say(banner, words) {
  banner.replaceChildren();
  if (words) banner.append(Object.assign(document.createElement("p"), { className: "ck-box", textContent: words }));
}

// The model as the screen sees it. It says so when an action gets no answer.
function watched(model, banner) {
  let timer;
  function answered() {
    timer = clearTimeout(timer);
    if (banner.textContent === SILENT) say(banner, "");
  }
  function ask() { // since an action may rightly change nothing
    timer = setTimeout(() => say(banner, SILENT), PATIENCE);
    model.send({ ping: true });
  }
  const events = ["change:html", "msg:custom"];
  for (const name of events) model.on(name, answered);
  return {
    get: (name) => model.get(name),
    on: (name, listener) => model.on(name, listener),
    off: (name, listener) => model.off(name, listener),
    send(message) {
      timer ??= setTimeout(ask, PATIENCE);
      model.send(message);
    },
    close() {
      answered();
      for (const name of events) model.off(name, answered);
    },
  };
}

// JupyterLab's widget manager has the kernel. In other notebooks, silence is the only sign.
function whenStopped(kernel, stop) {
  const check = () => (kernel.isDisposed || /restarting|dead/.test(kernel.status)) && stop();
  const signals = [kernel?.statusChanged, kernel?.disposed];
  for (const signal of signals) signal?.connect?.(check);
  return () => signals.forEach((signal) => signal?.disconnect?.(check));
}

// A screen keeps its keys from JupyterLab, so this one is pressed again just outside it.
function passOnSave(event, outside) {
  if (event.target === outside || !(event.ctrlKey || event.metaKey) || event.keyCode !== 83) return;
  if (!outside.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
}

export async function render(screen, first, el) {
  const model = await current(first);
  await cureDeafness(model);
  const banner = Object.assign(document.createElement("div"), { className: "ck-banner", role: "status" });
  const holder = document.createElement("div");
  el.append(banner, holder);
  holder.addEventListener("keydown", (event) => passOnSave(event, holder));
  const link = watched(model, banner);
  const cleanUps = [screen.render({ model: link, el: holder }), link.close];
  const leave = () => cleanUps.splice(0).forEach((cleanUp) => cleanUp());
  cleanUps.push(whenStopped(model.widget_manager.kernel, () => {
    leave();
    say(banner, STOPPED);
    holder.className = "ck-stopped";
    for (const each of holder.querySelectorAll("button:not([data-fill]), input, select")) each.disabled = true;
    if (holder.contains(document.fullscreenElement)) document.exitFullscreen();
    for (const each of holder.querySelectorAll(".ck-prompt, .ck-headline, .ck-offer, [aria-live]")) each.remove();
  }));
  return leave;
}
