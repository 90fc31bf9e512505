// Small helpers for the page's elements. Words go in as text, never as markup.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Setting a property to what it already is would still have the browser lay out the page.
export function update(target, properties) {
  for (const [name, value] of Object.entries(properties)) if (target[name] !== value) target[name] = value;
}

export function fill(template, values) {
  return template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function setOptions(menu, options, value) {
  const listed = JSON.stringify(options);
  if (menu.listed !== listed) menu.replaceChildren(...options.map(([key, text]) => new Option(text, key)));
  update(menu, { listed, value: String(value) });
}

// Change the page. If that hides, disables or removes the focused control, `home` takes the keys.
export function keepingFocus(scope, home, change) {
  const isOurs = document.activeElement !== home && scope.contains(document.activeElement);
  change();
  if (!isOurs) return;
  const focused = document.activeElement;
  const isHidden = () => !focused.getClientRects().length || getComputedStyle(focused).visibility === "hidden";
  const isGone = !scope.contains(focused) || focused.disabled || isHidden();
  if (isGone) home.focus({ preventScroll: true });
}
