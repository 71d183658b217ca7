"""From a click to the repaint that answers it, against one bare ipywidgets button."""

from statistics import median

from tests.browser.lab import running_lab

ROUNDS = 40
BARE = """import ipywidgets
button, label = ipywidgets.Button(description="bare"), ipywidgets.Label("0")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
ipywidgets.VBox([button, label]).add_class("bare")"""
TABLE = """import cardkit
table = cardkit.play("eleusis", rule="alternate-colors", seed=1,
                     seats=["person", "random", "random"], max_turns=200)
table.act("pace", "")
table"""
COACH = """import cardkit
cardkit.discover("parity-and-color", coach=True)"""

# Name: the cell, what to click, the target ratio, and what to click untimed until it is gone.
CASES = {
    "table": (TABLE, ".ck-near [data-do=card]", 3, "[data-do=bot]"),
    "lab with the coach": (COACH, ".ck-pack button", 6, None),
}

TIME_A_CLICK = """(box, selector) => new Promise((done) => {
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    // A timeout set in an animation frame fires once that frame has been painted.
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
  });
  watcher.observe(box, { subtree: true, childList: true, characterData: true, attributes: true });
  const targets = box.querySelectorAll(selector);
  const start = performance.now();
  targets[(box.clicks = (box.clicks ?? 0) + 7) % targets.length].click();
})"""


def main():
    with running_lab() as lab:
        for name, (cell, target, limit, between) in CASES.items():
            page = lab.run(BARE, cell)
            page.set_viewport_size({"width": 1280, "height": 1600})
            bare, widget = page.locator(".bare"), page.locator(".ck")
            widget.locator(target).first.wait_for()
            theirs, ours = [], []
            for _ in range(ROUNDS):
                page.wait_for_timeout(100)
                theirs.append(bare.evaluate(TIME_A_CLICK, "button"))
                page.wait_for_timeout(100)
                ours.append(widget.evaluate(TIME_A_CLICK, target))
                while between and widget.locator(between).count():
                    widget.evaluate(TIME_A_CLICK, between)
            ratio = median(ours) / median(theirs)
            print(
                f"{name}: {median(ours):.0f} ms against {median(theirs):.0f} ms, ratio {ratio:.2f} "
                f"(target at most {limit}: {'met' if ratio <= limit else 'MISSED'})"
            )


if __name__ == "__main__":
    main()
