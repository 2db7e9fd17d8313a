// The tables of OPEN and CLOSED.
const byId = (id) => document.getElementById(id);
const { columns, nodes, histories, solution, entries, steps } = JSON.parse(byId("data").textContent);
const panels = [...byId("lists").children];
const MOST_ROWS = 40; // of a list that is folded

// Names are only ever set as text, so none can be taken for markup.
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// Each list as a step leaves it. An entry is a node's id, followed by its values.
function listsAt(number) {
  const lists = panels.map(() => []);
  for (const step of steps.slice(0, number + 1)) {
    step.changes.forEach(([gone, come], which) => {
      for (const at of gone) lists[which].splice(at, 1);
      for (const [at, entry] of come) lists[which].splice(at, 0, entries[entry]);
    });
  }
  return lists;
}

// Shows the first `head` entries and the new ones. A button stands for each run of the others.
function fillTable(panel, list, added, head) {
  const names = panel.dataset.look.startsWith("open") ? columns : columns.slice(0, 1);
  const row = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));
  const rows = [row("th", [panel.dataset.order, ...names])];
  let skipped = 0;
  const endRun = () => {
    if (!skipped) return;
    const button = element("button", `${skipped} more`);
    button.onclick = () => fillTable(panel, list, added, Infinity);
    rows.push(row("td", [button]));
    skipped = 0;
  };
  list.forEach(([id, ...values], at) => {
    if (at >= head && !added.has(id)) return skipped++;
    endRun();
    rows.push(row("td", [nodes[id].name, ...values.slice(0, names.length)]));
    rows.at(-1).classList.toggle("added", added.has(id));
  });
  endRun();
  panel.querySelector("table").replaceChildren(...rows);
}

// A list is folded until it fits, so that its front and its new entries are in view together.
function showLists(lists, step) {
  const added = new Set(step.added);
  const main = byId("lists").parentNode;
  main.style.removeProperty("--needed");
  const excesses = panels.map((panel, which) => {
    const list = lists[which];
    const box = panel.querySelector(".rows");
    panel.querySelector("h3 span").textContent = list.length;
    let head = Math.min(list.length, MOST_ROWS);
    do fillTable(panel, list, added, head);
    while (box.scrollHeight > box.clientHeight && --head > 0);
    return box.scrollHeight - box.clientHeight;
  });
  // On a phone, many new entries take room from the drawing, up to half of the screen.
  const needed = byId("lists").offsetHeight + (Math.max(...excesses) * panels.length) / 2;
  main.style.setProperty("--needed", `min(${needed}px, 50vh)`);
  for (const box of main.querySelectorAll(".rows")) {
    box.scrollTop = box.querySelector(".added")?.offsetTop ?? 0;
  }
}
