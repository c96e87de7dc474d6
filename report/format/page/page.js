"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const form = byId("filters");
const defaults = { show: data.hasBase ? "change" : "all", severity: "", check: "", folder: "", fixable: "" };
const severities = ["error", "warn", "info"];
const firstPage = 25;
const shownFolders = 12;
let limit = firstPage;

// Text from the repository only ever becomes a text node.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const filters = () => ({ ...defaults, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) });
const address = (chosen) => "#" + new URLSearchParams(Object.entries(chosen).filter(([name, value]) => value !== defaults[name]));
const folderOf = (chosen) => chosen.folder.trim().replace(/^\.?\/+|\/+$/g, "");

function matching(chosen) {
  const folder = folderOf(chosen);
  return data.findings.filter((f) => (chosen.show === "change" ? f.state : f.state !== "fixed") &&
    (!chosen.severity || f.severity === chosen.severity) && (!chosen.check || f.check === chosen.check) && (!chosen.fixable || f.fixable) &&
    (!folder || f.path === folder || f.path.startsWith(folder + "/")));
}

// A row is one finding, or all that have one cause.
function rowsOf(findings) {
  const groups = new Map();
  const keyOf = (f) => f.group && [f.check, f.severity, f.state, f.group].join("\n");
  for (const f of findings) {
    const key = keyOf(f);
    if (key) (groups.get(key) ?? groups.set(key, []).get(key)).push(f);
  }
  return findings.flatMap((f) => {
    const members = groups.get(keyOf(f)) ?? [];
    return members.length < data.minGroup ? [[f]] : members[0] === f ? [members] : [];
  });
}

// A fold makes its content when it is first opened.
function fold(summary, content, isOpen) {
  const details = element("details", { open: isOpen }, element("summary", {}, ...summary));
  const fill = () => details.open && details.childElementCount === 1 && details.append(content());
  details.addEventListener("toggle", fill);
  fill();
  return element("li", {}, details);
}

function label(f) {
  const word = f.state === "fixed" ? "fixed" : f.severity;
  return [element("b", { className: word }, word), " ", f.state === "new" && element("mark", {}, "new"), " "];
}

function explanation(f) {
  const check = data.checks[f.check] ?? {};
  const code = (text) => element("code", {}, text);
  const diff = f.diff && element("pre", {}, element("del", {}, "- " + f.diff[0]), element("ins", {}, "+ " + f.diff[1]));
  const takesComment = f.line && /\.(md|mdc|markdown)$/i.test(f.path);
  const terms = {
    Line: !diff && f.excerpt && f.excerpt !== "---" && [element("pre", {}, f.excerpt)],
    Check: [code(f.check), `: ${check.summary}. `, code("dreamcheck explain " + f.check), " has its rules."],
    Level: [data.levels[f.reason] ?? data.levels[f.severity]],
    Fix: f.state !== "fixed" && (f.fixable ? [diff, "Run ", code("dreamcheck --fix"), "."] : check.remedy && [check.remedy + "."]),
    Ignore: f.state !== "fixed" && (takesComment ? ["Put ", code(`<!-- dreamcheck-ignore ${f.check} -->`), " on the line above."] :
      ["Set ", code(`${f.check}: off`), " in .dreamcheck.yml, under checks or overrides."]),
  };
  return element("dl", {}, ...Object.entries(terms).flatMap(([term, parts]) => parts ? [element("dt", {}, term), element("dd", {}, ...parts)] : []));
}

function findingRow(f) {
  const place = element("code", {}, f.path + (f.line ? ":" + f.line : ""));
  const summary = [...label(f), f.url ? element("a", { href: f.url }, place) : place, ` ${f.message} `, element("span", { className: "dim whole" }, f.check + (f.fixable && f.state !== "fixed" ? " · has a fix" : ""))];
  return fold(summary, () => explanation(f), false);
}

function groupRow(members, isOpen) {
  const list = () => members.reduce((all, f) => (all.append(findingRow(f)), all), element("ul", { className: "rows" }));
  return fold([...label(members[0]), `${members.length.toLocaleString("en")} ${members[0].group}`], list, isOpen);
}

