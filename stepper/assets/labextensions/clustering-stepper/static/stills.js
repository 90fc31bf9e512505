// A JupyterLab extension. A player's output is live while its kernel knows it, and a still otherwise.
// It is written as JupyterLab loads it, so it needs no build.

{
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const STILL = "application/vnd.stepper.still+json";
  const WATCH_MS = 250; // nothing signals that a reloaded page has found its widgets again
  // Here and not with the other text, since they are needed just when there is no Python.
  const WORDS = {
    en: {
      still: "This is a still picture.",
      how: "To wake the player, run this cell and the cells above it.",
      wake: "Run them now",
    },
    ko: {
      still: "지금은 정지된 그림입니다.",
      how: "재생기를 쓰려면 이 셀과 그 위의 셀을 실행하세요.",
      wake: "여기까지 실행",
    },
  };
  const STYLES = `
    .stepper-still { max-width: 960px; border: 1px dashed var(--jp-border-color1); border-radius: 8px; overflow: hidden; }
    .stepper-still p { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 8px; margin: 0; padding: 6px 12px;
      background: var(--jp-layout-color2); color: var(--jp-ui-font-color1); font: 14px var(--jp-ui-font-family); }
    .stepper-still button { margin-left: auto; padding: 4px 12px; border: 0; border-radius: 5px; cursor: pointer;
      background: var(--jp-brand-color1); color: #fff; font: inherit; }
    .stepper-still img { display: block; width: 100%; }`;

  const isPlayer = (data) => String(data["text/plain"]).includes("<Player of ") && ("image/png" in data || WIDGET in data);

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function rendererFor(Panel, app, notebook) {
    return class PlayerOutput extends Panel {
      constructor() {
        super();
        this.node.addEventListener("stepper-keep", ({ detail }) => this.keep(detail));
        this.watch = setInterval(() => this.model && this.renderModel(this.model), WATCH_MS);
      }

      dispose() {
        clearInterval(this.watch);
        super.dispose();
      }

      get cell() {
        return notebook.content.widgets.find((cell) => cell.node.contains(this.node));
      }

      // Only a widget that the kernel vouches for is shown, so an untrusted notebook runs nothing.
      async renderModel(model) {
        const id = (this.model = model).data[WIDGET]?.model_id;
        const isLive = id && notebook.sessionContext.session?.kernel?.hasComm(id);
        if (this.showing === (this.showing = isLive ? id : model.data["image/png"] ?? "")) return;
        const hadFocus = this.node.contains(document.activeElement);
        this.widgets[0]?.dispose();
        const shown = isLive ? notebook.content.rendermime.createRenderer(WIDGET) : this.still(model.data);
        this.addWidget(shown);
        if (hadFocus) this.cell?.node.focus({ preventScroll: true });
        if (isLive) await shown.renderModel(model);
      }

      still(data) {
        const isKorean = data[STILL] ? data[STILL].lang === "ko" : /(^|\/)ko\//.test(notebook.context.path);
        const lang = isKorean ? "ko" : "en";
        const { still, how, wake } = WORDS[lang];
        const button = element("button", { type: "button", onclick: () => this.wake() }, wake);
        // Enter and space are for the button, not the notebook.
        button.onkeydown = (event) => !event.shiftKey && ["Enter", " "].includes(event.key) && event.stopPropagation();
        const shown = new Panel();
        shown.addClass("stepper-still");
        shown.node.append(element("p", { lang }, element("b", {}, still), how, button));
        if (data["image/png"]) shown.node.append(element("img", { src: `data:image/png;base64,${data["image/png"]}`, alt: still }));
        return shown;
      }

      async wake() {
        const { content } = notebook;
        const { node } = this.cell;
        content.activeCellIndex = content.widgets.indexOf(this.cell);
        content.deselectAll();
        content.extendContiguousSelectionTo(0);
        const running = app.commands.execute("notebook:run-cell");
        content.deselectAll();
        content.activeCellIndex = content.widgets.findIndex((cell) => cell.node === node);
        await running;
      }

      // What the student has done goes into the notebook, to be saved with it.
      keep({ still, stored, lang }) {
        const { model, cell } = this;
        if (!cell || !model.data["image/png"]) return;
        const bytes = new Uint8Array(still.buffer, still.byteOffset, still.byteLength);
        const png = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
        const outputs = Array.from({ length: cell.model.outputs.length }, (_, i) => cell.model.outputs.get(i));
        const place = outputs.filter(({ data }) => STILL in data).indexOf(model);
        const kept = { ...cell.model.getMetadata("stepper"), [place]: stored };
        if (!stored) delete kept[place];
        if (Object.keys(kept).length) cell.model.setMetadata("stepper", kept);
        else cell.model.deleteMetadata("stepper");
        model.setData({ data: { ...model.data, "image/png": png, [STILL]: { lang } } });
      }
    };
  }

  function extend(Panel, app, notebook) {
    const { rendermime } = notebook.content;
    const PlayerOutput = rendererFor(Panel, app, notebook);
    rendermime.addFactory({ safe: true, mimeTypes: [STILL], createRenderer: () => new PlayerOutput() });
    // By its text, since a player inside a box of widgets has no type of its own.
    const preferred = rendermime.preferredMimeType.bind(rendermime);
    rendermime.preferredMimeType = (data, safe) => (isPlayer(data) ? STILL : preferred(data, safe));
  }

  let shared;
  const plugin = {
    id: "clustering-stepper:stills",
    autoStart: true,
    async activate(app) {
      const versions = Object.values(shared["@lumino/widgets"]);
      const { Panel } = (await (versions.find(({ loaded }) => loaded) ?? versions[0]).get())();
      document.head.append(element("style", {}, STYLES));
      app.docRegistry.addWidgetExtension("Notebook", { createNew: (notebook) => extend(Panel, app, notebook) });
    },
  };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["clustering-stepper"] = {
    init: (scope) => void (shared = scope),
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
}
