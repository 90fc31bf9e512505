// Predict, then reveal. Python writes the questions; this keeps track of the answers.

export const LETTERS = "ABCD";
const AIM_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const AIM_STEP = 4;

export class Quiz {
  constructor() {
    this.turn(false);
  }

  turn(on) {
    this.on = on;
    this.right = this.asked = 0;
    this.answers = {}; // by run
    this.steps = null;
  }

  // The score carries over to another run. Each run's answers are kept, for when it comes back.
  setRun(key) {
    this.key = key;
    this.steps = null;
  }

  get sheet() {
    return (this.answers[this.key] ??= { given: {}, passed: {} });
  }

  // All that another view of the player needs, to go on from here.
  get saved() {
    const { on, right, asked, answers } = this;
    return { on, right, asked, answers };
  }

  pass(step) {
    this.sheet.passed[step] = true;
  }

  get loading() {
    return this.on && !this.steps;
  }

  // What stands in a step's place: its question, its answer, or (as 1) its own picture.
  stage(step) {
    if (!this.on || !this.steps?.includes(step) || this.sheet.passed[step]) return 1;
    return this.sheet.given[step] ? "answer" : "ask";
  }

  // Questions before the step at which the quiz starts have been seen past, and are not asked.
  load(steps, start) {
    this.steps = steps;
    for (const step of steps) if (step < start) this.pass(step);
  }

  nextOpen() {
    return this.steps?.find((step) => this.stage(step) === "ask");
  }

  // `guess` is an option's index, a place on the page, or null to give up.
  answer({ step, question }, guess) {
    if (this.stage(step) !== "ask") return;
    const { answer, place, weights, tolerance } = question;
    const miss = place && guess && Math.hypot(...guess.map((value, i) => (value - place[i]) * weights[i]));
    const right = guess !== null && (place ? miss <= tolerance : guess === answer);
    this.sheet.given[step] = { guess, right };
    this.asked += 1;
    this.right += right;
  }

  // Once the playhead has left an answered question, its step is an ordinary one.
  leaveAllBut(current) {
    for (const step of Object.keys(this.sheet.given).map(Number)) if (step !== current) this.pass(step);
  }

  // Whether this key steers the cross, which it then does.
  steer({ box }, { key, shiftKey }) {
    const stride = AIM_STEP * (shiftKey ? 5 : 1);
    const moved = (value, i) => Math.max(box[0][i], Math.min(box[1][i], value + stride * AIM_KEYS[key][i]));
    if (key in AIM_KEYS) this.aim = this.aim.map(moved);
    return key in AIM_KEYS;
  }
}
