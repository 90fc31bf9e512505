// The anywidget entry point: the pictures come from the kernel.

const PING_AFTER_MS = 400; // so that it does not hold up the picture that the control asked for

function render({ model, el }) {
  const player = new Player(el, (message) => model.send(message), model.get("waiting_notice"), model.get("quiz"));
  const receive = (message, buffers) => {
    if (message.type === "font") return addFont(buffers[0]);
    if (message.type === "file") message.blob = new Blob(buffers);
    player.receive(message, buffers.map((jpeg) => () => createImageBitmap(new Blob([jpeg]))));
    // The font is large, so one player asks for it, once, and after its first picture.
    if (!window.stepperFontAsked) model.send({ type: "font" });
    window.stepperFontAsked = true;
  };
  const takeTool = () => player.take(model.get("tool"));
  takeTool();
  const listening = new AbortController();
  for (const type of ["change", "pointerup", "keyup"]) {
    const isControl = ({ target }) => target.closest?.(".stepper-controls")?.closest(".stepper-box")?.contains(el);
    const ping = (event) => isControl(event) && setTimeout(() => player.ping(), PING_AFTER_MS);
    document.addEventListener(type, ping, { capture: true, signal: listening.signal });
  }
  model.on("change:tool", takeTool);
  model.on("msg:custom", receive);
  return () => {
    listening.abort();
    model.off("change:tool", takeTool);
    model.off("msg:custom", receive);
    player.close();
  };
}

function addFont(bytes) {
  document.fonts.add(new FontFace("Stepper Pretendard", bytes));
}

export default { render };
