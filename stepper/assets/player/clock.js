// Where the playhead is, and which frames it needs next. It never runs ahead of the pictures.

const GLIDE_MS = 600;
const GLIDE_FRAME_MS = 20;
const FRAMES_AHEAD = 48;

export class Clock {
  constructor(frames, quiz) {
    this.frames = frames;
    this.quiz = quiz;
    this.step = 0;
    this.playing = false;
    this.granularity = "point";
    this.direction = 1;
    this.glideStart = null;
    this.sought = []; // steps asked for since the last one shown, newest first
  }

  setRun(run, step) {
    this.run = run;
    this.last = run.length - 1;
    this.stepsPerSecond ??= 1 / run.seconds_per_step;
    this.sought = [];
    this.seek(step);
  }

  nameOf(step) {
    return this.run.names[this.run.name_of_step[step]];
  }

  // The frame on which the playhead rests at a step.
  rest(step) {
    return [step, this.quiz.stage(step)];
  }

  isQuestion(step) {
    return this.quiz.stage(step) !== 1;
  }

  neighbour(step, direction) {
    const stops = this.run.stops[this.granularity];
    const isStop = (at) => !stops || stops.includes(this.nameOf(at)) || this.isQuestion(at);
    do step += direction;
    while (step > 0 && step < this.last && !isStop(step));
    return Math.max(0, Math.min(this.last, step));
  }

  // The frames that lead into a step, its own picture left out.
  glide(step) {
    const ms = Math.min(GLIDE_MS, 900 / this.stepsPerSecond);
    const count = Math.floor(ms / GLIDE_FRAME_MS);
    if (count < 4 || this.still || this.isQuestion(step) || !this.run.glides.includes(this.nameOf(step))) return [];
    return Array.from({ length: count - 1 }, (_, i) => [step, Math.round((1000 * (i + 1)) / count) / 1000]);
  }

  seek(step) {
    this.step = Math.max(0, Math.min(this.last, step, this.quiz.nextOpen() ?? step)); // no peeking
    this.glideStart = null;
    this.quiz.leaveAllBut(this.step);
    this.sought = [this.step, ...this.sought.slice(0, 20)];
  }

  move(direction, now) {
    const next = this.neighbour(this.step, direction);
    // Someone who presses again during a glide is in a hurry.
    const unhurried = direction > 0 && next !== this.step && (this.playing || this.glideStart === null);
    this.direction = direction;
    this.seek(next);
    const [first] = this.glide(next);
    if (unhurried && first && this.frames.ready(first)) this.glideStart = now;
  }

  play(now) {
    const again = this.step === this.last;
    if (again) this.seek(0);
    this.playing = true;
    this.direction = 1;
    this.due = again ? now + 1000 / this.stepsPerSecond : now;
  }

  pause() {
    this.playing = false;
    this.glideStart = null;
  }

  // Move on if it is time to, and give the frame to show, if it has come.
  tick(now) {
    const period = 1000 / this.stepsPerSecond;
    if (this.isQuestion(this.step)) this.playing = false;
    if (this.playing && now >= this.due && this.frames.ready(this.rest(this.neighbour(this.step, 1)))) {
      this.move(1, now);
      this.due = Math.max(this.due, now - Math.min(period / 2, 17)) + period;
    }
    if (this.step === this.last || this.isQuestion(this.step)) this.playing = false;
    const [gliding] = this.restOfGlide(now);
    if (gliding) return this.frames.ready(gliding);
    this.glideStart = null;
    // While scrubbing outpaces drawing, show the newest picture that has caught up.
    const index = [this.step, ...this.sought].findIndex((step) => this.frames.ready(this.rest(step)));
    if (index < 0) return null;
    const step = index ? this.sought[index - 1] : this.step;
    this.sought = this.sought.slice(0, index);
    return this.frames.ready(this.rest(step));
  }

  restOfGlide(now) {
    if (this.glideStart === null) return [];
    return this.glide(this.step).slice(Math.floor(Math.max(0, now - this.glideStart) / GLIDE_FRAME_MS));
  }

  // The frames that may be shown next, most urgent first.
  wanted(now) {
    const next = this.neighbour(this.step, 1);
    const names = [this.rest(this.step), ...this.restOfGlide(now).slice(0, 4), this.rest(next)];
    if (this.isQuestion(this.step)) names.push([this.step, "answer"], [this.step, 1]);
    names.push(this.rest(this.neighbour(this.step, -1)), ...this.glide(next).slice(0, 3));
    names.push(...this.restOfGlide(now));
    let step = this.step;
    while (names.length < FRAMES_AHEAD + this.restOfGlide(now).length) {
      const further = this.neighbour(step, this.direction);
      if (further === step) break;
      step = further;
      names.push(this.rest(step), ...(this.direction > 0 ? this.glide(step) : []));
    }
    names.push(...this.glide(next), [0, 1], [this.last, 1]);
    return [...new Map(names.map((name) => [String(name), name])).values()];
  }
}
