// The exported page's entry point: the pictures come from records in the page itself.

import { Player } from "./player.js";

const lines = document.getElementById("records").textContent.trim().split("\n");
// The questions follow the steps. Each has two pictures: before its answer, and after.
const [{ languages, runs }, ...steps] = lines.map((line) => JSON.parse(line));
const questions = new Map(steps.filter((step) => "asked_at" in step).map((step) => [step.asked_at, step]));
const STAGES = { ask: 0.5, answer: 1 };
const patches = [];
const translations = [];
steps.forEach((step, i) => {
  // A caption holds only what differs from the one before.
  step.captions = step.captions.map((caption, lang) => ({ ...steps[i - 1]?.captions[lang], ...caption }));
  step.first = patches.length;
  patches.push(...step.pictures);
  if (step.translations) translations.push(step.translations);
});

const [width, height] = runs[0].size;
const newCanvas = () => Object.assign(document.createElement("canvas"), { width, height });
const [built, translated] = [newCanvas(), newCanvas()];
let builtUpTo = -1;
let queue = Promise.resolve();

async function lay(canvas, some) {
  const decode = ([png]) => createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]));
  (await Promise.all(some.map(decode))).forEach((bitmap, i) => {
    canvas.getContext("2d").drawImage(bitmap, some[i][1], some[i][2]);
    bitmap.close();
  });
}

// Lay patches on the last whole picture, or on the one built last if that is on the way.
async function picture(step, t, lang) {
  const wanted = step.first + Math.ceil(t * step.pictures.length) - 1;
  let from = wanted;
  while (!patches[from][3] && from !== builtUpTo + 1) from--;
  await lay(built, patches.slice(from, wanted + 1));
  builtUpTo = wanted;
  translated.getContext("2d").drawImage(built, 0, 0);
  if (lang) await lay(translated, [translations[step.kind][lang - 1]]);
  return createImageBitmap(translated);
}

const menu = document.getElementById("language");
menu.append(...runs.map((run, i) => new Option(languages[run.lang], i)));

function showRun(start) {
  const run = { ...runs[menu.value], id: Number(menu.value) };
  document.documentElement.lang = run.lang;
  menu.setAttribute("aria-label", run.labels.language);
  player.receive({ type: "run", run, start });
}

function answer({ type, view, look, batch, run, names }) {
  if (type === "hello") showRun(0);
  if (type === "questions") player.receive({ type, view, of_run: player.run.id, steps: [...questions.keys()] });
  if (type !== "frames") return;
  const frames = names.map(([step, t]) => {
    const asked = t in STAGES && questions.get(step).stages[run][t];
    return { ...steps[step].captions[run], ...asked, step, t, handles: [] };
  });
  const decoders = names.map(([step, t]) => {
    const record = t in STAGES ? questions.get(step) : steps[step];
    return () => (queue = queue.then(() => picture(record, STAGES[t] ?? t, run)));
  });
  player.receive({ type, view, look, batch, of_run: run, frames }, decoders);
}

const send = (message) => queueMicrotask(() => answer(message));
const player = new Player(document.querySelector("main"), document.documentElement, send, { quiz: location.hash === "#quiz" });
menu.addEventListener("change", () => showRun(null));
player.view.root.focus({ preventScroll: true });
