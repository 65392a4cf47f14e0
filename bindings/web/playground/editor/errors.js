// Marks each line that has an error, and shows the message under it.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { element } from "../dom.js";

class Note extends WidgetType {
  constructor(text) {
    super();
    this.text = text;
  }

  eq(other) {
    return other.text === this.text;
  }

  toDOM() {
    return element("div", { className: "error-note" }, this.text);
  }
}

/** Its value is a list of `{ line, reason }`. */
export const setErrors = StateEffect.define();

function marksOf(text, errors) {
  const marks = errors.flatMap(({ line: number, reason }) => {
    const line = text.line(Math.min(number, text.lines));
    const note = Decoration.widget({ widget: new Note(reason), block: true, side: 1 });
    return [Decoration.line({ class: "error-line" }).range(line.from), note.range(line.to)];
  });
  return Decoration.set(marks, true);
}

export const errorMarks = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const effect = effects.find((each) => each.is(setErrors));
    return effect ? marksOf(newDoc, effect.value) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
