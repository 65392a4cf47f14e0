// CodeMirror, set up for Lua. Each file keeps its cursor and its history of undo while another is shown.
import { indentWithTab } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";
import { errorMarks, setErrors } from "./errors.js";
import { swatches } from "./swatches.js";
import { theme } from "./theme.js";
import { wrapping } from "./wrapping.js";

export class Editor {
  #states = new Map();
  #key;
  #extensions;

  /** `onEdit` gets the whole text after each change. */
  constructor(parent, onEdit) {
    this.#extensions = [
      basicSetup,
      keymap.of([indentWithTab]),
      StreamLanguage.define(lua),
      theme,
      errorMarks,
      swatches,
      wrapping,
      EditorView.contentAttributes.of({ "aria-label": "Lua source" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit(this.text)),
      // drops.js takes the files.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => dataTransfer.files.length > 0 }),
    ];
    this.view = new EditorView({ parent, extensions: [theme, EditorView.editable.of(false)] });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  get cursor() {
    return this.view.state.selection.main.head;
  }

  show(key, text) {
    this.#states.set(this.#key, this.view.state);
    const kept = this.#states.get(key);
    const isSame = kept?.doc.toString() === text;
    if (isSame && key === this.#key) return;
    this.#key = key;
    this.view.setState(isSame ? kept : EditorState.create({ doc: text, extensions: this.#extensions }));
    this.view.dispatch({ scrollIntoView: true });
  }

  /** An edit like any other, which can be undone. */
  replace({ from = 0, to = this.view.state.doc.length, insert }) {
    this.view.dispatch({ changes: { from, to, insert }, selection: { anchor: from }, scrollIntoView: true });
  }

  markErrors(errors) {
    this.view.dispatch({ effects: setErrors.of(errors) });
  }

  goTo(number) {
    const { doc } = this.view.state;
    const { to } = doc.line(Math.min(Math.max(number, 1), doc.lines));
    this.view.dispatch({ selection: { anchor: to }, effects: EditorView.scrollIntoView(to, { y: "center" }) });
    this.view.focus();
  }
}
