// The tree, the graph and the map. Each function draws a step, and returns the elements that
// should be in view, the most important first.
const lastStep = steps.length - 1;
const onSolution = new Set(solution);

function setClasses(target, ...names) {
  const value = names.filter(Boolean).join(" ");
  if (target.getAttribute("class") !== value) target.setAttribute("class", value);
}

function setText(target, text) {
  if (target && target.textContent !== text) target.textContent = text;
}

// The nodes from a step's own back to the root. The last step shows the solution instead.
function wayAt(number) {
  if (number === lastStep && solution.length) return solution.map((id) => nodes[id]);
  const way = [];
  for (let id = steps[number].selected; id !== null; id = nodes[id].parent) way.push(nodes[id]);
  return way;
}

function arcsOf(way) {
  return way.filter((node) => node.parent !== null).map((node) => {
    const ends = [nodes[node.parent].place, node.place];
    return node.isBackward ? ends.reverse() : ends;
  });
}

function drawTree(number) {
  const shown = Math.min(number, Number(byId("tree").dataset.lastStep));
  const latest = (history) => history.findLast(([step]) => step <= shown)?.[1];
  for (const group of byId("tree").querySelectorAll("[data-node]")) {
    const id = Number(group.dataset.node);
    const { fates, marks, captions } = histories[id];
    setClasses(
      group,
      latest(fates) ?? "unborn",
      !latest(marks) && "unmarked",
      id === steps[number].selected && "current",
      // The solution would give the search away before its end.
      number === lastStep && onSolution.has(id) && "solution",
    );
    if (marks.length) setText(group.querySelector("text[data-role=mark]"), latest(marks) ?? "");
    if (captions.length) setText(group.querySelector("[data-role=caption]"), latest(captions));
  }
  const { selected, added } = steps[shown];
  const born = Object.keys(histories).filter((id) => histories[id].fates[0][0] === shown);
  const wanted = [selected, ...added, ...born, nodes[selected]?.parent];
  return wanted.map((id) => document.querySelector(`[data-node="${id}"]:has([data-role=frame])`));
}

function drawGraph(number, lists) {
  const { selected, added } = steps[number];
  const group = (key) => byId("graph").querySelector(`[data-key="${key}"]`);
  const way = arcsOf(wayAt(number)).map(([from, to]) => group(`${from} ${to}`) ?? group(`${to} ${from}`));
  for (const each of byId("graph").querySelectorAll("[data-key]")) {
    const isHere = ([id]) => nodes[id].place === each.dataset.key;
    const found = lists.map((list) => list.find(isHere));
    const isCurrent = nodes[selected]?.place === each.dataset.key;
    const looks = panels.map((panel, which) => found[which] && panel.dataset.look);
    setClasses(each, ...looks, isCurrent && "current", way.includes(each) && "way");
    each.querySelectorAll("[data-role=g]").forEach((text, side) => {
      const own = isCurrent && side === Number(lists.length > 2 && "isBackward" in nodes[selected]);
      const g = own ? steps[number].g : (found[2 * side] ?? found[2 * side + 1])?.[1];
      const arrow = lists.length > 2 ? ["→ ", "← "][side] : "";
      setText(text, g === undefined ? "" : `${arrow}g=${g}`);
    });
  }
  return [selected, ...added].map((id) => group(nodes[id]?.place));
}

// A jump over several cells goes diagonally first, and then straight.
function routeOf([from, to]) {
  const offsets = to.map((end, axis) => end - from[axis]);
  const diagonal = Math.min(...offsets.map(Math.abs));
  return `M${from}l${offsets.map((offset) => Math.sign(offset) * diagonal)}L${to}`;
}

function drawMap(number, lists) {
  const values = new Map();
  panels.forEach((panel, which) => {
    const cells = lists[which].map(([id]) => `M${nodes[id].place}h1v1h-1z`);
    byId("map").querySelector(`path.${panel.dataset.look}`).setAttribute("d", cells.join(""));
    for (const entry of lists[which].toReversed()) values.set(`${nodes[entry[0]].place}`, entry.at(-1));
  });
  byId("values")?.replaceChildren(...[...values].map(([place, value]) => {
    const text = document.createElementNS(byId("values").namespaceURI, "text");
    text.setAttribute("transform", `translate(${place}) translate(0 0.12)`);
    text.textContent = value;
    return text;
  }));
  byId("way").setAttribute("d", arcsOf(wayAt(number)).map(routeOf).join(""));
  const { selected, added } = steps[number];
  const node = nodes[selected ?? added[0]];
  byId("cell").style.display = node ? "" : "none";
  if (node) byId("cell").setAttribute("transform", `translate(${node.place})`);
  return [node && byId("cell")];
}

const drawings = { tree: drawTree, graph: drawGraph, map: drawMap };

// The scale at which all of a drawing is in its pane.
function fittingScale(pane) {
  const { width, height } = pane.firstElementChild;
  return Math.min((pane.offsetWidth - 2) / width.baseVal.value, (pane.offsetHeight - 2) / height.baseVal.value);
}

// Scrolls the pane, and nothing around it, to as many of the elements as fit together.
function bringIntoView(pane, wanted) {
  const frame = pane.getBoundingClientRect();
  const boxes = wanted.filter(Boolean).map((each) => each.getBoundingClientRect());
  const MARGIN = 8;
  const shift = (from, to, size) => {
    let [low, high] = [boxes[0][from], boxes[0][to]];
    for (const box of boxes) {
      const wider = [Math.min(low, box[from]), Math.max(high, box[to])];
      if (wider[1] - wider[0] <= size - 2 * MARGIN) [low, high] = wider;
    }
    const isInView = low >= frame[from] + MARGIN && high <= frame[from] + size - MARGIN;
    return isInView ? 0 : (low + high - size) / 2 - frame[from];
  };
  if (boxes.length) pane.scrollBy(shift("left", "right", pane.clientWidth), shift("top", "bottom", pane.clientHeight));
}
