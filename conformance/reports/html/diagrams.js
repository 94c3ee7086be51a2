// A model in BPMN notation, marked with what one instance has completed and where it waits.

const viewers = [];
const MARGIN = 20;
const WATERMARK_HEIGHT = 42; // The licence of bpmn-js wants its watermark clear of everything else.
const SMALLEST_SCALE = 0.7; // Below it labels cannot be read, so the figure scrolls instead.
const LARGEST_SCALE = 1.15;

function closeDiagrams() {
  for (const viewer of viewers.splice(0)) viewer.destroy();
}

function modelFigures(model, instances) {
  const source = h("details", {}, h("summary", {}, "BPMN XML"), h("pre", {}, model.xml));
  const figures = model.diagrams.map((processes, index) => {
    const own = instances.filter((instance) => processes.includes(instance.process));
    return figure(model.xml, index, processes, own);
  });
  return [figures.length ? figures : h("p", { class: "note" }, "This model has nothing that can be drawn."), source];
}

function figure(xml, index, processes, instances) {
  const title = `Process ${processes.join(", ")}`;
  const canvas = h("div", { class: "canvas", role: "group", "aria-label": title });
  const state = h("div", { class: "state" });
  const viewer = new BpmnJS({ container: canvas });
  viewers.push(viewer);

  const opened = open(viewer, xml, index, canvas);
  function show(number) {
    const instance = instances[number];
    buttons.forEach((button, each) => button.setAttribute("aria-pressed", each === number));
    state.replaceChildren(instance ? instanceState(instance) : h("p", { class: "note" }, "No instance was observed."));
    opened.then((drawn) => drawn && mark(viewer, instance));
  }
  const buttons = instances.map((instance, number) => h("button", { click: () => show(number) }, instance.label));
  show(Math.max(0, instances.findIndex((instance) => instance.blamed)));
  const caption = h("figcaption", {}, h("b", {}, title), instances.length > 1 && buttons);
  return h("figure", {}, caption, canvas, state);
}

async function open(viewer, xml, index, container) {
  try {
    const { warnings } = await viewer.importXML(xml);
    if (index > 0) warnings.push(...(await viewer.open(viewer.getDefinitions().diagrams[index])).warnings);
    if (!container.isConnected) return false;
    fit(viewer.get("canvas"), container);
    const notes = warnings.map((warning) => h("p", { class: "warning" }, `bpmn-js warns: ${warning.message}`));
    container.after(...notes);
    return true;
  } catch (error) {
    container.replaceChildren(h("p", { class: "warning" }, `The model cannot be drawn: ${error.message}`));
    return false;
  } finally {
    container.classList.add("settled");
  }
}

// The SVG's own viewBox does the scaling, so the figure follows the width of the window.
function fit(canvas, container) {
  const { x, y, width, height } = canvas.getActiveLayer().getBBox();
  const box = [x - MARGIN, y - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN];
  const svg = container.querySelector(".djs-container > svg");
  svg.setAttribute("viewBox", box.join(" "));
  svg.removeAttribute("height");
  svg.removeAttribute("tabindex");
  const [least, most] = [SMALLEST_SCALE, LARGEST_SCALE].map((scale) => box[2] * scale);
  svg.style = `display: block; min-width: ${least}px; max-width: ${most}px`;
  svg.parentElement.style = "overflow-x: auto";
  container.firstElementChild.style.paddingBottom = `${WATERMARK_HEIGHT}px`;
  // A model too wide to stand beside the steps goes below them.
  const column = container.closest("section");
  if (least > parseFloat(getComputedStyle(column).flexBasis)) column.style.flexBasis = `${least + 4}px`;
}

function counted(names) {
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

function mark(viewer, instance) {
  const registry = viewer.get("elementRegistry");
  for (const [kind, sign] of [["completed", "✓"], ["waiting", "waits"]]) {
    const counts = counted(instance?.[kind] ?? []);
    for (const element of registry.filter((each) => each.width && !each.labelTarget)) {
      const graphics = registry.getGraphics(element);
      // Engines need not report gateways as completed, so marking them would show a difference that is none.
      const count = kind === "completed" && element.type.endsWith("Gateway") ? 0 : counts.get(element.id);
      graphics.classList.toggle(kind, count > 0);
      graphics.classList.toggle("scope", element.children?.length > 0);
      graphics.querySelector(`.count.${kind}`)?.remove();
      if (count) graphics.append(countTag(kind, count > 1 ? `${sign} ${count}` : sign, element));
    }
  }
}

// Completions at the top right, and tokens at the top left. A boundary's top is inside its host.
function corner(kind, element, width) {
  if (element.host) return [8 - width, element.height - 12];
  if (element.type.endsWith("Gateway")) return [14 - width, 2];
  return [kind === "completed" ? element.width - 10 : 6 - width, -8];
}

function countTag(kind, text, element) {
  const svg = (tag, attributes) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return node;
  };
  const width = 9 + 5.5 * text.length;
  const tag = svg("g", { class: `count ${kind}`, transform: `translate(${corner(kind, element, width)})` });
  const label = svg("text", { x: width / 2, y: 11 });
  label.textContent = text;
  tag.append(svg("rect", { width, height: 15, rx: 7.5 }), label);
  return tag;
}

function instanceState(instance) {
  return definitions([
    ["State", instance.state + (instance.failure ? `: ${instance.failure}` : "")],
    [h("span", { class: "key completed" }, "Completed"), instance.completed.join(", ") || "nothing"],
    [h("span", { class: "key waiting" }, "Waiting"), instance.waiting.join(", ") || "nothing"],
    ["Variables", instance.variables && h("code", {}, instance.variables)],
  ]);
}
