// Saying who commands, and beginning a game.

import { all, fill, given, link, one, paragraphs } from "./dom.js";
import { ask, Refusal } from "./server.js";

const PEOPLE = 2; // the choices of holder that come before the captains
const form = one("#start");
const holders = () => all("select", form).map(({ value }) => value);

const atTable = () => form.elements.where.value === "table";

function follow() {
  [one("#on-screen").hidden, one("#at-table").hidden] = [atTable(), !atTable()];
  for (const select of all("select", form)) {
    for (const option of [...select.options].slice(PEOPLE)) option.disabled = atTable();
    if (atTable() && select.selectedIndex >= PEOPLE) select.value = "here";
  }
  one("#no-lan")?.toggleAttribute("hidden", !holders().includes("phone"));
}

form.addEventListener("change", follow);
follow();

form.addEventListener("submit", async (/** @type {Event} */ event) => {
  event.preventDefault();
  const [begin, { teach, brisk }] = [one("button", form), form.elements];
  const start = {
    file: given.file,
    holders: holders(),
    teach: teach.checked,
    brisk: brisk.checked,
  };
  begin.disabled = true;
  try {
    const { file } = await ask("play", { ...start, on_table: atTable() });
    if (start.holders.includes("phone")) sessionStorage.setItem("invite", file);
    location.replace(link("play", { file }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(one(".problems", form), ...paragraphs([error.message], "problem"));
    begin.disabled = false;
  }
});
