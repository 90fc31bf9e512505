// Clicks and drags on the pictures, passed on in the picture's own coordinates.

const GRAB_DISTANCE = 14;
const DRAG_DISTANCE = 3;

class Pointer {
  constructor(view, send, onTouch, onGuess) {
    this.view = view;
    this.send = send;
    this.onGuess = onGuess;
    this.waiting = [];
    for (const name of ["plot", "charts"]) {
      const canvas = view.parts[name];
      const on = (type, handle) =>
        canvas.addEventListener(type, (event) => view.frame && handle(event, this.place(event, name)));
      on("pointerdown", (event, place) => {
        if (event.button) return;
        onTouch();
        this.pressed = { place, handle: this.handleAt(place), step: view.frame.step, first: true };
        this.pressed.onPlot = name === "plot";
        if (this.tool && this.pressed.onPlot) this.stroke(this.pressed, place);
        canvas.setPointerCapture(event.pointerId);
      });
      on("pointermove", (event, place) => {
        if (this.pressed?.drawing) return this.stroke(this.pressed, place);
        const handle = this.pressed ? this.pressed.handle : this.handleAt(place);
        canvas.style.cursor = this.lifted ? "crosshair" : handle < 0 ? "" : this.pressed ? "grabbing" : "grab";
        if (!this.pressed || handle < 0) return;
        this.pressed.moved ||= distance(place, this.pressed.place) > DRAG_DISTANCE;
        if (this.pressed.moved) this.drag(this.pressed, place);
      });
      on("pointerup", (event, place) => this.release(place));
      on("pointercancel", () => (this.pressed = null));
      // A finger draws, or drags a handle; anywhere else it scrolls the page.
      const holds = () => this.pressed?.drawing || this.pressed?.handle >= 0;
      canvas.addEventListener("touchstart", (event) => holds() && event.preventDefault(), { passive: false });
    }
  }

  take(tool) {
    this.tool = tool;
    this.view.root.dataset.tool = tool ?? "";
  }

  place(event, name) {
    const [left, top, width] = this.view.run.regions[name];
    const box = this.view.parts[name].getBoundingClientRect();
    const scale = width / box.width;
    return [left + (event.clientX - box.left) * scale, top + (event.clientY - box.top) * scale];
  }

  handleAt(place) {
    const distances = this.view.frame.handles.map((handle) => distance(handle, place));
    const nearest = Math.min(...distances);
    return nearest <= GRAB_DISTANCE ? distances.lastIndexOf(nearest) : -1;
  }

  // A click lifts a handle and the next click puts it down: a drag without holding.
  release(place) {
    const { pressed, lifted } = this;
    this.pressed = null;
    if (!pressed) return;
    this.drop();
    if (pressed.moved || pressed.drawing) return;
    if (this.view.frame.question) {
      if (this.view.frame.question.place && pressed.onPlot) this.onGuess(place);
    } else if (lifted) {
      if (pressed.handle !== lifted.handle) this.drag(lifted, place);
    } else if (pressed.handle >= 0) {
      this.lifted = pressed;
      this.view.showWhy(this.view.run.labels.lifted);
    } else {
      this.send({ type: "pick", step: pressed.step, place });
    }
  }

  drop() {
    if (this.lifted) this.view.showWhy();
    this.lifted = null;
  }

  // Of a drag's moves that have to wait, only the newest is kept.
  drag(grip, place) {
    Object.assign(this.messageFor(grip, { type: "drag", handle: grip.handle, step: grip.step }), { place });
    if (!this.busy) this.served();
  }

  // Of a stroke's, none is lost.
  stroke(grip, place) {
    grip.drawing = true;
    this.messageFor(grip, { type: "stroke", places: [] }).places.push(place);
    if (!this.busy) this.served();
  }

  messageFor(grip, fresh) {
    if (!this.waiting.includes(grip.message)) this.waiting.push((grip.message = { ...fresh, first: grip.first }));
    grip.first = false;
    return grip.message;
  }

  // One message is out at a time.
  served() {
    this.busy = this.waiting.length > 0;
    if (this.busy) this.send(this.waiting.shift());
  }
}

function distance([x, y], [u, v]) {
  return Math.hypot(x - u, y - v);
}
