const byId = (id) => document.getElementById(id);
const { columns, nodes, steps } = JSON.parse(byId("data").textContent);
const groups = [...document.querySelectorAll("[data-node]")];
const lastStep = steps.length - 1;
let shown = 0;

// Names are only ever set as text, so none can be taken for markup.
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function latest(history) {
  return history.findLast(([step]) => step <= shown)?.[1];
}

function listTable({ name, length, rows }, added) {
  const row = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));
  const table = element("table", element("caption", `${name} (${length})`));
  if (columns.length) table.append(row("th", ["node", ...columns]));
  for (const [id, ...values] of rows) {
    table.appendChild(row("td", [nodes[id].name, ...values])).classList.toggle("added", added.includes(id));
  }
  if (length > rows.length) table.append(row("td", [`and ${length - rows.length} more`]));
  return element("div", table);
}

function showTree(step) {
  for (const group of groups) {
    const id = Number(group.dataset.node);
    const mark = latest(nodes[id].marks);
    group.setAttribute("class", latest(nodes[id].fates) ?? "unborn");
    group.classList.toggle("unmarked", !mark);
    group.classList.toggle("current", id === step.selected);
    // The solution would give the search away before its end.
    group.classList.toggle("solution", nodes[id].isOnSolution && shown === lastStep);
    group.querySelector("text[data-role=mark]")?.replaceChildren(mark ?? "");
  }
  for (const id of [...step.added.slice(0, 1), step.selected]) {
    const frame = document.querySelector(`[data-node="${id}"] [data-role=frame]`);
    frame?.scrollIntoView({ block: "nearest", inline: "center" });
  }
}

function show(number) {
  shown = Math.max(0, Math.min(number, lastStep));
  const step = steps[shown];
  byId("step").textContent = byId("slider").value = shown;
  byId("headline").textContent = step.headline;
  byId("remarks").replaceChildren(...step.remarks.map((remark) => element("li", remark)));
  byId("lists").replaceChildren(...step.lists.map((list) => listTable(list, step.added)));
  showTree(step);
}

const moves = {
  first: () => show(0),
  back: () => show(shown - 1),
  forward: () => show(shown + 1),
  last: () => show(lastStep),
};
const keys = { Home: moves.first, ArrowLeft: moves.back, ArrowRight: moves.forward, End: moves.last };
for (const [id, move] of Object.entries(moves)) byId(id).onclick = move;
byId("slider").oninput = (event) => show(Number(event.target.value));
byId("fit").onchange = (event) => byId("tree").classList.toggle("fit", event.target.checked);
document.onkeydown = (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
};
show(0);
