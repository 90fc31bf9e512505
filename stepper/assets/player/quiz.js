// Predict, then reveal. Python writes the questions; this keeps track of the answers.

const LETTERS = "ABCD";
const AIM_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const AIM_STEP = 4;

class Quiz {
  constructor() {
    this.turn(false);
  }

  turn(on) {
    this.on = on;
    this.right = this.asked = 0;
    this.forget();
  }

  // The score carries over to another run, but the answers do not.
  forget() {
    this.steps = null;
    this.given = new Map();
    this.passed = new Set();
  }

  get loading() {
    return this.on && !this.steps;
  }

  // What stands in a step's place: its question, its answer, or (as 1) its own picture.
  stage(step) {
    if (!this.on || !this.steps?.includes(step) || this.passed.has(step)) return 1;
    return this.given.has(step) ? "answer" : "ask";
  }

  // The first open question from this step on, or else the first of all.
  nextOpen(from) {
    const open = (this.steps ?? []).filter((step) => this.stage(step) === "ask");
    return open.find((step) => step >= from) ?? open[0];
  }

  // `guess` is an option's index, a place on the page, or null to give up.
  answer({ step, question }, guess) {
    if (this.stage(step) !== "ask") return;
    const { answer, place, weights, tolerance } = question;
    const miss = place && guess && Math.hypot(...guess.map((value, i) => (value - place[i]) * weights[i]));
    const right = guess !== null && (place ? miss <= tolerance : guess === answer);
    this.given.set(step, { guess, right });
    this.asked += 1;
    this.right += right;
  }

  // Once the playhead has left an answered question, its step is an ordinary one.
  leaveAllBut(current) {
    for (const step of this.given.keys()) if (step !== current) this.passed.add(step);
  }

  // A key that answers or aims, and so is not the player's. Korean keyboards give only its code.
  takeKey(frame, event) {
    const { question } = frame;
    if (!question.place) {
      const index = LETTERS.indexOf(/^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.at(3));
      if (!question.options[index]) return false;
      this.answer(frame, index);
    } else if (AIM_KEYS[event.key]) {
      const stride = AIM_STEP * (event.shiftKey ? 5 : 1);
      this.aim = this.aim.map((value, i) => {
        return Math.max(question.box[0][i], Math.min(question.box[1][i], value + stride * AIM_KEYS[event.key][i]));
      });
    } else if (event.key === "Enter" && !event.target.matches("button")) this.answer(frame, this.aim);
    else return false;
    return true;
  }
}

class QuizView {
  constructor(view, quiz, onGuess) {
    Object.assign(this, { view, quiz, onGuess });
  }

  show() {
    const { view, quiz } = this;
    const { parts, frame, run } = view;
    const { labels } = run;
    const question = quiz.on && frame?.question;
    const given = question && frame.t === "answer" && quiz.given.get(frame.step);
    const hasNext = quiz.nextOpen(0) !== undefined;
    parts.quiz.hidden = !run.has_quiz;
    parts.quiz.ariaPressed = quiz.on;
    view.write("quiz", quiz.on ? `${labels.quiz} ${quiz.right}/${quiz.asked}` : labels.quiz);
    view.label("quiz", quiz.on ? fill(labels.score, quiz) : labels.quiz_tip);
    parts.point.hidden = quiz.on;
    parts.jump.hidden = !quiz.on;
    parts.jump.disabled = !hasNext || frame?.t === "ask";
    view.write("jump", labels.jump);
    view.root.dataset.quiz = question ? frame.t : quiz.on ? "on" : "";
    parts.question.hidden = !question;
    if (quiz.on && quiz.steps && frame && !frame.why) {
      const ending = quiz.steps.length ? `${fill(labels.score, quiz)} ${labels.finished}` : labels.no_questions;
      view.showWhy(!hasNext ? ending : question ? undefined : labels.quiz_on);
    }
    if (question && this.frame !== frame) this.showQuestion(frame, given, labels);
    this.frame = frame;
    const aim = question?.place && (given ? given.guess : quiz.aim);
    parts.aim.hidden = !aim;
    if (!aim) return;
    const [, , width, height] = run.regions.plot;
    Object.assign(parts.aim.style, { left: `${(100 * aim[0]) / width}%`, top: `${(100 * aim[1]) / height}%` });
  }

  showQuestion({ question }, given, labels) {
    const { view, quiz } = this;
    if (!given) quiz.aim = question.start;
    view.write("prompt", question.prompt);
    const verdict = !given || given.guess === null ? "" : given.right ? "right" : "wrong";
    view.write("verdict", verdict && labels[verdict]);
    view.parts.verdict.dataset.verdict = verdict;
    view.write("onward", given ? labels.onward : labels.give_up);
    const hadFocus = view.parts.options.contains(document.activeElement);
    view.parts.options.replaceChildren(
      ...question.options.map((text, i) => {
        const option = Object.assign(document.createElement("button"), { type: "button", disabled: Boolean(given) });
        option.append(Object.assign(document.createElement("b"), { textContent: LETTERS[i] }), text);
        if (given) option.dataset.verdict = i === question.answer ? "right" : i === given.guess ? "wrong" : "";
        option.addEventListener("click", () => this.onGuess(i));
        return option;
      }),
    );
    if (hadFocus) view.root.focus({ preventScroll: true });
  }
}

function fill(template, values) {
  return template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
