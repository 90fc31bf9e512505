// The anywidget entry point: the pictures and the controls' values come from the kernel.

import { element } from "./dom.js";
import { Form } from "./form.js";
import { Player } from "./player.js";

const KEEP_AFTER_MS = 500; // so that the still does not hold up the pictures that a change asks for

function render({ model, el }) {
  const box = element("div", { className: "stepper-box", tabIndex: -1 });
  el.append(box);
  const send = (message, buffers) => {
    try {
      model.send(message, undefined, buffers);
    } catch {
      player.view.showNotice(player.waitingNotice); // the kernel has just gone
    }
  };
  const options = { quiz: model.get("quiz"), waitingNotice: model.get("waiting_notice"), isLive: true };
  const player = new Player(box, box, send, options);
  const form = new Form(box, player);
  box.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) box.closest(".jp-Cell")?.setAttribute("data-stepper-wants-keys", "");
  });
  let revision = 0;
  let keeping;

  const handlers = {
    font: (message, [bytes]) => document.fonts.add(new FontFace("Stepper Pretendard", bytes)),
    form(message, buffers, isMine) {
      if (isMine && message.served) player.outbox.served(message.form);
      form.show(message.form);
      player.take(message.form.tool);
      if (revision === (revision = message.form.revision)) return;
      clearTimeout(keeping);
      keeping = setTimeout(() => player.send({ type: "keep" }), KEEP_AFTER_MS);
    },
    // For stills.js, which puts them into the notebook.
    keep(message, [still], isMine) {
      if (isMine) box.dispatchEvent(new CustomEvent("stepper-keep", { bubbles: true, detail: { ...message, still } }));
    },
    // A cell that was run from its player, or woken, hands the keys to its new one.
    run() {
      const cell = box.closest(".jp-Cell[data-stepper-wants-keys]");
      if (cell && [cell, document.body].includes(document.activeElement)) player.view.root.focus({ preventScroll: true });
      cell?.removeAttribute("data-stepper-wants-keys");
    },
    progress({ share }, buffers, isMine) {
      if (isMine) [form.progress.value, player.outbox.since] = [share, performance.now()];
    },
    failed: ({ text }) => form.showProblem(text),
  };
  const receive = (message, buffers) => {
    if (message.type === "file") message.blob = new Blob(buffers);
    player.receive(message, buffers.map((jpeg) => () => createImageBitmap(new Blob([jpeg]))));
    handlers[message.type]?.(message, buffers, message.view === player.id);
    // The font is large, so one player asks for it, once, and after its first picture.
    if (message.type === "run" && !window.stepperFontAsked) send({ type: "font" });
    window.stepperFontAsked ||= message.type === "run";
  };
  model.on("msg:custom", receive);
  return () => {
    clearTimeout(keeping);
    model.off("msg:custom", receive);
    player.close();
    box.replaceChildren();
  };
}

export default { render };
