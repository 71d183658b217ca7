// Every widget's state holds this file, so it only unpacks the assets, once for each page.

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { styles, screen, notebook } = await new Response(stream).json();
  document.head.append(Object.assign(document.createElement("style"), { textContent: styles }));
  const load = (text) => import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
  return Promise.all([load(screen), load(notebook)]);
}

async function render({ model, el }) {
  const assets = await model.widget_manager.get_model(model.get("assets").replace("IPY_MODEL_", ""));
  const packed = assets.get("packed");
  const [screen, notebook] = await ((globalThis.cardkitAssets ??= {})[packed] ??= unpack(packed));
  return notebook.render(screen.default, model, el);
}

export default { render };
