// The host's list of seats: a code for each phone, and handing a command to somebody else.

import { button, el, fill, given, link, one, paragraphs } from "./dom.js";
import { complain } from "./messages.js";
import { ask } from "./server.js";

const NO_LAN =
  "These open only on this computer. For phones, start the page with `etherflyer serve --lan`.";
const ONLOOKERS = -1;

/**
 * @param {number} command
 * @param {string} holder
 */
function handOver(command, holder) {
  ask("play/seat", { file: given.file, command, holder }).catch(complain).then(showSeats);
}

/**
 * A code is folded away, as whoever scans it has the seat.
 * @param {string} site
 * @param {string} key
 * @param {string} name
 * @param {number} command
 */
function invitation(site, key, name, command) {
  const [href, id] = [`${site}/${key}/`, `code${command}`];
  return el(
    "details",
    { class: "invitation", name: "code", id, open: one(`#${id}`)?.open },
    el("summary", {}, `Code for ${name}`),
    el("img", {
      src: link("play/code", { key }),
      alt: `QR code for ${name}`,
      width: 220,
      height: 220,
    }),
    el("a", { href, target: "_blank", class: "file-name" }, href),
    button("Revoke, and make a new code", () => handOver(command, "phone")),
  );
}

export async function showSeats() {
  const found = await ask(link("play/seats", { file: given.file })).catch(complain);
  if (!found) return;
  const { seats, holders, site, lan, onlookers } = found;
  const rows = seats.flatMap((/** @type {any} */ seat, /** @type {number} */ command) => {
    const options = Object.entries(holders).map(([value, words]) =>
      el("option", { value, selected: value === seat.holder }, words),
    );
    const id = `holder-${command}`;
    const select = el(
      "select",
      { id, change: ({ target }) => handOver(command, target.value) },
      ...options,
    );
    return [
      el("div", { class: "field" }, el("label", { for: id }, seat.name), select),
      seat.key && invitation(site, seat.key, seat.name, command),
    ];
  });
  const watching = invitation(site, onlookers, "onlookers", ONLOOKERS);
  fill(one("#seats > div"), ...paragraphs(lan ? [] : [NO_LAN]), ...rows, watching);
  if (one("#seats").open) return;
  one("#seats details").open = seats.some((/** @type {any} */ { key }) => key);
  one("#seats").showModal();
}
