// The address says what is shown, so links can be shared and Back works.

const VIEWS = new Map([["scenarios", scenariosView], ["scenario", scenarioView]]);
const main = document.querySelector("main");

function showView() {
  const [, name, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  const view = VIEWS.get(name) ?? clausesView;
  closeDiagrams();
  main.replaceChildren(h("div", {}, view(Object.fromEntries(new URLSearchParams(query)))));
  const title = main.querySelector("h1");
  document.title = `${title.textContent} · BPMN event conformance`;
  // On coming back, the reader is where they left: at the link they followed.
  const left = history.state;
  (main.querySelectorAll("a")[left?.link] ?? title).focus({ preventScroll: true });
  scrollTo(0, left?.scroll ?? 0);
}

document.addEventListener("click", ({ target }) => {
  const followed = target.closest("a[href^='#']");
  if (followed) history.replaceState({ scroll: scrollY, link: [...main.querySelectorAll("a")].indexOf(followed) }, "");
});
history.scrollRestoration = "manual";
addEventListener("hashchange", showView);
showView();
