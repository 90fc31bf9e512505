// A bounded cache of the frames that Python has drawn. A frame is named by [step, t].

const KEPT_FRAMES = 400;
const DECODED_FRAMES = 10;
const BATCH = 8;
export const BATCHES_IN_FLIGHT = 3;

export class Frames {
  constructor(request, onReady) {
    this.request = request;
    this.onReady = onReady;
    this.cache = new Map();
    this.decoded = new Set();
    this.inFlight = new Map();
    this.failed = new Set(); // not to be asked for again
    this.batches = 0;
  }

  clear() {
    this.keepDecoded([]);
    this.cache.clear();
    this.failed.clear();
    // Those batches still occupy the kernel, but will bring nothing of use.
    for (const batch of this.inFlight.values()) batch.names = [];
  }

  fail(batch) {
    for (const name of this.inFlight.get(batch)?.names ?? []) this.failed.add(String(name));
  }

  has(name) {
    return this.cache.has(String(name));
  }

  ready(name) {
    const frame = this.cache.get(String(name));
    return frame?.bitmap ? frame : null;
  }

  add({ frames, replace }, decoders) {
    frames.forEach((frame, i) => {
      const key = String([frame.step, frame.t]);
      if (replace || !this.cache.has(key)) this.cache.set(key, { ...frame, decode: decoders[i] });
    });
    for (const [key, frame] of this.cache) {
      if (this.cache.size <= KEPT_FRAMES) break;
      if (!this.decoded.has(frame)) this.cache.delete(key);
    }
  }

  // Ask for those that are missing, most urgent first. A full pipe waits, so no backlog forms.
  fetch(names, most = BATCHES_IN_FLIGHT) {
    const coming = new Set([...this.inFlight.values()].flatMap((batch) => batch.names.map(String)));
    const missing = names.filter((name) => !this.has(name) && !coming.has(String(name)) && !this.failed.has(String(name)));
    while (missing.length && this.inFlight.size < most) {
      const batch = { names: missing.splice(0, BATCH), sent: performance.now() };
      this.inFlight.set(++this.batches, batch);
      this.request(this.batches, batch.names);
    }
  }

  // Decoded pictures are large, so only the next few are held that way.
  keepDecoded(names) {
    const cached = names.map((name) => this.cache.get(String(name))).filter(Boolean);
    const wanted = new Set([...new Set(cached)].slice(0, DECODED_FRAMES));
    for (const frame of this.decoded) {
      if (wanted.has(frame)) continue;
      frame.bitmap?.close();
      frame.bitmap = null;
    }
    const fresh = [...wanted].filter((frame) => !this.decoded.has(frame));
    this.decoded = wanted;
    for (const frame of fresh) {
      frame.decode().then((bitmap) => {
        if (!this.decoded.has(frame) || frame.bitmap) return bitmap.close();
        frame.bitmap = bitmap;
        this.onReady();
      });
    }
  }

  longestWait() {
    const [oldest] = this.inFlight.values();
    return oldest ? performance.now() - oldest.sent : 0;
  }
}
