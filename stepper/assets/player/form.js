// The controls above and below the picture. Python says what they show; they pass on what is done.

import { element, keepingFocus, setOptions, update } from "./dom.js";
import { newField } from "./fields.js";
import { TableView } from "./table.js";

const PART_BYTES = 4e6; // Jupyter's server closes the connection on a message over 10 MB
const ARROWS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
};

export class Form {
  constructor(box, player) {
    Object.assign(this, { box, player, fields: new Map(), buttons: {} });
    const post = (type, more) => () => player.post({ type, ...more?.() });
    const button = (name, onclick, className = `stepper-press-${name}`) =>
      (this.buttons[name] = element("button", { type: "button", className, onclick }));
    const row = (name, ...children) => element("div", { className: `stepper-controls stepper-${name}` }, ...children);
    const picker = element("input", { type: "file", hidden: true, onchange: () => this.upload(picker) });
    const take = (tool) => post("draw", () => ({ value: tool() }));

    this.tools = element("span", { className: "stepper-table-tools" }, picker);
    this.tools.append(
      button("upload", () => picker.click(), "stepper-upload"),
      button("columns", post("open_table", () => ({ value: !this.shown.table.open })), "stepper-open-columns"),
      button("draw", take(() => (this.shown.tool ? null : "add"))),
    );
    this.history = element("span", { className: "stepper-history" });
    for (const [name, path] of Object.entries(ARROWS)) {
      this.history.append(button(name, post(name)));
      this.buttons[name].innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;
    }
    this.top = row("settings", this.tools);
    this.hint = element("span", { className: "stepper-tool-hint" });
    const tools = ["add", "erase"].map((tool) => button(tool, take(() => tool)));
    this.drawing = row("drawing", ...tools, button("clear", post("clear")), button("save", () => this.handOut({ type: "save" })), this.hint);
    this.table = new TableView((change) => player.post({ type: "table", ...change }));
    this.alert = element("div", { role: "alert" });
    this.advice = element("div");
    this.problem = element("div", { className: "stepper-problem" }, this.alert, this.advice);

    this.format = element("select");
    this.formatCaption = element("span");
    this.progress = element("progress", { hidden: true });
    this.bottom = row(
      "exports",
      this.history,
      element("label", { className: "stepper-set-format" }, this.formatCaption, this.format),
      button("export", () => this.export(), "stepper-export"),
      button("code", () => this.handOut({ type: "code", step: player.clock.step })),
      this.progress,
    );
    this.said = element("div", { role: "status" });
    this.code = element("pre", { tabIndex: 0 });
    this.listing = element("div", { className: "stepper-listing" }, this.code, button("copy", () => this.copy()));
    this.report = element("div", { className: "stepper-report" }, this.said, this.listing);
  }

  show(form) {
    const { root } = this.player.view;
    if (!this.shown) {
      root.before(this.top, this.drawing, this.table.node, this.problem);
      root.after(this.bottom, this.report);
    }
    this.shown = form;
    keepingFocus(this.box, root, () => {
      update(this.box, { lang: form.lang });
      for (const field of form.fields) this.fieldFor(field).show(field, this.player.outbox.holds(field.name));
      this.showButtons(form);
      this.table.show(form.table);
      this.showProblem(form.problem, form.advice);
      update(this.drawing, { hidden: !form.tool });
      update(this.hint, { textContent: form.tool_hint });
      update(this.formatCaption, { textContent: form.labels.format });
      setOptions(this.format, form.formats.map((suffix) => [suffix, suffix]), this.format.value || form.formats[0]);
      update(this.report, { hidden: !form.report });
      update(this.said, { textContent: form.report?.text ?? "" });
      update(this.code, { textContent: form.report?.code ?? "" });
      update(this.listing, { hidden: !form.report?.code });
    });
  }

  showProblem(problem, advice = "") {
    update(this.alert, { textContent: problem, hidden: !problem });
    update(this.advice, { textContent: advice, hidden: Boolean(problem) || !advice, role: advice ? "note" : null });
  }

  showButtons({ labels, can, tool, table }) {
    for (const [name, button] of Object.entries(this.buttons)) {
      const label = labels[name === "draw" && tool ? "done" : name];
      update(button, name in ARROWS ? { ariaLabel: label } : { textContent: label });
      update(button, { title: labels[`${name}_tip`] ?? "" });
      update(button, { disabled: can[{ save: "clear", code: "export" }[name] ?? name] === false });
    }
    for (const name of ["add", "erase"]) update(this.buttons[name], { ariaPressed: String(tool === name) });
    update(this.buttons.draw, { hidden: !can.draw, ariaPressed: String(Boolean(tool)) });
    update(this.buttons.columns, { hidden: !table, ariaExpanded: String(Boolean(table?.open)) });
  }

  fieldFor(field) {
    const { name } = field;
    if (!this.fields.has(name)) {
      const set = (value, gesture) => this.player.post({ type: "set", name, value, gesture });
      const { node } = this.fields.set(name, newField(field, set)).get(name);
      if (name === "data") this.top.prepend(node);
      else (name === "lang" ? this.bottom : this.top).append(node);
    }
    return this.fields.get(name);
  }

  async upload(picker) {
    const [file] = picker.files;
    picker.value = ""; // so that the same file can be chosen again, once it is mended
    for (let start = 0; file && (start === 0 || start < file.size); start += PART_BYTES) {
      const part = { type: "upload", name: file.name, size: file.size, first: start === 0, last: start + PART_BYTES >= file.size };
      const form = await this.player.outbox.post(part, [await file.slice(start, start + PART_BYTES).arrayBuffer()]);
      if (form?.failed) return;
    }
  }

  async export() {
    if (!this.progress.hidden) return; // a double click
    const { player, progress } = this;
    player.act(() => player.clock.pause());
    const { step, t } = player.view.frame;
    const isQuestion = typeof t === "string";
    const screen = { steps: step, why: isQuestion ? null : player.look.focus, question: isQuestion ? t : null };
    player.act(() => player.clock.seek(step));
    Object.assign(progress, { hidden: false, value: 0 });
    await this.handOut({ type: "export", suffix: this.format.value, screen });
    progress.hidden = true;
  }

  // On a laptop the answer would otherwise be off the screen.
  async handOut(message) {
    const form = await this.player.outbox.post(message);
    (form?.failed ? this.problem : this.report).scrollIntoView({ block: "nearest" });
  }

  copy() {
    getSelection().selectAllChildren(this.code);
    navigator.clipboard?.writeText(this.code.textContent); // absent over plain HTTP: Ctrl+C then copies the selection
  }
}
