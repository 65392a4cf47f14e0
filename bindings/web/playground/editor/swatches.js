// Puts a colour picker in front of each "#rrggbb".
import { Decoration, MatchDecorator, ViewPlugin, WidgetType } from "@codemirror/view";
import { element } from "../dom.js";

class Swatch extends WidgetType {
  constructor(color) {
    super();
    this.color = color;
  }

  eq(other) {
    return other.color === this.color;
  }

  toDOM(view) {
    const input = element("input", {
      type: "color",
      className: "swatch",
      value: this.color,
      tabIndex: -1,
      ariaLabel: "Pick a colour",
    });
    input.oninput = () => {
      const from = view.posAtDOM(input) + 1;
      view.dispatch({ changes: { from, to: from + input.value.length, insert: input.value }, userEvent: "input" });
    };
    return input;
  }

  /** A new element would close the picker. */
  updateDOM(input) {
    input.value = this.color;
    return true;
  }
}

const matcher = new MatchDecorator({
  regexp: /["'](#[\da-f]{6})(?:[\da-f]{2})?["']/gi,
  decorate: (add, from, _to, match) => add(from, from, Decoration.widget({ widget: new Swatch(match[1]), side: 1 })),
});

export const swatches = ViewPlugin.define(
  (view) => ({
    decorations: matcher.createDeco(view),
    update(update) {
      this.decorations = matcher.updateDeco(update, this.decorations);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);