function showFolders(findings, chosen) {
  const parent = folderOf(chosen);
  const folders = new Map();
  for (const f of findings.filter((f) => f.state !== "fixed" && f.path && f.path !== parent)) {
    const end = f.path.indexOf("/", parent ? parent.length + 1 : 0);
    const name = end < 0 ? f.path : f.path.slice(0, end);
    const folder = folders.get(name) ?? folders.set(name, { name, isFile: end < 0, error: 0, warn: 0, info: 0, files: new Set() }).get(name);
    folder[f.severity]++;
    folder.files.add(f.path);
  }
  const ranked = [...folders.values()].sort((a, b) => b.error - a.error || b.warn - a.warn || b.info - a.info);
  const shown = ranked.slice(0, shownFolders);
  const most = Math.max(...shown.map((folder) => folder.error + folder.warn + folder.info));
  const row = (folder) => {
    const bar = element("span", { className: "bar" }, ...severities.map((severity) => {
      const part = element("span", { className: severity });
      part.style.width = `${100 * folder[severity] / most}%`;
      return part;
    }));
    const documents = Object.hasOwn(data.documents, folder.name) ? `; it has ${count(data.documents[folder.name], "document")}` : "";
    const tally = [folder.error && count(folder.error, "error"), folder.warn && count(folder.warn, "warning"), folder.info && `${folder.info.toLocaleString("en")} info`].filter(Boolean).join(", ");
    const text = element("span", {}, folder.name + (folder.isFile ? "" : "/"),
      element("span", { className: "dim note" }, tally + (folder.isFile ? "" : ` in ${count(folder.files.size, "file")}${documents}`)));
    return element("li", {}, element("a", { href: address({ ...chosen, folder: folder.name }) }, text, bar));
  };
  byId("folders").replaceChildren(...shown.map(row), ranked.length > shown.length ? element("li", { className: "dim" }, `and ${ranked.length - shown.length} more`) : "");
  byId("places").replaceChildren(...ranked.slice(0, 200).map(({ name }) => element("option", { value: name })));
  Object.assign(byId("up"), { hidden: !parent, href: address({ ...chosen, folder: parent.slice(0, Math.max(parent.lastIndexOf("/"), 0)) }) });
  byId("map").hidden = !parent && ranked.length === 0;
}

function show(chosen = filters(), forPrint = false) {
  for (const name of Object.keys(defaults)) form.elements[name][name === "fixable" ? "checked" : "value"] = chosen[name];
  const findings = matching(chosen);
  const rows = rowsOf(findings);
  const shown = forPrint ? rows : rows.slice(0, limit);
  const list = document.createDocumentFragment();
  for (const members of shown) list.append(members.length === 1 ? findingRow(members[0]) : groupRow(members, forPrint));
  byId("list").replaceChildren(list);
  const hidden = data.findings.filter((f) => f.state !== "fixed").length - findings.filter((f) => f.state !== "fixed").length;
  byId("count").textContent = count(findings.length, "finding") + (hidden > 0 ? `; the filters hide ${hidden.toLocaleString("en")}` : "");
  byId("more").hidden = shown.length === rows.length;
  showFolders(findings, chosen);
}

function choose(chosen) {
  if (address(chosen) !== address(filters())) history.pushState(null, "", address(chosen));
  limit = firstPage;
  show();
}

form.hidden = data.findings.length === 0;
form.elements.check.append(...[...new Set(data.findings.map((f) => f.check))].sort().map((id) => element("option", {}, id)));
const submit = (event) => {
  event.preventDefault();
  choose({ fixable: "", ...Object.fromEntries(new FormData(form)) });
};
form.addEventListener("change", submit);
form.addEventListener("submit", submit);
byId("clear").addEventListener("click", () => choose({ ...defaults, show: "all" }));
byId("more").addEventListener("click", () => {
  const next = limit;
  limit *= 4;
  show();
  byId("list").children[next].querySelector("summary").focus();
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("#advice a, #map a");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  choose({ ...defaults, ...Object.fromEntries(new URLSearchParams(link.hash.slice(1))) });
  (!link.closest("#advice") && byId("folders").querySelector("a") || byId("count")).focus();
});
addEventListener("popstate", () => choose(filters()));
addEventListener("beforeprint", () => show(location.hash.length > 1 ? filters() : { ...defaults, show: "all" }, true));
addEventListener("afterprint", () => show());
show();
