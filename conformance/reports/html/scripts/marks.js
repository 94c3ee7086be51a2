// Marks on a diagram: what one instance has completed, where it waits, and which joins hold its tokens.

function counted(names) {
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

function mark(viewer, instance) {
  const registry = viewer.get("elementRegistry");
  const joins = instance?.at_joins ?? [];
  const names = { completed: instance?.completed ?? [], waiting: [...(instance?.waiting ?? []), ...joins] };
  for (const kind of ["completed", "waiting"]) {
    const counts = counted(names[kind]);
    for (const element of registry.filter((each) => each.width && !each.labelTarget)) {
      const graphics = registry.getGraphics(element);
      const count = kind === "completed" && instance?.unmarked.includes(element.id) ? 0 : counts.get(element.id);
      const sign = kind === "completed" ? "✓" : joins.includes(element.id) ? "holds" : "waits";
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
  const width = 10 + 6 * text.length;
  const tag = svg("g", { class: `count ${kind}`, transform: `translate(${corner(kind, element, width)})` });
  const label = svg("text", { x: width / 2, y: 12 });
  label.textContent = text;
  tag.append(svg("rect", { width, height: 16, rx: 8 }), label);
  return tag;
}
