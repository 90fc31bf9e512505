// The student's changes, sent one at a time, so that a slow kernel never falls behind the hand.

export class Outbox {
  constructor(send) {
    this.send = send;
    this.waiting = [];
    this.out = null;
  }

  // Resolves to the form that answers it.
  post(message, buffers) {
    return new Promise((resolve) => {
      this.waiting.push({ message, buffers, resolve });
      if (!this.out) this.served();
    });
  }

  // One move of a gesture. If its last move is still waiting, `merge` makes one of the two.
  move(message, merge = Object.assign) {
    const last = this.waiting.at(-1)?.message;
    if (last?.type === message.type && last.gesture === message.gesture) merge(last, message);
    else this.post(message);
  }

  served(form) {
    this.out?.resolve(form);
    this.out = this.waiting.shift() ?? null;
    this.since = performance.now();
    if (this.out) this.send(this.out.message, this.out.buffers);
  }

  holds(name) {
    return [this.out, ...this.waiting].some((item) => item?.message.name === name);
  }

  longestWait() {
    return this.out ? performance.now() - this.since : 0;
  }
}

export function newGesture() {
  return Math.random().toString(36).slice(2);
}
