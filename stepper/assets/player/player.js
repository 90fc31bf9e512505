// Joins the clock, the frames and the view to whatever draws the pictures.

import { Clock } from "./clock.js";
import { fill, keepingFocus } from "./dom.js";
import { BATCHES_IN_FLIGHT, Frames } from "./frames.js";
import { listen } from "./input.js";
import { Outbox } from "./outbox.js";
import { Pointer } from "./pointer.js";
import { QuizView } from "./quiz-view.js";
import { Quiz } from "./quiz.js";
import { View } from "./view.js";

const PATIENCE_MS = 3000;
const LOST_MS = 15_000;
const SETTLE_MS = 150;

export class Player {
  // Within `scope`, the keys are the player's.
  constructor(parent, scope, send, { quiz, waitingNotice = "", isLive = false }) {
    Object.assign(this, { scope, waitingNotice, isLive });
    this.id = Math.random().toString(36).slice(2);
    this.send = (message, buffers) => send({ ...message, view: this.id, look: this.look }, buffers);
    this.outbox = new Outbox(this.send);
    this.view = new View(parent);
    this.frames = new Frames(
      (batch, names) => this.send({ type: "frames", run: this.run.id, batch, names }),
      () => this.update(),
    );
    this.quiz = new Quiz();
    this.quiz.turn(quiz);
    this.quizView = new QuizView(this.view, this.quiz, (option) => this.guess(option));
    this.clock = new Clock(this.frames, this.quiz);
    this.clock.still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.pointer = new Pointer(this);
    this.look = { width: 0, dark: false, focus: null };
    listen(this);
    this.observers = [new ResizeObserver(() => this.restyle()), new MutationObserver(() => this.restyle())];
    this.observers[0].observe(this.view.parts.plot);
    this.observers[1].observe(document.body, { attributes: true });
    this.watch = setInterval(() => this.checkUp(), 500);
  }

  close() {
    this.closed = true;
    clearInterval(this.watch);
    for (const observer of this.observers) observer.disconnect();
    this.frames.clear();
    this.view.close();
  }

  act(action) {
    if (!this.run) return;
    // An answer may have been lost with a connection, so be ready to ask again.
    if (this.frames.longestWait() > PATIENCE_MS) this.frames.inFlight.clear();
    if (this.outbox.longestWait() > LOST_MS) this.outbox.served();
    this.engaged = true;
    this.quietUntil = 0;
    this.view.remark = null;
    action();
    this.update();
  }

  // A change to the settings.
  post(message) {
    if (message.gesture) this.outbox.move(message);
    else this.outbox.post(message);
    this.act(() => {});
  }

  // A question that changes nothing.
  ask(message) {
    this.asked ??= performance.now();
    this.send(message);
  }

  remark(label, values) {
    this.view.remark = fill(this.run.labels[label], values);
    this.update();
  }

  goTo(step) {
    this.clock.pause();
    this.clock.seek(step);
    if (this.clock.step < Math.min(step, this.clock.last)) this.remark("no_peeking");
  }

  guess(value) {
    this.act(() => this.quiz.answer(this.view.frame, value));
  }

  turnQuiz(on) {
    this.quiz.turn(on);
    if (on && this.pointer.tool) this.outbox.post({ type: "draw", value: null });
    if (on) this.loadQuiz(0);
    this.report();
  }

  jump() {
    this.jumpIsDue = this.quiz.loading;
    this.clock.seek(this.quiz.nextOpen() ?? this.clock.step);
  }

  loadQuiz(start) {
    this.quiz.steps = null;
    this.quizStart = start;
    this.focusOn(null);
    this.clock.seek(start);
    this.ask({ type: "questions" });
  }

  // The student has taken up a drawing tool, or put it down.
  take(tool) {
    const isNew = tool && !this.pointer.tool;
    this.pointer.take(tool);
    if (isNew && this.quiz.on) this.act(() => this.turnQuiz(false));
  }

  focusOn(point, typed) {
    if (!typed) this.view.parts.point.value = point ?? "";
    this.pointer.drop();
    this.setLook({ focus: point });
  }

  restyle() {
    const width = this.view.parts.plot.getBoundingClientRect().width;
    if (!width) return; // scrolled out of a long notebook, or in a hidden tab
    this.pixelRatio = devicePixelRatio;
    this.setLook({ width: Math.round(width * devicePixelRatio), dark: isDark(this.view.root.parentElement) });
    if (!this.greeted) this.ask({ type: "hello" });
    this.greeted = true;
    this.update();
  }

