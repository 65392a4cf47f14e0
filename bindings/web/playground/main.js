// The playground: which draft is open, and the page's buttons.
import blank from "./blank.lua";
import { byId, toast } from "./dom.js";
import { draftFor, findDraft, loadDrafts, rememberOpen, removeDraft, saveDraft } from "./drafts.js";
import { listenForFiles, readScript } from "./drops.js";
import { scrollToCurrent, showGallery } from "./gallery.js";
import { imagesIn, loadImages } from "./images.js";
import { LINK_START, linkTo, readLink } from "./links.js";
import { entryOf, OWN_FILE } from "./stock.js";
import { Workbench } from "./workbench.js";

const FIRST = "campfire";

const bench = new Workbench(refreshGallery);

/** What fails is told to the user, and the page goes on. */
const telling =
  (action) =>
  async (...values) => {
    try {
      await action(...values);
    } catch (error) {
      toast(error.message);
    }
  };

function refreshGallery() {
  if (bench.draft) showGallery(bench.draft, remove);
}

function remove(draft) {
  removeDraft(draft);
  if (draft.id === bench.draft.id) location.hash = FIRST;
  refreshGallery();
  toast(`${draft.title} is deleted.`, () => {
    saveDraft(draft);
    refreshGallery();
  });
}

async function open(draft) {
  history.replaceState(null, "", `#${draft.id}`);
  rememberOpen(draft);
  document.title = `${draft.title} · mote playground`;
  byId("title").textContent = entryOf(draft.id)?.description ?? draft.title;
  showGallery(draft, remove);
  scrollToCurrent();
  await bench.open(draft);
}

async function draftInAddress(hash) {
  if (hash.startsWith(LINK_START)) {
    const linked = await readLink(hash);
    return draftFor(`shared ${linked.base ?? "effect"}`, linked);
  }
  const draft = findDraft(hash.slice(1));
  if (hash && !draft)
    throw new Error("This link leads to no effect here. To pass one on, use the link that Share gives.");
  return draft;
}

const last = loadDrafts((draft) => {
  if (draft === bench.draft) bench.open(draft);
  refreshGallery();
});

const follow = telling(async () => {
  const { hash } = location;
  const draft = await draftInAddress(hash).catch((error) => toast(error.message));
  if (hash !== location.hash) return;
  if (draft || !bench.draft) await open(draft ?? findDraft(last) ?? findDraft(FIRST));
  else history.replaceState(null, "", `#${bench.draft.id}`);
});

function openOwn(title, text) {
  const { id } = draftFor(title, { files: { [OWN_FILE]: text } });
  location.hash = id;
  document.querySelector('#panes [value="code"]').click();
}

byId("new").onclick = () => openOwn("untitled", blank);
byId("revert").onclick = () => bench.revert();
byId("restart").onclick = () => bench.reopen();
byId("reframe").onclick = () => bench.reframe();
byId("reset-params").onclick = () => bench.resetParams();
byId("pause").onclick = () => bench.togglePause();

byId("share").onclick = telling(async () => {
  byId("link").value = await linkTo(bench.draft);
  byId("sharing-images").hidden = Object.keys(imagesIn(bench.draft.files)).length === 0;
  byId("copy").textContent = "Copy link";
  byId("sharing").showModal();
});

byId("copy").onclick = async () => {
  byId("link").select();
  const isCopied = await navigator.clipboard?.writeText(byId("link").value).then(
    () => true,
    () => false,
  );
  byId("copy").textContent = isCopied ? "Copied" : "Copy it from the box";
};

for (const button of byId("panes").children) {
  button.onclick = () => {
    document.body.dataset.pane = button.value;
    for (const other of byId("panes").children) other.ariaPressed = String(other === button);
  };
}

listenForFiles(
  telling(async (file, event) => {
    if (/\.lua$/i.test(file.name)) openOwn(file.name.slice(0, -4), await readScript(file));
    else await bench.useImage(file, event);
  }),
);

await loadImages();
addEventListener("hashchange", follow);
follow();
