// ipywidgets gives a slider's handle no name, and speaks its position where it shows its value.
// This copies both from what is on screen, for the sliders in the same box.

function name(box) {
  for (const slider of box.querySelectorAll(".widget-slider")) {
    const handle = slider.querySelector("[role=slider]");
    handle?.setAttribute("aria-label", slider.querySelector(".widget-label").textContent);
    handle?.setAttribute("aria-valuetext", slider.querySelector(".widget-readout").textContent);
  }
}

function render({ el }) {
  const watcher = new MutationObserver(() => name(el.parentElement));
  const waiting = setInterval(() => {
    if (!el.parentElement) return;
    clearInterval(waiting);
    watcher.observe(el.parentElement, { subtree: true, childList: true, characterData: true });
    name(el.parentElement);
  }, 50);
  return () => {
    clearInterval(waiting);
    watcher.disconnect();
  };
}

export default { render };
