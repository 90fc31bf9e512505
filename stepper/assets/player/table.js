// The Upload and Columns controls. Names from a file go in as text, never as markup.

const PART_BYTES = 4e6; // Jupyter's server closes the connection on a message over 10 MB

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

async function upload(model, file) {
  if (file.size > model.get("state").most_bytes) return model.send({ type: "too_large", value: file.name });
  for (let start = 0; start === 0 || start < file.size; start += PART_BYTES) {
    const part = { type: "part", name: file.name, first: start === 0, last: start + PART_BYTES >= file.size };
    model.send(part, undefined, [await file.slice(start, start + PART_BYTES).arrayBuffer()]);
  }
}

function render({ model, el }) {
  const className = "jupyter-widgets jupyter-button widget-button";
  const picker = element("input", { type: "file", hidden: true });
  const uploadButton = element("button", { className: `${className} stepper-upload`, onclick: () => picker.click() });
  const columnsButton = element("button", { className: `${className} stepper-open-columns` });
  const panel = element("fieldset", { className: "stepper-columns" });
  el.append(picker, uploadButton, columnsButton, panel);
  columnsButton.onclick = () => model.send({ type: "open" });
  picker.onchange = async () => {
    uploadButton.disabled = true;
    await Promise.allSettled([...picker.files].map((file) => upload(model, file)));
    picker.value = ""; // so that the same file can be chosen again, once it is mended
    uploadButton.disabled = false;
  };

  const ticked = () => [...panel.querySelectorAll("input:checked")].map((box) => box.value);
  const checkbox = (value) => {
    const onchange = () => model.send({ type: "columns", value: ticked() });
    return element("label", {}, element("input", { type: "checkbox", value, onchange }), value);
  };
  const menu = (type, labels, [value, ...choices]) => {
    const options = [new Option(labels.none, ""), ...choices.map((choice) => new Option(choice.trim() || labels.space, choice))];
    const select = element("select", { name: type }, ...options);
    select.value = value ?? "";
    select.onchange = () => model.send({ type, value: select.value || null });
    return element("label", { className: "stepper-column-menu" }, labels[type], select);
  };

  let listed;
  function update() {
    const { labels, has_columns, open, columns, chosen, classes, decimal, sep } = model.get("state");
    if (!labels) return;
    Object.assign(uploadButton, { textContent: labels.upload, title: labels.upload_tip });
    Object.assign(columnsButton, { textContent: labels.columns, hidden: !has_columns, ariaExpanded: open });
    columnsButton.classList.toggle("mod-active", open);
    Object.assign(panel, { hidden: !open, ariaLabel: labels.columns });
    // Only a new list makes new elements, so that a tick does not cost the keyboard its place.
    if (listed !== (listed = JSON.stringify([labels, columns, classes, decimal, sep]))) {
      const menus = Object.entries({ classes, decimal, sep }).filter(([, choices]) => choices);
      panel.replaceChildren(...columns.map(checkbox), ...menus.map(([type, choices]) => menu(type, labels, choices)));
    }
    const wanted = new Set(chosen);
    for (const box of panel.querySelectorAll("input")) box.checked = wanted.has(box.value);
  }
  update();
  model.on("change:state", update);
  return () => model.off("change:state", update);
}

export default { render };
