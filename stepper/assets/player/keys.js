// The keys. Wherever the focus is in a player, no plain key reaches the notebook.

import { isEdited } from "./fields.js";
import { LETTERS } from "./quiz.js";

const STEPPING = { ArrowLeft: "back", ArrowRight: "next", " ": "play", Home: "first", End: "last" };
const OWN_KEYS = [
  ["input:not([type]), .stepper-point, [class^=stepper-slide], [type=radio]", ["ArrowLeft", "ArrowRight", "Home", "End"]],
  ["button, select, [type=checkbox], [type=radio]", [" "]],
];

export function listenToKeys(player, actions) {
  const { clock, quiz, view, scope } = player;
  const home = () => view.root.focus({ preventScroll: true });
  const once = (event, action) => () => event.repeat || player.act(action);
  const travel = (event) => () => player.post({ type: event.shiftKey || letterOf(event) === "Y" ? "redo" : "undo" });

  // These come before the focused control's own keys, so that a quiz can be taken from any.
  function quizKey(event) {
    const { key, target } = event;
    const { frame } = view;
    const stage = frame?.question && frame.t === quiz.stage(clock.step) && frame.t;
    const letter = letterOf(event);
    if (letter === "Q" && player.run.has_quiz) return once(event, actions.quiz);
    if (letter === "N" && quiz.on) return once(event, actions.jump);
    if (stage === "ask" && letter && frame.question.options[LETTERS.indexOf(letter)]) {
      return once(event, () => quiz.answer(frame, LETTERS.indexOf(letter)));
    }
    if (isEdited(target)) return null;
    const isElsewhere = key === " " && !view.root.contains(target) && ownsKey(event);
    const confirms = (key === "Enter" || key === " ") && !isElsewhere && target !== view.parts.onward;
    if (stage === "ask" && frame.question.place) {
      if (quiz.steer(frame.question, event)) return () => player.update();
      if (confirms) return once(event, () => quiz.answer(frame, quiz.aim));
    }
    if (stage === "answer" && (key === "ArrowRight" || confirms)) return once(event, key === " " ? actions.play : actions.next);
    return null;
  }

  function playerKey(event) {
    const { key, target } = event;
    if (key === "Escape") return isEdited(target) ? null : escape;
    if (key === "Enter" && target === view.parts.point) return home;
    if (letterOf(event) === "Z" && player.isLive) return travel(event);
    const action = !ownsKey(event) && actions[STEPPING[key]];
    return action && (key.startsWith("Arrow") ? () => player.act(action) : once(event, action));
  }

  // It lets go of whatever is held: a point or a handle, or else the keys.
  function escape() {
    if (player.look.focus !== null || player.pointer.lifted) player.act(() => player.focusOn(null));
    else scope.parentElement?.closest(".jp-Cell")?.focus({ preventScroll: true });
  }

  function commandFor(event) {
    if (event.ctrlKey || event.metaKey) {
      if (letterOf(event) === "A" && event.target.matches("pre")) return () => getSelection().selectAllChildren(event.target);
      const undoes = player.isLive && ["Z", "Y"].includes(letterOf(event)) && !isEdited(event.target);
      return undoes && travel(event);
    }
    const answering = quizKey(event);
    return answering ? () => [home(), answering()] : playerKey(event);
  }

  const onKey = (event) => {
    if (event.altKey || (event.shiftKey && event.key === "Enter")) return;
    const command = player.run && commandFor(event);
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    command();
  };
  scope.addEventListener("keydown", onKey, true);
  scope.addEventListener("keydown", (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter"));
    if (isPlain) event.stopPropagation();
  });
}

function ownsKey({ key, target }) {
  return OWN_KEYS.some(([controls, keys]) => keys.includes(key) && target.matches(controls));
}

// With a Korean input method on, only the key's place on the keyboard tells its letter.
function letterOf({ key, code }) {
  return /^[a-z]$/i.test(key) ? key.toUpperCase() : /^Key([A-Z])$/.exec(code)?.[1];
}
