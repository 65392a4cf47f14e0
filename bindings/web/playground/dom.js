export const byId = (id) => document.getElementById(id);

/** Strings among the children become text, and are never read as HTML. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const TOAST_MILLISECONDS = 9000;

/** A short message at the foot of the page. With `undo`, it has a button for that. */
export function toast(text, undo) {
  const made = element("div", {}, text);
  const onclick = () => {
    made.remove();
    undo();
  };
  if (undo) made.append(element("button", { type: "button", onclick }, "Undo"));
  byId("toasts").replaceChildren(made);
  setTimeout(() => made.remove(), TOAST_MILLISECONDS);
}
