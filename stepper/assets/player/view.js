// The player's elements. Words go in as text, never as markup.

import { element, fill } from "./dom.js";

const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 60];
const ICONS = {
  first: "M5 5h2.5v14H5zM19 5v14l-10-7z",
  back: "M15.5 4.5 8 12l7.5 7.5 1.8-1.8L11.6 12l5.7-5.7z",
  play: "M7.5 4.5v15L20 12z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  next: "M8.5 4.5 16 12l-7.5 7.5-1.8-1.8 5.7-5.7-5.7-5.7z",
  last: "M16.5 5H19v14h-2.5zM5 5v14l10-7z",
};
const button = (name) =>
  `<button type="button" class="stepper-${name}"><svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg></button>`;
const MARKUP = `
  <div class="stepper-stage">
    <div class="stepper-heading"><span class="stepper-title"></span><span class="stepper-counter"></span></div>
    <canvas class="stepper-plot" role="img"></canvas>
    <div class="stepper-tabs" role="tablist">
      <button type="button" role="tab" class="stepper-tab-pseudocode"></button>
      <button type="button" role="tab" class="stepper-tab-source"></button>
      <span class="stepper-file"></span>
    </div>
    <div class="stepper-code" role="tabpanel">
      <ol class="stepper-pseudocode"></ol><ol class="stepper-source" lang="en"></ol>
    </div>
    <canvas class="stepper-charts" aria-hidden="true"></canvas>
    <div class="stepper-sights"><span class="stepper-aim" hidden></span></div>
    <div class="stepper-question" hidden>
      <p class="stepper-prompt" aria-live="polite"></p>
      <div class="stepper-options"></div>
      <p class="stepper-verdict" role="status"></p>
      <button type="button" class="stepper-onward"></button>
    </div>
  </div>
  <div class="stepper-transport">
    ${["first", "back", "play", "next", "last"].map(button).join("")}
    <input type="range" class="stepper-scrubber" min="0" value="0">
    <select class="stepper-speed"></select>
    <select class="stepper-granularity"></select>
    <input type="number" class="stepper-point" min="0">
    <button type="button" class="stepper-jump" hidden></button>
    <button type="button" class="stepper-quiz" hidden></button>
  </div>
  <div class="stepper-words">
    <p class="stepper-narration" aria-live="polite" aria-atomic="true"></p>
    <p class="stepper-why" aria-live="polite" aria-atomic="true"></p>
  </div>
  <p class="stepper-notes"></p>
  <a class="stepper-download" hidden></a>
  <p class="stepper-notice" role="status" hidden></p>`;

export class View {
  constructor(parent) {
    this.root = element("div", { className: "stepper-player", tabIndex: 0 });
    this.root.setAttribute("role", "group");
    this.root.innerHTML = MARKUP;
    this.parts = {};
    for (const part of this.root.querySelectorAll("[class^=stepper-]")) {
      this.parts[part.className.replace("stepper-", "")] = part;
    }
    for (const tab of ["pseudocode", "source"]) {
      this.parts[`tab-${tab}`].addEventListener("click", () => this.showTab(tab));
    }
    this.showTab("pseudocode");
    parent.append(this.root);
  }

  // JupyterLab holds on to the views of a cell's past runs, so leave it nothing large to hold.
  close() {
    this.offer(null);
    for (const part of Object.values(this.parts)) {
      if (part.width) part.width = 0;
      part.replaceChildren();
    }
    this.root.replaceChildren();
    this.frame = this.run = null;
  }

  write(part, text) {
    if (this.parts[part].textContent !== text) this.parts[part].textContent = text;
  }

  label(part, text) {
    this.parts[part].title = text;
    this.parts[part].setAttribute("aria-label", text);
  }

  setRun(run, clock) {
    const { scrubber, point, notes } = this.parts;
    const before = this.run;
    this.run = run;
    // New menus would have the browser lay out and paint the page before it shows the picture.
    if (run.lang !== before?.lang || String(Object.keys(run.stops)) !== String(Object.keys(before.stops))) {
      this.setMenus(run, clock);
    }
    scrubber.max = run.length - 1;
    point.max = run.points - 1;
    this.write("notes", run.notes);
    notes.hidden = !run.notes;
    this.offer(null);
    this.sourceShown = null;
  }

  setMenus(run, clock) {
    const { labels } = run;
    const { speed, granularity, point } = this.parts;
    this.root.lang = run.lang;
    this.root.setAttribute("aria-label", labels.player);
    for (const part of ["first", "back", "next", "last", "scrubber", "speed", "granularity", "point"]) {
      this.label(part, labels[part]);
    }
    for (const tab of ["pseudocode", "source"]) this.write(`tab-${tab}`, labels[tab]);
    const speeds = [...new Set([...SPEEDS, clock.stepsPerSecond])].sort((a, b) => a - b);
    speed.replaceChildren(...speeds.map((rate) => new Option(fill(labels[rate === 1 ? "rate_of_one" : "rate"], { rate }), rate)));
    speed.value = clock.stepsPerSecond;
    const grains = ["point", ...Object.keys(run.stops)];
    granularity.replaceChildren(...grains.map((grain) => new Option(labels[`by_${grain}`], grain)));
    granularity.value = clock.granularity;
    granularity.hidden = grains.length === 1;
    point.placeholder = labels.point_short;
    this.playing = null;
  }

