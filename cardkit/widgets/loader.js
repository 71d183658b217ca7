// Every widget's state holds this file, so it only unpacks the assets, once for each page.

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { styles, screen, notebook } = await new Response(stream).json();
  document.head.append(Object.assign(document.createElement("style"), { textContent: styles }));
  const load = (text) => import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
  return Promise.all([load(screen), load(notebook)]);
}

async function modules(model) {
  const assets = await model.widget_manager.get_model(model.get("assets").replace("IPY_MODEL_", ""));
  const packed = assets.get("packed");
  return ((globalThis.cardkitAssets ??= {})[packed] ??= unpack(packed));
}

export default {
  initialize({ model }) { // it must not wait: anywidget allows it two seconds
    modules(model).then(([, notebook]) => notebook.watchOver(model.widget_manager));
  },
  async render({ model, el }) {
    const [screen, notebook] = await modules(model);
    return notebook.render(screen.default, model, el);
  },
};
