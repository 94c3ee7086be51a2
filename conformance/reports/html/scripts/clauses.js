// Clauses by engine, and where the register and the scenarios do not meet.

function clausesView(filters) {
  const body = h("div", {});
  const refresh = () => body.replaceChildren(h("div", {}, clauseTables(filters)));
  refresh();
  return [
    heading("Clauses by engine"),
    data.engines.map((engine) => engine.coverage && warning(`${engine.key}: ${engine.coverage}`)),
    filterFields("clauses", ["engine", "profile", "family"], filters, refresh),
    body,
  ];
}

function clauseTables(filters) {
  const slices = new Map(data.engines.map((engine) => [engine, sliceOf(engine, filters)]));
  const cellsOf = (clause) => [...slices.values()].flatMap((slice) => slice?.clauses[clause.id] ?? []);
  const judged = data.clauses.filter((clause) => cellsOf(clause).length);
  const wasRun = (clause) => cellsOf(clause).some((cell) => cell.status !== "not run");
  const table = (title, some) =>
    some.length > 0 && engineTable("matrix", title, some.map((clause) => clauseRow(clause, slices, filters)));
  const unrun = judged.filter((clause) => !wasRun(clause));
  const totals = data.profiles
    .filter((profile) => profile === (filters.profile || profile))
    .map((profile) => profileRow(profile, filters));
  const narrowed = filters.profile || filters.family;
  return [
    note(narrowed && "Only the chosen scenarios count here. ", "A cell leads to its scenarios. ", legendLink()),
    engineTable("matrix totals", "Profile", totals),
    table("Clause", judged.filter((clause) => wasRun(clause) && !clause.ruling)),
    table("Ruling", judged.filter((clause) => wasRun(clause) && clause.ruling)),
    unrun.length > 0 && h("details", {}, h("summary", {}, `Clauses not run: ${unrun.length}`), table("Clause", unrun)),
    gaps(),
  ];
}

function profileRow(profile, filters) {
  const title = [link("scenarios", { ...filters, profile }, profileName(profile)), h("small", {}, meanings.get(profileName(profile)))];
  return engineRow(title, filters.engine, (engine) => {
    const slice = sliceOf(engine, { ...filters, profile });
    if (!slice) return h("small", {}, "none");
    return link("scenarios", { ...filters, profile, engine: engine.key }, bar(slice.counts), tallied(slice.tally));
  });
}

function clauseRow(clause, slices, filters) {
  const to = (more, ...content) => link("scenarios", { ...filters, clause: clause.id, ...more }, content);
  const title = [to({}, h("b", {}, clause.id), " ", prose(clause.title)), h("small", {}, prose(clause.requires))];
  return engineRow(title, filters.engine, (engine) => {
    const { status, assists, tally } = slices.get(engine)?.clauses[clause.id] ?? { status: "not run", tally: "" };
    return to({ engine: engine.key }, badge(status), assisted(assists), tallied(tally));
  });
}

function gaps() {
  const part = (title, content) => content && h("section", { class: "gap" }, h("h2", {}, title), content);
  const listed = (some, text) => definitions(some.map((clause) => [clause.id, prose(`${clause.title}. ${clause[text]}`)]));
  const item = (id) =>
    h("li", {}, rows.has(id) ? link("scenario", { clause: data.none, id }, prose(rows.get(id).scenario.name) || id) : id);
  const leaning = data.engines.flatMap((engine) =>
    engine.results.filter((result) => result.leansOn).map((result) => {
      const { id, name } = data.scenarios[result.scenario];
      return h("li", {}, link("scenario", { id, on: engine.key }, prose(name) || id), ` on ${engine.key}`);
    }),
  );
  return [
    part("Clauses with no scenario", listed(data.clauses.filter((clause) => clause.uncovered), "requires")),
    part("Scenarios that cite no clause", data.citingNone.length > 0 && h("ul", {}, data.citingNone.map(item))),
    part("Failures that lean on a ruling", leaning.length > 0 && h("ul", {}, leaning)),
    part("Not applicable", listed(data.clauses.filter((clause) => clause.exempt), "exempt")),
  ];
}
