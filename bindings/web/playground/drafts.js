// What the user has typed, kept in localStorage. There is a draft for each of the gallery's effects, under its name, and
// one for each new effect, link and dropped script, so opening one never replaces another.
//
//   id, title
//   base    the name of the gallery's effect that it started from, or null
//   files   by path, each text that differs from the gallery's
//   good    the same, when it last played with no error
//   params  by name, the numbers of each that has been set
import { toast } from "./dom.js";
import { entryOf, OWN_FILE } from "./stock.js";

const PREFIX = "mote:draft:";
const LAST = "mote:last";

const drafts = new Map();
let hasWarned = false;

const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isRecordOf = (value, test) => isRecord(value) && Object.values(value).every(test);
const isText = (value) => typeof value === "string";
const isNumbers = (value) => Array.isArray(value) && value.length === 4 && value.every(Number.isFinite);

const textOf = ({ base, files }) => JSON.stringify([base, Object.entries(files).sort()]);

export const mainOf = ({ base }) => (base ? `${base}.lua` : OWN_FILE);
const isOwn = (draft) => !entryOf(draft.id);

/** For what comes from a link or from storage. */
export function isSound(draft) {
  if (!isRecord(draft) || !isRecordOf(draft.files, isText) || !isRecordOf(draft.params, isNumbers)) return false;
  return draft.base === null ? OWN_FILE in draft.files : entryOf(draft.base) !== undefined;
}

function store(change) {
  try {
    change(localStorage);
  } catch {
    if (!hasWarned)
      toast("This browser will not store your text, so a refresh would lose it. Share gives a link that keeps it.");
    hasWarned = true;
  }
}

function read(key, text) {
  try {
    const draft = JSON.parse(text);
    if (isSound(draft) && PREFIX + draft.id === key)
      drafts.set(draft.id, Object.assign(drafts.get(draft.id) ?? {}, draft));
  } catch {
    console.warn(`${key} in localStorage is damaged`);
  }
}

/** Reads what is stored, and gives the id of the draft that was last open. `onChange` hears of other tabs' edits. */
export function loadDrafts(onChange) {
  let last;
  store((storage) => {
    for (const key of Object.keys(storage)) if (key.startsWith(PREFIX)) read(key, storage.getItem(key));
    last = storage.getItem(LAST);
  });
  addEventListener("storage", ({ key, newValue }) => {
    if (!key?.startsWith(PREFIX) || newValue === null) return;
    const find = () => drafts.get(key.slice(PREFIX.length));
    const before = find() && textOf(find());
    read(key, newValue);
    if (find() && textOf(find()) !== before) onChange(find());
  });
  return last;
}

export function findDraft(id) {
  if (!drafts.has(id) && entryOf(id)) drafts.set(id, { id, title: id, base: id, files: {}, good: {}, params: {} });
  return drafts.get(id);
}

export const ownDrafts = () => [...drafts.values()].filter(isOwn).sort((a, b) => b.id.localeCompare(a.id));

export function saveDraft(draft) {
  drafts.set(draft.id, draft);
  store((storage) => storage.setItem(PREFIX + draft.id, JSON.stringify(draft)));
}

export function removeDraft(draft) {
  drafts.delete(draft.id);
  store((storage) => storage.removeItem(PREFIX + draft.id));
}

export const rememberOpen = (draft) => store((storage) => storage.setItem(LAST, draft.id));

/** The draft that has exactly this text, which is made if there is none. */
export function draftFor(title, { base = null, files, params }) {
  findDraft(base);
  const same = [...drafts.values()].find((draft) => textOf(draft) === textOf({ base, files }));
  let unique = title;
  for (let count = 2; ownDrafts().some((draft) => draft.title === unique); count++) unique = `${title} ${count}`;
  const draft = same ?? {
    id: `own-${Date.now().toString(36)}`,
    title: unique,
    base,
    files,
    good: base && {},
    params: {},
  };
  draft.params = params ?? draft.params;
  saveDraft(draft);
  return draft;
}
