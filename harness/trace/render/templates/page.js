// The controls, and the address that names a step.
const views = [...document.getElementsByName("view")];
const LEGIBLE_SCALE = { tree: 0.95, graph: 0.68, map: 0 };
const LARGEST_SCALE = { tree: 1.5, graph: 1.6, map: 4 };
const hasAddress = location.protocol !== "about:"; // In a notebook the page has none.
let shown = 0;
let player = null;

const chosenView = () => views.find((view) => view.checked).value;
const paneOf = (view) => byId(view).querySelector(".pane");

function show(number) {
  shown = Math.max(0, Math.min(number, lastStep));
  const [step, lists, view] = [steps[shown], listsAt(shown), chosenView()];
  byId("step").textContent = byId("slider").value = shown;
  // The answer is kept back, so that a class can guess it. It keeps its room, so nothing moves.
  byId("outcome").style.visibility = shown < lastStep ? "hidden" : "";
  byId("context").textContent = step.context;
  byId("headline").textContent = step.headline;
  const remarks = step.remarks.filter((remark) => remark !== step.context);
  byId("remarks").replaceChildren(...remarks.map((remark) => element("li", remark)));
  if (hasAddress) byId("link").href = `#step=${shown}${views[0].checked ? "" : `&view=${view}`}`;
  showLists(lists, step);

  const pane = paneOf(view);
  const svg = pane.firstElementChild;
  const readable = pane.offsetWidth < 500 ? 0.85 : 1.2;
  const scale = byId("fit").checked ? Math.min(fittingScale(pane), LARGEST_SCALE[view]) : readable;
  svg.style.width = `${svg.width.baseVal.value * scale}px`;
  svg.style.height = `${svg.height.baseVal.value * scale}px`;
  bringIntoView(pane, drawings[view](shown, lists));
}

// A drawing is shown whole if it can still be read. Otherwise the pane follows the search.
function openView(number) {
  for (const { value, checked } of views) byId(value).hidden = !checked;
  const view = chosenView();
  byId("fit").checked = fittingScale(paneOf(view)) >= LEGIBLE_SCALE[view];
  show(number);
}

function readAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  (views.find((view) => view.value === asked.get("view")) ?? views[0]).checked = true;
  openView(parseInt(asked.get("step")) || 0);
}

// Browsers limit how often the address may change, so this waits for a key or a drag to end.
function writeAddress() {
  if (hasAddress) history.replaceState(null, "", byId("link").href);
}

function pause() {
  clearInterval(player);
  player = null;
  byId("play").textContent = "Play";
}

function play() {
  if (shown === lastStep) show(0);
  byId("play").textContent = "Pause";
  player = setInterval(() => {
    show(shown + 1);
    if (shown < lastStep) return;
    pause();
    writeAddress();
  }, Math.min(1000, 30000 / steps.length));
}

function goTo(number) {
  pause();
  show(number);
}

const moves = {
  first: () => goTo(0),
  back: () => goTo(shown - 1),
  forward: () => goTo(shown + 1),
  last: () => goTo(lastStep),
  play: () => (player ? pause() : play()),
};
// A presenter's remote control sends Page Up and Page Down.
const keys = {
  Home: moves.first,
  ArrowLeft: moves.back,
  PageUp: moves.back,
  ArrowRight: moves.forward,
  PageDown: moves.forward,
  End: moves.last,
};
for (const [id, move] of Object.entries(moves)) byId(id).onclick = move;
for (const view of views) view.onchange = () => openView(shown);
byId("slider").oninput = (event) => goTo(Number(event.target.value));
byId("fit").onchange = () => show(shown);
document.onkeydown = (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
};
document.onkeyup = document.onclick = document.onchange = writeAddress;
window.onhashchange = readAddress;
window.onresize = () => show(shown);
readAddress();
