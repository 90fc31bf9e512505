// What the player's buttons and menus do.

import { listenToKeys } from "./keys.js";

export function listen(player) {
  const { clock, quiz, scope } = player;
  const { root, parts } = player.view;
  const paused = (action) => () => {
    clock.playing = false;
    action();
  };
  // An open question holds the playhead; an answered one gives way to its step.
  const unlessAsking = (action) => () => {
    const stage = quiz.stage(clock.step);
    if (stage === "answer") quiz.pass(clock.step);
    if (stage === "ask") player.remark("no_peeking");
    else action(stage === "answer");
  };
  const actions = {
    first: () => player.goTo(0),
    back: paused(() => clock.move(-1, performance.now())),
    play: unlessAsking(() => (clock.playing ? clock.pause() : clock.play(performance.now()))),
    next: paused(unlessAsking((answered) => answered || clock.move(1, performance.now()))),
    jump: paused(() => player.jump()),
    onward: () => (player.view.frame.t === "ask" ? quiz.answer(player.view.frame, null) : quiz.pass(clock.step)),
    quiz: paused(() => {
      player.turnQuiz(!quiz.on);
      root.focus({ preventScroll: true }); // or the Enter that answers would switch it off again
    }),
    last: () => player.goTo(clock.last),
  };
  for (const [name, action] of Object.entries(actions)) {
    // These two change their meaning when pressed, so the second half of a double click is no press.
    const isOneOff = name === "onward" || name === "quiz";
    parts[name].addEventListener("click", (event) => (isOneOff && event.detail > 1) || player.act(action));
  }
  const on = (part, type, action) => part.addEventListener(type, () => player.act(action));
  on(parts.scrubber, "input", () => player.goTo(parts.scrubber.valueAsNumber));
  on(parts.speed, "change", () => {
    clock.stepsPerSecond = Number(parts.speed.value);
    clock.due = Math.min(clock.due, performance.now() + 1000 / clock.stepsPerSecond);
  });
  on(parts.granularity, "change", () => (clock.granularity = parts.granularity.value));
  on(parts.point, "input", () => {
    const { value, validity, valueAsNumber, max } = parts.point;
    player.focusOn(value && validity.valid ? valueAsNumber : null, true);
    if (!validity.valid) player.remark("no_point", { last: max });
  });
  for (const type of ["pointerenter", "focusin"]) {
    root.addEventListener(type, () => {
      player.engaged = true;
      queueMicrotask(() => player.update()); // focus may have moved in the middle of an update
    });
  }

  // After a click on a control the keys still step, and space does not press it again.
  let byPointer = false;
  scope.addEventListener("pointerdown", () => (byPointer = true));
  scope.addEventListener("keydown", () => (byPointer = false), true);
  for (const [type, controls] of Object.entries({ click: "button, canvas", change: "select" })) {
    scope.addEventListener(type, ({ target }) => byPointer && target.closest(controls) && root.focus({ preventScroll: true }));
  }
  listenToKeys(player, actions);
}
