// A list of the folder's files, and what can be done to each.

import { all, button, fill, given, link, one } from "./dom.js";
import { clearProblems, showProblems } from "./forms.js";
import { complain, go, toast } from "./messages.js";
import { ask, Refusal, watch } from "./server.js";

const dialog = one("#rename");
const form = one("form", dialog);

async function refresh() {
  const html = await (await fetch(location.href)).text();
  const fresh = one("#files", new DOMParser().parseFromString(html, "text/html"));
  if (!fresh || fresh.isEqualNode(one("#files"))) return;
  const focused = one("#files :focus");
  fill(one("#files"), ...fresh.childNodes);
  const twin = all("#files :is(a, button)").find((each) => focused?.isEqualNode(each));
  if (focused) (twin ?? one("#yours")).focus({ preventScroll: true });
}

/** @type {Record<string, (file: {file: string, title?: string, ticket?: string}) => Promise<void>>} */
const actions = {
  async rename({ file, title }) {
    clearProblems(form);
    form.dataset.file = file;
    form.to.value = title;
    dialog.showModal();
    form.to.select();
  },
  async copy({ file }) {
    const copied = await ask("copy", { file });
    await refresh();
    one("#yours").scrollIntoView();
    toast(`Copied to ${copied.file}.`);
  },
  async delete({ file }) {
    const { ticket } = await ask("delete", { file });
    await refresh();
    const undo = button("Undo", () => actions.restore({ file, ticket }).catch(complain));
    toast(`Deleted ${file}.`, undo);
    undo.focus();
  },
  async restore({ file, ticket }) {
    const restored = await ask("restore", { file, ticket });
    await refresh();
    toast(`Brought back ${restored.file}.`);
  },
  async shortcut() {
    const { file } = await ask("shortcut", {});
    toast(`“${file}” is now in your folder. Move it to your desktop, or wherever you like.`);
  },
};

/** @param {HTMLInputElement} input */
async function upload(input) {
  const [chosen] = input.files ?? [];
  if (!chosen) return;
  if (chosen.size > given.limit) {
    throw Refusal.of(`${chosen.name} is larger than the limit of ${given.limit / 1e6} MB.`);
  }
  const { file } = await ask(link("upload", { name: chosen.name }), chosen);
  if (input.dataset.upload) return go(link(input.dataset.upload, { file }), `Saved as ${file}.`);
  await refresh();
  toast(`Saved as ${file}.`);
}

one("#files").addEventListener("click", (/** @type {any} */ { target }) => {
  const action = actions[target.dataset.do];
  action?.({ ...target.closest("[data-file]")?.dataset }).catch(complain);
});

one("#files").addEventListener("change", async (/** @type {any} */ { target }) => {
  await upload(target).catch(complain);
  target.value = "";
});

form.addEventListener("submit", async (/** @type {Event} */ event) => {
  event.preventDefault();
  try {
    const { file } = await ask("rename", { file: form.dataset.file, to: form.to.value });
    dialog.close();
    await refresh();
    toast(`It is now ${file}.`);
  } catch (error) {
    showProblems(form, error)?.focus();
  }
});

watch("", given.stamp, () => !dialog.open && refresh());
