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
      upload: "Then upload your file again.",
      wake: "Run them now",
    },
    ko: {
      still: "지금은 정지된 그림입니다.",
      how: "재생기를 쓰려면 이 셀과 그 위의 셀을 실행하세요.",
      upload: "그런 다음 파일을 다시 올리세요.",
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

  const outputsOf = ({ model: { outputs } }) => Array.from({ length: outputs?.length ?? 0 }, (_, i) => outputs.get(i));

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function rendererFor(Panel, app, notebook) {
    const hasKernel = ({ data }) => WIDGET in data && notebook.sessionContext.session?.kernel?.hasComm(data[WIDGET].model_id);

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
        this.model = model;
        const isLive = hasKernel(model);
        const showing = isLive ? model.data[WIDGET].model_id : (model.data["image/png"] ?? "");
        if (showing === this.showing) return;
        this.showing = showing;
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
        const { still, how, upload, wake } = WORDS[lang];
        const button = element("button", { type: "button", onclick: () => this.wake() }, wake);
        // Enter and space are for the button, not the notebook.
        button.onkeydown = (event) => !event.shiftKey && ["Enter", " "].includes(event.key) && event.stopPropagation();
        const shown = new Panel();
        shown.addClass("stepper-still");
        shown.node.append(element("p", { lang }, element("b", {}, still), data[STILL]?.is_upload ? `${how} ${upload}` : how, button));
        if (data["image/png"]) shown.node.append(element("img", { src: `data:image/png;base64,${data["image/png"]}`, alt: still }));
        return shown;
      }

      // From below the last live player, so that none is reset; one by one, so that an error clears nothing.
      async wake() {
        const { content } = notebook;
        const target = this.cell;
        const above = content.widgets.slice(0, content.widgets.indexOf(target));
        const start = above.findLastIndex((cell) => outputsOf(cell).some(hasKernel)) + 1;
        for (const cell of [...above.slice(start), target].filter(({ model }) => model.type === "code")) {
          if (app.shell.currentWidget !== notebook) return;
          content.deselectAll();
          content.activeCellIndex = content.widgets.indexOf(cell);
          target.node.toggleAttribute("data-stepper-wants-keys", cell === target);
          await app.commands.execute("notebook:run-cell");
          if (outputsOf(cell).some(({ type }) => type === "error")) return content.scrollToItem(content.activeCellIndex);
        }
      }

      // What the student has done goes into the notebook, to be saved with it.
      keep({ still, about, stored, place }) {
        const { model, cell } = this;
        if (cell && place !== null) {
          const kept = Object.entries({ ...cell.model.getMetadata("stepper"), [place]: stored }).filter(([, value]) => value);
          if (kept.length) cell.model.setMetadata("stepper", Object.fromEntries(kept));
          else cell.model.deleteMetadata("stepper");
        }
        if (!model.data["image/png"]) return; // a box of widgets has no still
        const bytes = new Uint8Array(still.buffer, still.byteOffset, still.byteLength);
        const png = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
        model.setData({ data: { ...model.data, "image/png": png, [STILL]: about } });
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
