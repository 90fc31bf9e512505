// What the player's buttons, menus and keys do.

function listen(player) {
  const { root, parts } = player.view;
  const { clock, quiz } = player;
  let byPointer = false;
  const paused = (action) => () => {
    clock.playing = false;
    action();
  };
  // An open question holds the playhead; an answered one gives way to its step.
  const unlessAsking = (action) => () => {
    const stage = quiz.stage(clock.step);
    if (stage === "answer") quiz.passed.add(clock.step);
    if (stage !== "ask") action(stage === "answer");
  };
  const actions = {
    first: paused(() => clock.seek(0)),
    back: paused(() => clock.move(-1, performance.now())),
    play: unlessAsking(() => (clock.playing ? clock.pause() : clock.play(performance.now()))),
    next: paused(unlessAsking((answered) => answered || clock.move(1, performance.now()))),
    jump: paused(() => player.jump()),
    onward: () => (player.view.frame.t === "ask" ? quiz.answer(player.view.frame, null) : quiz.passed.add(clock.step)),
    quiz: paused(() => player.turnQuiz(!quiz.on)),
    last: paused(() => clock.seek(clock.last)),
    unpick: () => player.focusOn(null),
  };
  const on = (part, type, action) => part.addEventListener(type, () => player.act(action));
  for (const name of Object.keys(actions)) if (parts[name]) on(parts[name], "click", actions[name]);
  on(parts.scrubber, "input", paused(() => clock.seek(parts.scrubber.valueAsNumber)));
  on(parts.speed, "change", () => {
    clock.stepsPerSecond = Number(parts.speed.value);
    clock.due = Math.min(clock.due, performance.now() + 1000 / clock.stepsPerSecond);
  });
  on(parts.granularity, "change", () => (clock.granularity = parts.granularity.value));
  on(parts.point, "input", () => {
    player.focusOn(parts.point.value && parts.point.validity.valid ? parts.point.valueAsNumber : null, true);
  });
  for (const type of ["pointerenter", "focusin"]) {
    root.addEventListener(type, () => ((player.engaged = true), player.update()));
  }

  const keys = { ArrowLeft: "back", ArrowRight: "next", " ": "play", Home: "first", End: "last", Escape: "unpick" };
  const quizKeys = { KeyQ: "quiz", KeyN: "jump" };
  root.addEventListener("keydown", (event) => {
    byPointer = false;
    if (event.key === "Enter" && event.target === parts.point && parts.point.reportValidity()) root.focus();
    const ownsKey = event.target.matches(event.key === " " ? "select, button" : "select, [type=number]");
    if (ownsKey || event.altKey || event.ctrlKey || event.metaKey) return;
    const isAsking = player.view.frame?.t === "ask" && quiz.stage(clock.step) === "ask";
    const action = actions[keys[event.key] ?? (player.run?.has_quiz && quizKeys[event.code])];
    if (isAsking && quiz.takeKey(player.view.frame, event)) player.update();
    else if (!action) return;
    else if (!event.repeat || event.key.startsWith("Arrow")) player.act(action);
    event.preventDefault();
    event.stopPropagation();
  });
  // After a click on a control the keys still step, and space does not press it again.
  root.addEventListener("pointerdown", () => (byPointer = true));
  const refocus = () => byPointer && root.focus({ preventScroll: true });
  root.addEventListener("click", (event) => event.target.closest("button, canvas") && refocus());
  for (const menu of [parts.speed, parts.granularity]) menu.addEventListener("change", refocus);
}
