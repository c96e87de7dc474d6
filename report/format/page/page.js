"use strict";
const byId = (id) => document.getElementById(id);
const rows = Array.from(document.querySelectorAll("#list > li"));
const firstPage = 25;
let limit = firstPage;

function show() {
  const severity = byId("severity").value;
  const check = byId("check").value;
  const path = byId("path").value.trim().toLowerCase();
  const onlyNew = byId("new").checked;
  let matches = 0;
  for (const row of rows) {
    const finding = row.dataset;
    const wanted = (!severity || finding.severity === severity) && (!check || finding.check === check) &&
      finding.path.toLowerCase().includes(path) && (!onlyNew || "new" in finding);
    row.hidden = !wanted || ++matches > limit;
  }
  byId("count").textContent = `Showing ${Math.min(matches, limit).toLocaleString("en")} of ${matches.toLocaleString("en")}`;
  byId("more").hidden = matches <= limit;
}

if (rows.length > 0) {
  byId("filters").hidden = false;
  byId("filters").addEventListener("input", () => {
    limit = firstPage;
    show();
  });
  byId("more").addEventListener("click", () => {
    limit *= 4;
    show();
  });
  byId("map")?.addEventListener("click", ({ target }) => {
    if (target.matches(".broken, .orphan")) {
      byId("severity").value = byId("check").value = "";
      byId("new").checked = false;
      byId("path").value = target.textContent;
      show();
      byId("path").focus();
    }
  });
  show();
}
