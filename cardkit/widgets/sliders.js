// ipywidgets gives a slider's handle no name, and speaks its position where it shows its value.
// This copies both from what is on screen, for the sliders in the same box.

function name(box) {
  for (const slider of box.querySelectorAll(".widget-slider")) {
    const handle = slider.querySelector("[role=slider]");
    handle?.setAttribute("aria-label", slider.querySelector(".widget-label")?.textContent);
    handle?.setAttribute("aria-valuetext", slider.querySelector(".widget-readout")?.textContent);
  }
}

function render({ el }) {
  let box; // kept, since `el` loses its parent when the notebook closes
  const watcher = new MutationObserver(() => name(box));
  const waiting = setInterval(() => {
    box = el.parentElement;
    if (!box) return;
    clearInterval(waiting);
    watcher.observe(box, { subtree: true, childList: true, characterData: true });
    name(box);
  }, 50);
  return () => {
    clearInterval(waiting);
    watcher.disconnect();
  };
}

export default { render };
