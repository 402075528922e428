// Mends simcord's page. bot/demo.py serves this at the end of app.js, whose names it can use.
(() => {
  const app = document.getElementById("preview-app");
  const form = document.getElementById("channel-composer");
  const box = document.getElementById("channel-composer-input");
  const timeline = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");

  // Go to each new message once it is drawn. The page alone loses its place at the bottom.
  let newest = 0n;
  new MutationObserver(() => {
    const id = BigInt(messages.lastElementChild?.dataset.messageId ?? 0);
    if (app.getAttribute("aria-busy") === "true" || id <= newest) return;
    newest = id;
    timeline.scrollTop = timeline.scrollHeight;
    timeline.dispatchEvent(new Event("scroll")); // now, before a redraw puts it back
  }).observe(app, { attributeFilter: ["aria-busy"] });

  // A menu keeps its last choice, and then ignores that choice when it is made again.
  let answered = null;
  new MutationObserver(() => {
    if (state.lastActionKind !== "select" || state.lastAction?.requestId === answered) return;
    answered = state.lastAction?.requestId;
    selections.reset();
    selections.observe(state.snapshot, null);
    localRender();
  }).observe(app, { attributeFilter: ["aria-busy"] });

  // An open list keeps the highlight that "/" gave it, so "/check" would pick "/ask check".
  // Closed before each letter, it opens again on the best match.
  form.addEventListener("input", (event) => {
    if (event.target !== box || !box.value.startsWith("/")) return;
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  }, true);

  // Take "/command option:value" written out whole, as Discord does. The page would send it as chat.
  function takeWrittenCommand(event) {
    const text = box.value;
    const [, command, written] = /^(\/[a-z ]+?) +([a-z_]+:.*)$/s.exec(text.trim()) ?? [];
    if (!command || !box.isConnected) return;
    type(box, command);
    if (!pick(".command-entry strong", command)) return type(box, text);
    event.preventDefault();
    event.stopImmediatePropagation();
    const names = window.simcordPreview.commandPicker.draft.options.map((option) => option.name);
    const [unknown, ...pieces] = written.split(new RegExp(`(?:^| +)(${names.join("|")}):`));
    while (pieces.length) fill(pieces.shift(), pieces.shift().trim());
    if (!unknown) setTimeout(() => form.requestSubmit());
  }
  form.addEventListener("keydown", (event) => event.key === "Enter" && takeWrittenCommand(event), true);
  document.addEventListener("submit", (event) => event.target === form && takeWrittenCommand(event), true);

  function fill(name, value) {
    const field = () => form.querySelector(`.command-option-input[data-option="${name}"]`);
    if (!field()) {
      form.querySelector(".command-chip").click();
      pick(".command-suggestion-label", name);
    }
    if (field()) type(field(), value); // a file has no field to type in
  }

  function type(field, text) {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function pick(selector, text) {
    const found = [...form.querySelectorAll(selector)].find((each) => each.textContent === text);
    found?.click();
    return Boolean(found);
  }
})();