  setLook(change) {
    const look = { ...this.look, ...change };
    if (sameLook(look, this.look)) return;
    this.look = look;
    this.frames.clear();
  }

  receive(message, decoders) {
    const mine = message.view === this.id;
    if (message.type === "run" && message.run.id !== this.run?.id) this.setRun(message);
    if (mine && message.fresh) setTimeout(() => this.view.reveal(), 2 * SETTLE_MS);
    if (mine && message.type === "failed") this.frames.fail(message.batch);
    if (mine) this.frames.inFlight.delete(message.batch);
    if (mine) this.view.showNotice("");
    if (mine) this.asked = null;
    if (message.frames && message.of_run === this.run?.id && sameLook(message.look, this.look)) {
      this.frames.add(message, decoders);
    }
    if (mine && message.type === "questions" && message.of_run === this.run?.id) {
      this.quiz.load(message.steps, this.quizStart);
      this.clock.setRun(this.run, this.clock.step);
      if (this.jumpIsDue) this.jump();
    }
    if (mine && message.type === "file") this.view.offer(message.name, message.blob);
    if (mine && message.type === "picked") this.focusOn(message.point);
    if (message.type === "seek" && (mine || !message.view)) this.act(() => this.goTo(message.step));
    this.update();
  }

  // `start` is a step, or null to stay in place: at the end, if that is where we were.
  setRun({ run, start, dragged, quiz }) {
    if (!this.run) Object.assign(this.quiz, quiz);
    const { clock } = this;
    const step = start ?? (clock.step === clock.last ? run.length - 1 : clock.step);
    if (run.data !== this.run?.data) this.focusOn(null);
    const isRerun = this.run && run.trace !== this.run.trace;
    this.run = run;
    this.pointer.drop();
    this.frames.clear();
    this.quiz.setRun(run.trace);
    clock.setRun(run, step);
    if (!run.has_quiz) this.quiz.turn(false);
    if (this.quiz.on) this.loadQuiz(isRerun && !dragged ? 0 : step);
    keepingFocus(this.scope, this.view.root, () => this.view.setRun(run, clock));
    this.quietUntil = performance.now() + SETTLE_MS; // another change may be on its way
    setTimeout(() => this.update(), SETTLE_MS + 5);
  }

  update() {
    if (!this.run || this.closed || !this.look.width) return;
    if (this.quiz.loading) return; // a step's own picture might give its answer away
    const { clock, frames, view } = this;
    const now = performance.now();
    const frame = clock.tick(now);
    if (frame && frame !== view.frame) {
      if (this.themeShown !== this.look.dark) {
        view.setTheme(this.run.themes[Number((this.themeShown = this.look.dark))], this.look.dark);
      }
      if (frame.step !== view.frame?.step) this.pointer.drop();
      view.showFrame(frame);
      this.report();
    }
    view.showClock(clock);
    keepingFocus(this.scope, view.root, () => this.quizView.show(this.isLive));
    const wanted = clock.wanted(now);
    const [current] = wanted;
    if (!frames.has(current)) frames.fetch([current], this.prefetching ? BATCHES_IN_FLIGHT + 1 : 1);
    else if (now >= this.quietUntil) frames.fetch(this.engaged ? wanted : wanted.slice(0, 2));
    this.prefetching = frames.has(current);
    frames.keepDecoded([current, ...clock.sought.map((step) => clock.rest(step)), ...wanted]);
    if (clock.playing || clock.glideStart !== null) {
      this.request ??= requestAnimationFrame(() => ((this.request = null), this.update()));
    }
  }

  // Once it has come to rest, tell the kernel where, so that a reloaded page can go on from there.
  report() {
    clearTimeout(this.reporting);
    const send = () => this.closed || this.send({ type: "at", step: this.clock.step, quiz: this.quiz.saved });
    this.reporting = setTimeout(send, SETTLE_MS);
  }

  checkUp() {
    if (this.pixelRatio !== devicePixelRatio) this.restyle();
    const waits = [this.frames.longestWait(), this.outbox.longestWait(), performance.now() - (this.asked ?? Infinity)];
    if (Math.max(...waits) > PATIENCE_MS) this.view.showNotice(this.run?.labels.waiting ?? this.waitingNotice);
  }
}

function sameLook(a, b) {
  return a.width === b.width && a.dark === b.dark && a.focus === b.focus;
}

function isDark(element) {
  const { jpThemeLight } = document.body.dataset;
  if (jpThemeLight) return jpThemeLight === "false";
  const [red, green, blue] = getComputedStyle(element).color.match(/[\d.]+/g).map(Number);
  return red + green + blue > 3 * 128;
}
