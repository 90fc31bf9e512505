// The question beside the picture, and the score.

import { element, fill } from "./dom.js";
import { LETTERS } from "./quiz.js";

export class QuizView {
  constructor(view, quiz, onGuess) {
    Object.assign(this, { view, quiz, onGuess });
  }

  // `isLive` if the page has controls with which to make another run.
  show(isLive) {
    const { view, quiz } = this;
    const { parts, frame, run } = view;
    const { labels } = run;
    const question = quiz.on && frame?.question;
    const given = question && frame.t === "answer" && quiz.sheet.given[frame.step];
    const hasNext = quiz.nextOpen() !== undefined;
    parts.quiz.hidden = !run.has_quiz;
    parts.quiz.ariaPressed = quiz.on;
    view.write("quiz", quiz.on ? `${labels.quiz} ${quiz.right}/${quiz.asked}` : labels.quiz);
    view.label("quiz", quiz.on ? fill(labels.score, quiz) : labels.quiz_tip);
    parts.point.hidden = quiz.on;
    parts.jump.hidden = !quiz.on;
    parts.jump.disabled = !(hasNext || quiz.loading) || frame?.t === "ask";
    view.write("jump", labels.jump);
    view.root.dataset.quiz = question ? frame.t : quiz.on ? "on" : "";
    parts.question.hidden = !question;
    const finished = `${fill(labels.score, quiz)} ${labels.finished} ${isLive ? labels.more : ""}`;
    const standing = hasNext ? !question && labels.quiz_on : quiz.steps?.length ? finished : labels.no_questions;
    view.showWhy((quiz.on && quiz.steps && !frame?.why && standing) || undefined);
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
    view.parts.options.replaceChildren(
      ...question.options.map((text, i) => {
        const option = element("button", { type: "button", disabled: Boolean(given) }, element("b", {}, LETTERS[i]), text);
        if (given) option.dataset.verdict = i === question.answer ? "right" : i === given.guess ? "wrong" : "";
        option.addEventListener("click", () => this.onGuess(i));
        return option;
      }),
    );
  }
}
