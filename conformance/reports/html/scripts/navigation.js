// The address says what is shown, so links can be shared and Back works.

const VIEWS = new Map([
  ["causes", causesView],
  ["clauses", clausesView],
  ["scenarios", listView],
  ["scenario", scenarioView],
  ["legend", legendView],
]);
const main = document.querySelector("main");

function contentOf(name, parameters) {
  if (!VIEWS.has(name)) return notFound("view", name, link("causes", {}, "Causes"));
  return respell(name, parameters) ?? VIEWS.get(name)(parameters);
}

function showView() {
  const [, given, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  const name = given || "causes";
  closeDiagrams();
  const parameters = Object.fromEntries(new URLSearchParams(query));
  if (data.engines.length === 1) parameters.engine ||= data.engines[0].key;
  main.replaceChildren(h("div", {}, contentOf(name, parameters)));
  pointHeader(name, parameters);
  const title = main.querySelector("h1");
  document.title = `${title.textContent} · BPMN conformance`;
  returnTo(history.state ?? {}, title);
}

// The header's links keep to the engine that the reader is looking at.
function pointHeader(current, { on, engine = on }) {
  for (const tab of document.querySelectorAll("header a")) {
    tab.href = address(tab.dataset.view, { engine: engines.has(engine) && engine });
    tab.ariaCurrent = tab.dataset.view === current ? "page" : null;
  }
}

// On coming back, the reader is where they left: at the link they followed, with the same parts unfolded.
function returnTo({ scroll = 0, link, unfolded = [] }, title) {
  main.querySelectorAll("details").forEach((part, index) => (part.open = unfolded[index]));
  (main.querySelectorAll("a")[link] ?? title).focus({ preventScroll: true });
  scrollTo(0, scroll);
}

document.addEventListener("click", ({ target }) => {
  const followed = target.closest("a[href]");
  if (!followed) return;
  const link = [...main.querySelectorAll("a")].indexOf(followed);
  const unfolded = [...main.querySelectorAll("details")].map((part) => part.open);
  history.replaceState({ scroll: scrollY, link, unfolded }, "");
});
history.scrollRestoration = "manual";
addEventListener("hashchange", showView);
showView();
