// The list of the gallery's effects, and of the user's own.
import { byId, element } from "./dom.js";
import { findDraft, ownDrafts } from "./drafts.js";
import { gallery } from "./stock.js";

const cards = new Map();

for (const { name, description } of gallery) {
  const picture = element("img", { loading: "lazy", alt: "", src: `pictures/${name}.webp` });
  cards.set(name, element("a", { href: `#${name}`, title: description }, picture, element("span", {}, name)));
  byId("stock").append(element("li", {}, cards.get(name)));
}

function ownCard(draft, current, onRemove) {
  const ariaCurrent = String(draft.id === current.id);
  const link = element(
    "a",
    { href: `#${draft.id}`, title: draft.title, ariaCurrent },
    element("span", {}, draft.title),
  );
  const remove = element(
    "button",
    { type: "button", ariaLabel: `Delete ${draft.title}`, onclick: () => onRemove(draft) },
    "✕",
  );
  return element("li", {}, link, remove);
}

export function showGallery(current, onRemove) {
  for (const [name, card] of cards) {
    card.ariaCurrent = String(name === current.id);
    card.lastChild.classList.toggle("edited", Object.keys(findDraft(name).files).length > 0);
  }
  byId("own").replaceChildren(...ownDrafts().map((draft) => ownCard(draft, current, onRemove)));
  byId("own-heading").hidden = ownDrafts().length === 0;
}

export const scrollToCurrent = () =>
  document.querySelector('#gallery [aria-current="true"]')?.scrollIntoView({ block: "nearest" });
