// One control for a setting: a menu, a switch, or a number with or without a slider.

import { element, setOptions, update } from "./dom.js";
import { newGesture } from "./outbox.js";

const HANGUL = /[ᄀ-ᇿ㄰-㆏가-힯]/g;

// `set` takes the new value, and the gesture that it belongs to.
export function newField({ name, kind, stops }, set) {
  const caption = element("span");
  const node = element("span", { className: "stepper-field" });
  const labelled = (...children) => element("label", { className: `stepper-set-${name}` }, ...children);
  const show = { menu: menuField, switch: switchField, number: numberField }[kind]({ name, stops, node, caption, labelled, set });
  return {
    node,
    show(field, isAwaited) {
      update(node, { hidden: Boolean(field.hidden) });
      update(caption, { textContent: field.label });
      if (!isAwaited) show(field);
    },
  };
}

function menuField({ node, caption, labelled, set }) {
  const menu = element("select", { onchange: () => set(menu.value) });
  node.append(labelled(caption, menu));
  return ({ options, value, label }) => {
    update(menu, { ariaLabel: label });
    setOptions(menu, options, value);
  };
}

function switchField({ node, caption, labelled, set }) {
  const box = element("input", { type: "checkbox", onchange: () => set(box.checked) });
  node.append(labelled(box, caption));
  return ({ value }) => update(box, { checked: value });
}

function numberField({ name, stops, node, caption, labelled, set }) {
  const box = element("input", { inputMode: "decimal", autocomplete: "off" });
  const slider = element("input", { type: "range", className: `stepper-slide-${name}` });
  let field, gesture;
  const write = (value) => Object.assign(box, { value, defaultValue: value });
  node.append(caption, ...(stops ? [slider] : []), labelled(box));
  // A quiz key, pressed with a Korean input method on, cannot be kept out of the box.
  box.oninput = () => update(box, { value: box.value.replace(HANGUL, "") });
  box.onchange = () => isEdited(box) && set(write(box.value.trim()).value);
  box.onkeydown = (event) => {
    const by = field.whole && { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Escape") box.value = box.defaultValue;
    if (!by || event.defaultPrevented || !/^\d+$/.test(box.value)) return;
    event.preventDefault();
    set(write(String(Number(box.value) + by)).value);
  };
  slider.onpointerdown = slider.onkeydown = (event) => event.repeat || (gesture = newGesture());
  slider.oninput = () => set(write(field.stops[slider.valueAsNumber]).value, gesture);
  return (shown) => {
    field = shown;
    update(box, { ariaLabel: field.label, className: field.whole ? "" : "stepper-fraction" });
    if (!isEdited(box) && box.value !== field.value) write(field.value);
    if (!stops) return;
    update(slider, { max: String(field.stops.length - 1), ariaLabel: field.label, ariaValueText: field.value });
    if (!slider.matches(":active")) update(slider, { value: String(field.notch) });
  };
}

// Whether a box holds typing that has not been entered.
export function isEdited(input) {
  return input.type === "text" && input.value !== input.defaultValue;
}
