// A scenario, to be read.

import { fill, given, one } from "./dom.js";
import { complain } from "./messages.js";
import { meterOf } from "./meter.js";
import { download, watch } from "./server.js";
import { Table } from "./table.js";

const { width = 3, depth = 2 } = given.scene.table ?? {};
one("#table").style.aspectRatio = Math.max(1, Math.min(2, width / depth));
const table = new Table(one("#table"));
table.show(given.scene);
table.fitAll();
if (given.meter) fill(one("#meter"), ...meterOf(given.meter));

const paper = sessionStorage.getItem("paper"); // as it was last chosen for printing
const pack = one("#pack");
if (paper) pack.search += `&paper=${paper}`;
pack.append(paper === "letter" ? " (Letter)" : " (A4)");
pack.addEventListener("click", (/** @type {Event} */ event) => {
  event.preventDefault();
  download(pack.href).catch(complain);
});

// A link alone never starts work: the form is sent only if this was really pressed.
one("#again")?.addEventListener("click", () => sessionStorage.setItem("again", "yes"));

if (given.file.includes(".")) watch(given.file, given.stamp, () => location.reload());
