// A model in BPMN notation, with the state of one of its instances.

const viewers = [];
const MARGIN = 20;
const WATERMARK_HEIGHT = 42; // The licence of bpmn-js wants its watermark clear of everything else.
const SMALLEST_SCALE = 1; // Labels are 11 px. A figure scrolls rather than shrink them, unless the reader asks.
const LARGEST_SCALE = 1.15;

function closeDiagrams() {
  for (const viewer of viewers.splice(0)) viewer.destroy();
}

function modelFigures({ model, titles }, instances) {
  const xml = data.texts[data.models[model].xml];
  const figures = data.models[model].diagrams.map((processes, index) => {
    const own = instances.filter((instance) => processes.includes(instance.process) && instance.models.includes(model));
    return figure(xml, index, titles[index], own);
  });
  return figures.length ? figures : note("This model has nothing that can be drawn.");
}

function figure(xml, index, title, instances) {
  const canvas = h("div", { class: "canvas", role: "group", "aria-label": title });
  const state = h("div", { class: "state" });
  const viewer = new BpmnJS({ container: canvas });
  viewers.push(viewer);

  const opened = open(viewer, xml, index, canvas);
  function show(number) {
    const instance = instances[number];
    buttons.forEach((button, each) => button.setAttribute("aria-pressed", each === number));
    state.replaceChildren(instance ? instanceState(instance) : note("No instance was observed."));
    opened.then((drawn) => drawn && mark(viewer, instance)).then(() => reveal(canvas));
  }
  const buttons = instances.map((instance, number) => h("button", { click: () => show(number) }, instance.label));
  show(Math.max(0, instances.findIndex((instance) => instance.blamed)));
  const shrink = ({ target }) => target.setAttribute("aria-pressed", canvas.classList.toggle("fitted"));
  const whole = h("button", { class: "fit", click: shrink, "aria-pressed": "false" }, "Fit");
  const caption = h("figcaption", {}, h("b", {}, title), instances.length > 1 && buttons, whole);
  return h("figure", {}, caption, canvas, state);
}

async function open(viewer, xml, index, container) {
  try {
    const { warnings } = await viewer.importXML(xml);
    if (index > 0) warnings.push(...(await viewer.open(viewer.getDefinitions().diagrams[index])).warnings);
    if (!container.isConnected) return false;
    fit(viewer.get("canvas"), container);
    const notes = warnings.map(({ message }) => warning(`bpmn-js warns: ${message}`));
    container.after(...notes);
    return true;
  } catch (error) {
    container.replaceChildren(warning(`The model cannot be drawn: ${error.message}`));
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

// A figure that is too wide opens at the first token, and offers to fit.
function reveal(container) {
  const frame = container.querySelector(".djs-container");
  if (!frame || frame.scrollWidth <= frame.clientWidth) return;
  container.classList.add("wide");
  const token = container.querySelector(".djs-element.waiting")?.getBoundingClientRect();
  if (token) frame.scrollLeft += token.x + token.width / 2 - frame.getBoundingClientRect().x - frame.clientWidth / 2;
}

function instanceState(instance) {
  return definitions([
    ["Version", instance.models.length > 1 && "Not reported. It is marked on each version that it fits."],
    ["State", [instance.state, instance.failure && [": ", prose(instance.failure)]]],
    [h("span", { class: "key completed" }, "Completed"), instance.completed.join(", ") || "nothing"],
    [h("span", { class: "key waiting" }, "Waiting"), instance.waiting.join(", ") || "nothing"],
    ["Held at joins", instance.at_joins?.join(", ")],
    ["Variables", instance.variables && h("code", {}, instance.variables)],
  ]);
}
