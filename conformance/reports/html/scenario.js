// One scenario on one engine: its steps beside its models.

function scenarioView({ id, on, ...filters }) {
  const row = rows.get(id);
  if (!row) return [heading("No such scenario"), h("p", {}, link("scenarios", {}, "All scenarios"))];
  const column = Math.max(0, data.engines.findIndex((engine) => engine.key === on));
  const result = row.results[column];
  const scenario = result ? data.scenarios[result.scenario] : row.scenario;
  const tabs = data.engines.map((engine, each) =>
    h("a", { href: address("scenario", { ...filters, id, on: engine.key }), "aria-current": each === column && "page" },
      engine.key, " ", verdictOf(row.results[each])),
  );
  const tags = [
    scenario.profile && link("scenarios", { profile: scenario.profile }, `@${scenario.profile}`),
    scenario.clauses.map((clause) => link("scenarios", { clause }, `${clause} ${clauses.get(clause)?.title ?? ""}`)),
    h("code", {}, scenario.id),
    h("code", {}, scenario.place),
  ];
  const instances = labelled(result, scenario);
  const moment = result?.step === null ? "After the last step" : "At the step that failed";
  return [
    neighbours(id, on, filters),
    heading(scenario.name || scenario.id),
    h("p", { class: "tags note" }, tags),
    h("nav", { class: "tabs", "aria-label": "Engines" }, tabs),
    h("div", { class: "columns" },
      h("section", { "aria-label": "Steps" }, steps(scenario, result), result && remarks(result)),
      h("section", { "aria-label": "Models" },
        instances.length > 0 && h("p", { class: "note" }, `${moment}, on ${data.engines[column].key}:`),
        scenario.models.map((model) => modelFigures(data.models[model], instances)),
      ),
    ),
  ];
}

// Previous and next keep to the list that the reader came from.
function neighbours(id, on, filters) {
  const found = filtered(filters);
  const index = found.findIndex((row) => row.scenario.id === id);
  if (index < 0) return link("scenarios", filters, "The list");
  const engineFor = (row) => (filters.verdict ? data.engines[row.column].key : on);
  const to = (row, text) => row && link("scenario", { ...filters, id: row.scenario.id, on: engineFor(row) }, text);
  return h("nav", { class: "tags", "aria-label": "List" },
    link("scenarios", filters, `${index + 1} of ${found.length} in the list`),
    to(found[index - 1], "← Previous"),
    to(found[index + 1], "Next →"),
  );
}

function steps(scenario, result) {
  const stop = result?.step ?? (result?.verdict === "pass" ? Infinity : -1);
  const items = scenario.steps.map((step, index) =>
    h("li", { class: index < stop ? "held" : index === stop ? `stopped ${result.verdict}` : stop >= 0 && "unreached" },
      h("b", {}, step.keyword), " ", step.text,
      step.argument && h("pre", {}, step.argument),
      index === stop && problem(result),
    ),
  );
  const early = stop < 0 && result && h("div", { class: `stopped ${result.verdict}` }, problem(result));
  return [early, h("ol", { class: "steps" }, items)];
}

function problem(result) {
  return definitions([
    ["Expected", result.expected],
    ["Observed", result.observed],
    [result.verdict === "error" ? "Error" : "Unsupported", result.message],
    ["Log", result.log && h("pre", {}, result.log)],
  ]);
}

function remarks(result) {
  return definitions([
    ["Reason", result.reason?.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part))],
    ["Runs", result.runs],
    ["Assists", result.assists.length > 0 && result.assists.map((assist) => h("div", {}, assist))],
  ]);
}

// Instances under the names that steps call them by. The one that the failing step names is shown first.
function labelled(result, scenario) {
  const unnamed = new Map();
  return (result?.instances ?? []).map((instance) => {
    if (instance.instance === null) unnamed.set(instance.process, (unnamed.get(instance.process) ?? 0) + 1);
    const label = instance.instance ?? `${instance.process}#${unnamed.get(instance.process)}`;
    return { ...instance, label, blamed: scenario.steps[result.step]?.text.includes(`"${label}"`) };
  });
}
