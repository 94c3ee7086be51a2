// The pieces that every view is built from.

// The only way that text enters the page: strings become text nodes, never markup.
function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

// Words in backticks are code, except inside a quoted string, which may be a variable's value.
function prose(text) {
  return text && text.split(/("[^"\n]*"|`[^`\n]+`)/).map((part, index) =>
    index % 2 && part.startsWith("`") ? h("code", {}, part.slice(1, -1)) : part,
  );
}

function address(view, parameters) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)).toString();
  return query ? `#${view}?${query}` : `#${view}`;
}

function link(view, parameters, ...children) {
  return h("a", { href: address(view, parameters) }, children);
}

function heading(...children) {
  return h("h1", { tabindex: -1 }, children);
}

function note(...children) {
  return h("p", { class: "note" }, children);
}

function warning(...children) {
  return h("p", { class: "warning" }, children);
}

function badge(word) {
  return h("span", { class: `badge ${word.replaceAll(" ", "-")}`, title: meanings.get(word) }, word);
}

function assisted(assists) {
  return assists?.length > 0 && [" ", h("span", { class: "note", title: assists.join("\n") }, "assisted")];
}

function assistNote(assist) {
  return assistNotes.has(assist) && h("small", {}, " ", prose(assistNotes.get(assist)));
}

// A line may break between the counts of "3 pass, 1 fail", and not inside one.
function tallied(text) {
  return h("small", {}, text.replace(/(?<!,) /g, "\u00a0"));
}

function bar(counts) {
  const parts = counts.map(([word, count]) => h("span", { class: word.replace(" ", "-"), style: `flex: ${count}` }));
  return h("span", { class: "bar" }, parts);
}

function verdictOf(result) {
  return result ? [badge(result.verdict), assisted(result.assists)] : badge("not run");
}

function engineTabs(current, addressOf, contentOf) {
  const tab = (engine) =>
    h("a", { href: addressOf(engine), "aria-current": engine === current && "page" }, engine.key, " ", contentOf(engine));
  return h("nav", { class: "tabs", "aria-label": "Engines" }, data.engines.map(tab));
}

// A table with a column for each engine. On a narrow screen each row is a card, so a cell carries its engine's name.
function engineTable(kind, title, body) {
  const headers = data.engines.map((engine) => h("th", { scope: "col" }, engine.key, " ", h("small", {}, engine.version)));
  return h("table", { class: kind },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, title), headers)),
    h("tbody", {}, body),
  );
}

function engineRow(title, chosen, contentOf) {
  const cell = (engine) =>
    h("td", { "data-engine": engine.key, class: chosen && (engine.key === chosen ? "chosen" : "other") }, contentOf(engine));
  return h("tr", {}, h("th", { scope: "row" }, title), data.engines.map(cell));
}

function definitions(pairs) {
  const given = pairs.filter(([, value]) => value);
  return given.length > 0 && h("dl", {}, given.map(([term, value]) => [h("dt", {}, term), h("dd", {}, value)]));
}

// Why a scenario did not pass.
function problem(result) {
  return [
    ["Expected", prose(result.expected)],
    ["Observed", prose(result.observed)],
    ["Shaken by", prose(result.shaken)],
    [result.verdict === "error" ? "Error" : "Unsupported", prose(result.message)],
  ];
}
