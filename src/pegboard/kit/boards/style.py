"""How a board looks, and how it takes keys and clicks.

It brings its own surface, so it is the same in light and dark themes.
"""

STYLE = """
.pegboard { --jp-widgets-label-color: #f1f5f9; --jp-widgets-color: #f1f5f9; color: #f1f5f9;
  background: linear-gradient(160deg, #24344d, #131c2e); border: 1px solid #51627e;
  border-radius: 16px; padding: 14px 18px; max-width: 620px; box-sizing: border-box;
  font-family: system-ui, sans-serif; }
.pegboard .widget-html, .pegboard .widget-html-content { color: #f1f5f9; line-height: 1.4;
  margin: 0; min-width: 0; }
.pegboard .widget-label { color: #cbd5e1; width: auto !important; min-width: 0; margin-right: 6px; }
.pegboard .widget-dropdown, .pegboard .widget-text { width: auto; height: 34px;
  margin: 4px 10px 4px 0; align-items: center; }
.pegboard .widget-dropdown > select, .pegboard .widget-text input[type=text] { height: 32px;
  flex: 0 0 auto; width: auto; color: #0f172a; background-color: #f8fafc; border-radius: 8px;
  border: 0; font-size: 13px; }
.pegboard .widget-text input[type=text]::placeholder { color: #64748b; opacity: 1; }
.pegboard .widget-button { width: auto; height: 34px; margin: 4px 8px 4px 0; padding: 0 12px;
  border-radius: 8px; background: #3c4f6e; color: #fff; font-size: 13px; box-shadow: none; }
.pegboard .widget-button.pb-main { background: #fbbf24; color: #1e293b; font-weight: 700;
  padding: 0 22px; }
.pegboard .widget-button.pb-small { height: 28px; padding: 0 8px; margin-right: 5px;
  font-size: 12px; }
.pegboard .widget-button:disabled { opacity: .45; }
.pegboard .widget-button:focus-visible, .pegboard select:focus, .pegboard input:focus {
  outline: 3px solid #7dd3fc !important; outline-offset: 1px; }
.pb-title { font-size: 19px; font-weight: 700; letter-spacing: .02em; margin-bottom: 6px; }
.pb-news { margin: 8px 0 4px; font-size: 15px; font-weight: 600; }
.pb-caption { margin-top: 8px; color: #cbd5e1; font-size: 12px; }
.pb-screen { display: flex; flex-direction: column-reverse; max-height: 150px; overflow: auto;
  padding: 8px 10px; border-radius: 10px; background: #0b1220; }
.pegboard pre { margin: 0; color: inherit; background: none; white-space: pre-wrap;
  overflow-wrap: anywhere; overflow: visible; flex: none; font-size: 12px; line-height: 1.35; }
.pb-screen b { color: #fbbf24; }
"""

SCRIPT = """<script>
if (!window.pegboardHandlesKeys) {
  window.pegboardHandlesKeys = true;
  let focused = null;

  window.addEventListener("keydown", (event) => {
    const target = event.target, board = target.closest?.(".pegboard");
    if (!board) return;
    // JupyterLab takes keys pressed on a board as its own: `r` would make the cell raw. It leaves
    // alone an element that has this attribute. Only the key for saving is still meant for it.
    const saves = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() == "s";
    target.toggleAttribute("data-lm-suppress-shortcuts", !saves);
    // Enter in a text field sends its text, and then presses the main button.
    if (event.key == "Enter" && !event.isComposing && target.matches("input[type=text]")) {
      event.preventDefault();
      target.dispatchEvent(new Event("change", {bubbles: true}));
      board.querySelector(".pb-main")?.click();
    }
  }, true);

  // The second click of a double click must not play a second turn.
  document.addEventListener("click", (event) => {
    if (event.detail == 2 && event.target.closest?.(".pb-once")) event.stopPropagation();
  }, true);

  // A button that is switched off loses the focus. Its row takes it, so that Tab goes on from
  // there, and one more Enter does not start a new game.
  const keeper = new MutationObserver(() => {
    const active = document.activeElement;
    if (focused.disabled && (active == focused || active == document.body)) {
      focused.parentElement.tabIndex = -1;
      focused.parentElement.focus({preventScroll: true});
    }
  });
  document.addEventListener("focusin", (event) => {
    keeper.disconnect();
    focused = event.target;
    if (focused.closest?.(".pegboard")) keeper.observe(focused, {attributeFilter: ["disabled"]});
  }, true);
}
</script>"""
