// A source's first rows as they were read, under a choice of role for each column.

import { element, setOptions, update } from "./dom.js";
import { newGesture } from "./outbox.js";

export class TableView {
  // `change` takes an option or a column, and its new value.
  constructor(change) {
    this.change = (what) => {
      this.shown = null; // even the same table must be shown again, to put a refused choice back
      change(what);
    };
    this.id = newGesture(); // radio buttons are grouped by name, across the whole page
    this.node = element("div", { className: "stepper-table", role: "group", hidden: true });
  }

  show(table) {
    update(this.node, { hidden: !table?.open });
    if (!table?.open || this.shown === (this.shown = JSON.stringify(table))) return;
    // It is built anew, so the focus and the scroll are carried over.
    const focused = this.node.contains(document.activeElement) && document.activeElement.dataset.key;
    const { scrollLeft = 0, scrollTop = 0 } = this.scroller ?? {};
    this.scroller = element("div", { className: "stepper-grid" }, this.grid(table));
    this.node.ariaLabel = table.labels.title;
    this.node.replaceChildren(this.options(table), this.scroller, table.more);
    this.scroller.scrollTo(scrollLeft, scrollTop);
    [...this.node.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === focused)?.focus({ preventScroll: true });
  }

  radio(what, value, checked, ariaLabel) {
    const name = `${this.id} ${JSON.stringify(what)}`;
    const radio = element("input", { type: "radio", name, checked, ariaLabel, onchange: () => this.change({ ...what, value }) });
    radio.dataset.key = `${name} ${value}`;
    return radio;
  }

  options({ labels, sheets, menus, values }) {
    const row = element("div", { className: "stepper-controls" });
    if (sheets.length) row.append(element("b", {}, labels.sheet));
    for (const sheet of sheets) row.append(element("label", {}, this.radio({ option: "sheet" }, sheet, sheet === values.sheet, sheet), sheet));
    for (const { option, label, options } of menus) {
      const menu = element("select", { ariaLabel: label, onchange: () => this.change({ option, value: menu.value || null }) });
      menu.dataset.key = option;
      setOptions(menu, options, values[option] ?? "");
      row.append(element("label", {}, label, menu));
    }
    return row;
  }

  grid({ labels, roles, columns, rows, values, is_file }) {
    const width = Math.max(0, ...rows.map(({ cells }) => cells.length), ...columns.map(({ place }) => place + 1));
    const byPlace = new Map(columns.map((column) => [column.place, column]));
    const line = (className, heading, cell) => {
      const cells = Array.from({ length: width }, (_, place) => cell(byPlace.get(place), place));
      return element("tr", { className }, element("th", { scope: "row" }, ...heading), ...cells);
    };
    const header = (value, label) => (is_file ? [this.radio({ option: "header" }, value, value === values.header, label)] : []);
    const isUnused = (column) => columns.length > 0 && (column?.role ?? "unused") === "unused";
    const text = (words, isOut, reason) => element("td", { title: labels.reasons[reason] ?? "" }, isOut ? element("s", {}, words) : words);

    const choices = roles.map((role) =>
      line("stepper-role", [labels.roles[role]], (column) => {
        if (!column?.roles.includes(role)) return element("td");
        const radio = this.radio({ column: column.name }, role, column.role === role, `${column.name}: ${labels.roles[role]}`);
        return element("td", {}, element("label", {}, radio));
      }),
    );
    // With no header on view, the names that the columns were given take its place.
    const hasHeader = rows.some(({ role }) => role === "header");
    const noHeader = element("label", {}, is_file ? labels.no_header : "", ...header(false, labels.no_header));
    const names = line("stepper-names", [noHeader], (column) => text(hasHeader ? "" : (column?.name ?? ""), isUnused(column)));
    const lines = rows.map(({ number, cells, role, reason }) => {
      const heading = element("label", {}, role === "header" ? `${labels.header} ${number}` : String(number));
      heading.append(...header(number, `${labels.header} ${number}`));
      const isOut = role === "left out" && Boolean(reason);
      return line(role === "header" ? "stepper-names" : "", [heading], (column, place) =>
        text(cells[place] ?? "", isOut || isUnused(column), reason || column?.reason),
      );
    });
    return element("table", {}, element("thead", {}, ...(columns.length ? choices : [])), element("tbody", {}, names, ...lines));
  }
}
