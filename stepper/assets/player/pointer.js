// Clicks and drags on the pictures, passed on in the picture's own coordinates.

import { newGesture } from "./outbox.js";

// In the picture's points:
const GRAB_DISTANCE = 14;
const LIFT_DISTANCE = 7; // a click any farther from a handle asks about the point there
const DRAG_DISTANCE = 3;

export class Pointer {
  constructor(player) {
    const { view } = player;
    Object.assign(this, { player, view });
    for (const name of ["plot", "charts"]) {
      const canvas = view.parts[name];
      const on = (type, handle) =>
        canvas.addEventListener(type, (event) => view.frame && handle(event, this.place(event, name)));
      on("pointerdown", (event, place) => {
        if (event.button) return;
        player.act(() => player.clock.pause());
        this.pressed = { place, handle: this.handleAt(place, GRAB_DISTANCE), step: view.frame.step, gesture: newGesture() };
        this.pressed.onPlot = name === "plot";
        if (this.tool && this.pressed.onPlot) this.stroke(this.pressed, place);
        canvas.setPointerCapture(event.pointerId);
      });
      on("pointermove", (event, place) => {
        if (this.pressed?.drawing) return this.stroke(this.pressed, place);
        const handle = this.pressed ? this.pressed.handle : this.handleAt(place, GRAB_DISTANCE);
        canvas.style.cursor = this.lifted ? "crosshair" : handle < 0 ? "" : this.pressed ? "grabbing" : "grab";
        if (!this.pressed) return;
        this.pressed.moved ||= distance(place, this.pressed.place) > DRAG_DISTANCE;
        if (this.pressed.moved && handle >= 0) this.drag(this.pressed, place);
      });
      on("pointerup", (event, place) => this.release(place));
      on("pointercancel", () => this.release(null));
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

  handleAt(place, reach) {
    const distances = this.view.frame.handles.map((handle) => distance(handle, place));
    const nearest = Math.min(...distances);
    return nearest <= reach ? distances.lastIndexOf(nearest) : -1;
  }

  // A click lifts a handle and the next click puts it down: a drag without holding.
  release(place) {
    const { pressed, lifted, player } = this;
    this.pressed = null;
    if (!pressed) return;
    const { question } = this.view.frame;
    this.drop();
    if (pressed.drawing) return;
    if (pressed.moved && pressed.handle >= 0) return player.post({ type: "drop" });
    if (!place) return;
    const handle = this.handleAt(place, LIFT_DISTANCE);
    if (question?.place && pressed.onPlot) player.guess(place);
    else if (question) pressed.moved && player.remark("no_dragging");
    else if (lifted && handle !== lifted.handle) {
      this.drag(lifted, place);
      player.post({ type: "drop" });
    } else if (!lifted && handle >= 0) {
      this.lifted = { ...pressed, handle };
      player.remark("lifted");
    } else if (!lifted && !pressed.moved) player.ask({ type: "pick", step: pressed.step, place });
  }

  drop() {
    if (this.lifted) this.view.remark = null;
    this.lifted = null;
  }

  // Of a drag's moves that have to wait, only the newest is kept.
  drag({ handle, step, gesture }, place) {
    this.player.outbox.move({ type: "drag", handle, step, gesture, place });
  }

  // Of a stroke's, none is lost.
  stroke(grip, place) {
    grip.drawing = true;
    const message = { type: "stroke", gesture: grip.gesture, places: [place] };
    this.player.outbox.move(message, (waiting) => waiting.places.push(place));
  }
}

function distance([x, y], [u, v]) {
  return Math.hypot(x - u, y - v);
}
