// Joins the clock, the frames and the view to whatever draws the pictures.

const PATIENCE_MS = 3000;
const SETTLE_MS = 150;

class Player {
  constructor(parent, send, waitingNotice, withQuiz) {
    this.id = Math.random().toString(36).slice(2);
    this.send = (message) => send({ ...message, view: this.id, look: this.look });
    this.waitingNotice = waitingNotice;
    this.view = new View(parent);
    this.frames = new Frames(
      (batch, names) => this.send({ type: "frames", run: this.run.id, batch, names }),
      () => this.update(),
    );
    const guess = (value) => this.act(() => this.quiz.answer(this.view.frame, value));
    this.quiz = new Quiz();
    this.quiz.turn(withQuiz);
    this.quizView = new QuizView(this.view, this.quiz, guess);
    this.clock = new Clock(this.frames, this.quiz);
    this.clock.still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.pointer = new Pointer(this.view, this.send, () => this.act(() => this.clock.pause()), guess);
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

  // The controls around the picture would not notice that the kernel has gone.
  ping() {
    if (this.pinged || this.closed) return;
    this.pinged = performance.now();
    this.send({ type: "ping" });
  }

  act(action) {
    if (!this.run) return;
    if (this.frames.longestWait() > PATIENCE_MS) {
      // The answers may have been lost with a connection, so be ready to ask again.
      this.frames.inFlight.clear();
      this.pointer.busy = false;
    }
    this.engaged = true;
    this.quietUntil = 0;
    action();
    this.update();
  }

  turnQuiz(on) {
    this.quiz.turn(on);
    this.view.showWhy();
    if (on) this.loadQuiz(0);
  }

  jump() {
    this.jumpIsDue = this.quiz.loading;
    this.clock.seek(this.quiz.nextOpen(this.clock.step) ?? this.clock.step);
  }

  loadQuiz(start) {
    this.quiz.steps = null;
    this.focusOn(null);
    this.clock.seek(start);
    this.send({ type: "questions" });
    this.ping();
  }

  // The student has taken up a drawing tool, or put it down.
  take(tool) {
    this.pointer.take(tool);
    if (tool && this.quiz.on) this.act(() => this.turnQuiz(false));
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
    if (!this.greeted) this.send({ type: "hello" });
    this.greeted ??= performance.now();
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
    if (message.type === "run" && message.run.id !== this.run?.id) this.setRun(message.run, message.start);
    if (mine && message.fresh) setTimeout(() => this.view.reveal(), 2 * SETTLE_MS);
    if (mine) this.frames.inFlight.delete(message.batch);
    if (mine) this.view.showNotice("");
    if (mine) this.pinged = null;
    if (message.frames && message.of_run === this.run?.id && sameLook(message.look, this.look)) {
      this.frames.add(message.frames, decoders);
    }
    if (mine && message.type === "questions" && message.of_run === this.run?.id) {
      this.quiz.steps = message.steps;
      if (this.jumpIsDue) this.jump();
    }
    if (message.type === "file") this.view.offer(message.name, message.blob);
    if (mine && message.type === "picked") this.focusOn(message.point);
    if (mine && message.type === "dragged") this.pointer.served();
    if (message.type === "seek" && (mine || !message.view)) this.act(() => (this.clock.pause(), this.clock.seek(message.step)));
    this.update();
  }

  // `start` is a step, or null to stay in place: at the end, if that is where we were.
  setRun(run, start) {
    const { clock } = this;
    const step = start ?? (clock.step === clock.last ? run.length - 1 : clock.step);
    if (run.data !== this.run?.data) this.focusOn(null);
    const isRerun = this.run && run.trace !== this.run.trace;
    this.run = run;
    this.frames.clear();
    clock.setRun(run, step);
    if (!run.has_quiz) this.quiz.turn(false);
    if (isRerun) this.quiz.forget();
    if (this.quiz.on) this.loadQuiz(isRerun ? 0 : step);
    this.view.setRun(run, clock);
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
      this.pointer.drop();
      view.showFrame(frame);
      clearTimeout(this.report);
      this.report = setTimeout(() => this.closed || this.send({ type: "at", step: frame.step }), SETTLE_MS);
    }
    view.showClock(clock);
    this.quizView.show();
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

  checkUp() {
    if (this.pixelRatio !== devicePixelRatio) this.restyle();
    const since = (this.run ? this.pinged : this.greeted) ?? Infinity;
    if (Math.max(this.frames.longestWait(), performance.now() - since) > PATIENCE_MS) this.view.showNotice(this.run?.labels.waiting ?? this.waitingNotice);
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