  setTheme(theme, dark) {
    this.root.style.colorScheme = dark ? "dark" : "light";
    for (const [name, colour] of Object.entries(theme)) {
      this.root.style.setProperty(`--stepper-${name}`, colour);
    }
  }

  showClock(clock) {
    const { play, narration, why, scrubber } = this.parts;
    scrubber.value = clock.step;
    if (this.playing === clock.playing) return;
    this.playing = clock.playing;
    const action = clock.playing ? "pause" : "play";
    this.root.dataset.playing = clock.playing;
    this.label("play", this.run.labels[action]);
    play.querySelector("path").setAttribute("d", ICONS[action]);
    // A screen reader cannot keep up with play; it reads the step that play stops on.
    for (const region of [narration, why]) region.setAttribute("aria-busy", clock.playing);
  }

  showFrame(frame) {
    const scale = frame.bitmap.width / this.run.page[0];
    for (const [name, box] of Object.entries(this.run.regions)) {
      const canvas = this.parts[name];
      const [left, top, width, height] = box.map((length) => Math.round(length * scale));
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      canvas.getContext("2d").drawImage(frame.bitmap, -left, -top);
    }
    this.frame = frame;
    this.write("title", frame.title);
    this.write("counter", frame.counter);
    this.write("narration", frame.narration);
    this.parts.plot.setAttribute("aria-label", frame.title);
    this.parts.scrubber.setAttribute("aria-valuetext", frame.counter);
    this.showCode();
    Object.assign(this.root.dataset, { step: frame.index, gliding: frame.t < 1, run: this.run.id });
  }

  // A remark on what the student has just tried stands in the answer's place until their next move.
  showWhy(standing) {
    const said = this.remark ?? standing ?? this.frame?.why;
    this.write("why", said ?? this.run.hint);
    this.parts.why.classList.toggle("stepper-answer", Boolean(said));
  }

  showTab(tab) {
    for (const name of ["pseudocode", "source"]) {
      this.parts[name].hidden = name !== tab;
      this.parts[`tab-${name}`].setAttribute("aria-selected", name === tab);
    }
    this.parts.file.hidden = tab !== "source";
    this.litShown = null;
    if (this.frame) this.showCode();
  }

  showCode() {
    const { pseudocode, source, code } = this.parts;
    const { frame } = this;
    if (this.pseudocodeShown !== frame.pseudocode.join("\n")) {
      this.pseudocodeShown = frame.pseudocode.join("\n");
      pseudocode.replaceChildren(...frame.pseudocode.map((line) => codeLine([["", line]])));
    }
    light(pseudocode, [frame.lit]);
    if (source.hidden) return;
    if (this.sourceShown !== frame.source) {
      const { file, lines } = this.run.sources[(this.sourceShown = frame.source)];
      source.replaceChildren(...lines.map(codeLine));
      this.write("file", file);
      this.litShown = null;
    }
    if (this.litShown === String(frame.source_lit)) return;
    this.litShown = String(frame.source_lit);
    const lit = light(source, frame.source_lit);
    if (!lit.length) return;
    const [top, bottom] = [lit[0].offsetTop, lit.at(-1).offsetTop + lit.at(-1).offsetHeight];
    if (top < code.scrollTop || bottom > code.scrollTop + code.clientHeight) {
      code.scrollTop = Math.max((top + bottom - code.clientHeight) / 2, bottom - code.clientHeight);
    }
  }

  // Shift + Enter scrolls on to the next cell, which can leave a new player's picture off the top.
  reveal() {
    const cell = this.root.closest(".stepper-box");
    const edge = this.root.closest(".jp-WindowedPanel-outer")?.getBoundingClientRect().top;
    const { top, bottom } = this.root.getBoundingClientRect();
    if (top < edge && bottom > edge) cell.scrollIntoView({ block: "start" });
  }

  offer(name, blob) {
    const { download } = this.parts;
    URL.revokeObjectURL(download.href);
    download.hidden = !name;
    if (!name) return;
    Object.assign(download, { download: name, href: URL.createObjectURL(blob) });
    this.write("download", fill(this.run.labels.download, { file: name }));
  }

  showNotice(text) {
    this.parts.notice.hidden = !text;
    this.write("notice", text);
  }
}

// One line from its [kind, text] tokens. The indent becomes padding, so that it wraps tidily.
function codeLine(tokens) {
  const line = document.createElement("li");
  const indent = tokens.map(([, text]) => text).join("").search(/\S|$/);
  line.style.setProperty("--indent", indent);
  for (const [kind, text] of tokens) {
    const textContent = line.textContent ? text : text.trimStart();
    line.append(element("span", { className: kind, textContent }));
  }
  return line;
}

function light(list, indices) {
  return [...list.children].filter((line, i) => line.classList.toggle("stepper-lit", indices.includes(i)));
}
