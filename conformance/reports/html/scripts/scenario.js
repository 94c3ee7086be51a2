// One scenario on one engine: its steps beside its models, and how to see the same for oneself.

function scenarioView({ id, on, ...filters }) {
  const row = rows.get(id);
  if (!row) return notFound("scenario", id ?? "", link("scenarios", {}, "All scenarios"));
  const engine = engines.get(on ?? filters.engine) ?? mostTelling(row, data.engines);
  const result = row.results.get(engine);
  const scenario = result ? data.scenarios[result.scenario] : row.scenario;
  const tags = [
    link("scenarios", { profile: scenario.profile }, profileName(scenario.profile)),
    scenario.clauses.map((clause) =>
      clauses.has(clause) ? link("scenarios", { clause }, clause, " ", prose(clauses.get(clause).title)) : h("span", {}, clause),
    ),
    h("code", {}, scenario.id),
    h("code", {}, scenario.place),
  ];
  const tabAddress = (each) => address("scenario", { ...filters, id, on: each.key });
  const moment = result?.step === undefined ? "After the last step" : "At the step that failed";
  return [
    neighbours(id, engine, filters),
    heading(prose(scenario.name) || scenario.id),
    h("p", { class: "tags note" }, tags),
    engineTabs(engine, tabAddress, (each) => verdictOf(row.results.get(each))),
    h("div", { class: "columns" },
      h("section", { "aria-label": "Steps" }, steps(scenario, result), result && remarks(result, engine)),
      h("section", { "aria-label": "Models" },
        result?.instances && note(`${moment}, on ${engine.key}:`),
        scenario.models.map((model) => modelFigures(model, result?.instances ?? [])),
      ),
    ),
    result?.log && h("section", {}, h("h2", {}, `The log of ${engine.key}`), h("pre", { class: "log", tabindex: 0 }, result.log)),
    reproduction(scenario, result, engine),
  ];
}

// Previous and next keep to the list that the reader came from.
function neighbours(id, engine, filters) {
  const found = filtered(filters);
  const index = found.findIndex((row) => row.scenario.id === id);
  if (index < 0) return link("scenarios", filters, "The list");
  const engineFor = (row) => (filters.verdict || filters.text || filters.engine ? row.engine : engine);
  const to = (row, text) => row && link("scenario", { ...filters, id: row.scenario.id, on: engineFor(row).key }, text);
  return h("nav", { class: "tags", "aria-label": "List" },
    link("scenarios", filters, `${index + 1} of ${found.length} in the list`),
    to(found[index - 1], "← Previous"),
    to(found[index + 1], "Next →"),
  );
}

function steps(scenario, result) {
  const stop = result?.step ?? (result && !result.stopped ? Infinity : -1);
  const items = scenario.steps.map((step, index) =>
    h("li", { class: index < stop ? "held" : index === stop ? `stopped ${result.verdict}` : stop >= 0 && "unreached" },
      h("b", {}, step.keyword), " ", step.text,
      step.argument && h("pre", {}, step.argument),
      index === stop && definitions(problem(result)),
    ),
  );
  const early = stop < 0 && result && h("div", { class: `stopped ${result.verdict}` }, definitions(problem(result)));
  return [early, h("ol", { class: "steps" }, items)];
}

function remarks(result, engine) {
  const [news, causes] = [true, undefined].map((flag) => (result.causes ?? []).filter((cause) => cause.news === flag));
  const named = (cause) =>
    h("div", {},
      link("scenarios", { engine: engine.key, cause: cause.key }, causeTitle(cause)),
      h("small", {}, ` ${cause.scenarios.length}\u00a0in\u00a0all`),
      cause.issue && h("div", {}, issueOf(cause)),
    );
  return definitions([
    ["News", news[0]?.title],
    ["Cause", causes.length > 0 && causes.map(named)],
    ["Reason", prose(result.reason) ?? (result.unexplained && h("span", { class: "note" }, prose(result.unexplained)))],
    ["Leans on", result.leansOn?.map((ruling) => h("div", {}, prose(ruling)))],
    ["Runs", result.runs],
    ["Assists", result.assists?.map((assist) => h("div", {}, h("code", {}, assist), assistNote(assist)))],
  ]);
}
