// The draft that is open: it joins the editor, the params and the stage.
import { byId, element, toast } from "./dom.js";
import { mainOf, saveDraft } from "./drafts.js";
import { Editor } from "./editor/editor.js";
import { addImage, editFor, imagesIn } from "./images.js";
import { showParams } from "./params.js";
import { Stage } from "./stage.js";
import { entryOf, isStockScript, stockText } from "./stock.js";

/** How long typing must pause before a reload. */
const TYPING_MILLISECONDS = 150;

/** A hook may fail some time after its reload, so a text counts as good only once it has played this long. */
const PROVING_MILLISECONDS = 500;

const DARK = { background: "#08090c" };

const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export class Workbench {
  #editor = new Editor(byId("editor"), (text) => this.#edit(text));
  #stage = new Stage(this);
  #onEdit;
  #path;
  #original;
  #status = {};
  #unsent = {};
  #sentImages = {};
  #revision = 0;
  #soundSince;
  #timer;
  #isPaused = false;

  /** `onEdit` is called after each change to the draft's text. */
  constructor(onEdit) {
    this.#onEdit = onEdit;
  }

  async open(draft) {
    const path = draft.id === this.draft?.id ? this.#path : mainOf(draft);
    this.wanted = draft;
    const original = await stockText(path);
    if (this.wanted !== draft) return;
    this.draft = draft;
    this.#status = {};
    this.#show(path, original);
    this.#showParams();
    this.reopen();
  }

  /** Plays the draft from its start. */
  reopen() {
    const { files, good, params, base } = this.draft;
    clearTimeout(this.#timer);
    this.#setPaused(false);
    this.#unsent = {};
    this.#sentImages = imagesIn(files);
    this.#soundSince = undefined;
    byId("code").dataset.state = "sent";
    const setting = entryOf(base)?.setting ?? DARK;
    const main = mainOf(this.draft);
    this.#stage.open({ files, good, params, setting, main, images: this.#sentImages, revision: ++this.#revision });
  }

  #show(path, original) {
    this.#path = path;
    this.#original = original;
    this.#editor.show(`${this.draft.id} ${path}`, this.draft.files[path] ?? original);
    this.#showTabs();
    this.#showErrors();
  }

  async #showFile(path, line) {
    const { draft } = this;
    const original = await stockText(path).catch((error) => toast(error.message));
    if (draft !== this.draft || (original ?? draft.files[path]) === undefined) return;
    this.#show(path, original);
    if (!line) return;
    document.querySelector('#panes [value="code"]').click();
    this.#editor.goTo(line);
  }

  #showTabs() {
    const { files, base } = this.draft;
    const others = [...(this.#status.scripts ?? []).filter(isStockScript), ...Object.keys(files), this.#path].sort();
    const tabs = [...new Set([mainOf(this.draft), ...others])].map((path) => {
      const className = base && path in files ? "edited" : "";
      const ariaPressed = String(path === this.#path);
      return element("button", { type: "button", className, ariaPressed, onclick: () => this.#showFile(path) }, path);
    });
    byId("tabs").replaceChildren(...tabs);
    byId("revert").hidden = this.#original === undefined || !(this.#path in files);
  }

  #showErrors() {
    const errors = this.#status.errors ?? [];
    this.#editor.markErrors(errors.filter(({ file, line }) => file === this.#path && line > 0));
    const button = ({ file = "", line, message }) =>
      element("button", { type: "button", onclick: () => this.#showFile(file, line) }, message);
    byId("problems").replaceChildren(...errors.map(button));
  }

  #showParams() {
    const params = this.#status.isPlaying ? this.#status.params : undefined;
    showParams(params, this.draft.params, (name, numbers) => this.setParams({ ...this.draft.params, [name]: numbers }));
  }

  setParams(params) {
    this.draft.params = params;
    saveDraft(this.draft);
    this.#stage.send("setParams", params);
  }

  resetParams() {
    this.setParams({});
    this.#showParams();
  }

  /** A default that the user has just typed wins over the param's slider. */
  #followDefaults(earlier = []) {
    const hasChanged = (name) =>
      earlier.some((old) => old.name === name && !this.#status.params.some((now) => isSame(now, old)));
    const kept = Object.entries(this.draft.params).filter(([name]) => !hasChanged(name));
    if (kept.length < Object.keys(this.draft.params).length) this.setParams(Object.fromEntries(kept));
    this.#showParams();
  }

  onStatus(status) {
    if (status.revision !== this.#revision) return;
    const earlier = this.#status;
    this.#status = status;
    if (!isSame(status.scripts, earlier.scripts)) this.#showTabs();
    if (!isSame(status.errors, earlier.errors) || status.revision !== earlier.revision) this.#showErrors();
    if (status.isPlaying && (!earlier.isPlaying || !isSame(status.params, earlier.params)))
      this.#followDefaults(earlier.params);

    const isSound = status.isPlaying && !status.compiling && status.errors.length === 0;
    byId("code").dataset.state = status.compiling ? "sent" : isSound ? "sound" : "broken";
    this.#soundSince = isSound ? (this.#soundSince ?? performance.now()) : undefined;
    if (!(performance.now() > this.#soundSince + PROVING_MILLISECONDS) || isSame(this.draft.good, this.draft.files))
      return;
    this.draft.good = { ...this.draft.files };
    saveDraft(this.draft);
  }

  onHalt() {
    this.#status = {};
    byId("code").dataset.state = "broken";
    this.#showErrors();
    this.#showParams();
  }

  #edit(text) {
    if (text === this.#original) delete this.draft.files[this.#path];
    else this.draft.files[this.#path] = text;
    saveDraft(this.draft);
    this.#unsent[this.#path] = text;
    this.#sendSoon();
    this.#showTabs();
    this.#onEdit();
  }

  #sendSoon() {
    this.#revision++;
    this.#soundSince = undefined;
    byId("code").dataset.state = "sent";
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (!this.#stage.isPlaying) return this.reopen();
      const images = Object.entries(imagesIn(this.draft.files)).filter(
        ([path, bytes]) => this.#sentImages[path] !== bytes,
      );
      Object.assign(this.#sentImages, Object.fromEntries(images));
      this.#stage.send("write", { ...Object.fromEntries(images), ...this.#unsent }, this.#revision);
      this.#unsent = {};
    }, TYPING_MILLISECONDS);
  }

  revert() {
    const { draft } = this;
    const [path, text] = [this.#path, this.#editor.text];
    this.#editor.replace({ insert: this.#original });
    toast(`${path} is as the gallery has it again.`, async () => {
      saveDraft(Object.assign(draft, { files: { ...draft.files, [path]: text } }));
      if (draft === this.draft) await this.open(draft);
      this.#onEdit();
    });
  }

  togglePause() {
    this.#setPaused(!this.#isPaused);
    this.#stage.send("pause", this.#isPaused);
  }

  #setPaused(isPaused) {
    this.#isPaused = isPaused;
    byId("pause").ariaPressed = String(isPaused);
  }

  reframe() {
    this.#stage.send("reframe");
  }

  /** `event` is the drop, if it was one. */
  async useImage(file, event) {
    const isOnEditor = event && byId("editor").contains(event.target);
    const dropped = isOnEditor ? this.#editor.view.posAtCoords({ x: event.clientX, y: event.clientY }) : null;
    const path = await addImage(file, (bytes) => this.#stage.findFault(bytes));
    if (path in imagesIn(this.draft.files)) {
      this.#sendSoon();
      return toast(`The effect now has the new ${path}.`);
    }
    const edit = editFor(this.#editor.text, dropped ?? this.#editor.cursor, path, (this.#status.distance ?? 4) / 10);
    if (edit) this.#editor.replace(edit);
    toast(
      edit ? `${file.name} is now the texture "${path}".` : `To use ${file.name}, give an emitter texture = "${path}".`,
    );
  }
}
