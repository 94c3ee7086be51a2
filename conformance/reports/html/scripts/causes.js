// What is wrong with one engine. The page opens on this.

function causesView({ engine: key }) {
  const engine = engines.get(key) ?? data.engines.find((each) => each.results.some((one) => one.wrong)) ?? data.engines[0];
  const tabContent = (each) => each.briefly.map(([word, text]) => h("span", { class: `badge ${word}` }, text));
  return [
    data.engines.length > 1 && engineTabs(engine, (each) => address("causes", { engine: each.key }), tabContent),
    heading(`${engine.key} ${engine.version}`.trim(), ": ", engine.headline),
    engine.coverage && warning(engine.coverage),
    h("div", { class: "profiles" }, data.profiles.map((profile) => profileTotals(engine, profile))),
    engine.advice && h("p", { class: "advice" }, prose(engine.advice)),
    engine.sections.map((section) => causeSection(section, engine)),
    engine.assists.length > 0 && assistSection(engine),
    note(prose(engine.suite), " ", legendLink()),
  ];
}

function profileTotals(engine, profile) {
  const slice = sliceOf(engine, { profile });
  const count = ([verdict, number]) => link("scenarios", { engine: engine.key, profile, verdict }, `${number} ${verdict}`);
  return slice && h("div", {},
    h("b", { title: meanings.get(profileName(profile)) }, profileName(profile)),
    bar(slice.counts),
    h("small", { class: "tags" }, slice.counts.map(count)),
  );
}

function causeSection({ title, about, tone, causes }, engine) {
  return h("section", { class: `causes ${tone}` },
    h("h2", {}, title),
    note(prose(about)),
    h("ol", {}, causes.map((cause) => causeItem(cause, engine))),
  );
}

function causeItem(cause, engine) {
  const among = { engine: engine.key, cause: cause.key };
  const to = (id, filters) => link("scenario", { ...filters, id, on: engine.key }, prose(rows.get(id).scenario.name) || id);
  const size = cause.scenarios.length;
  const share = ([profile, count]) => link("scenarios", { ...among, profile }, `${count} ${profileName(profile)}`);
  const example = cause.example && definitions([
    ["Example", to(cause.example, among)],
    ...problem(rows.get(cause.example).results.get(engine)),
    ["Nearest pass", cause.nearestPass && to(cause.nearestPass, {})],
  ]);
  return h("li", {},
    h("a", { class: "size", href: address("scenarios", among) }, h("b", {}, `${size}`), size === 1 ? " scenario" : " scenarios"),
    h("div", {}, h("h3", {}, causeTitle(cause)), causeReason(cause), h("small", { class: "tags" }, cause.profiles.map(share))),
    example,
  );
}

function causeTitle(cause) {
  return [h("b", {}, prose(cause.title)), cause.kind && [" ", badge(cause.kind)]];
}

function causeReason(cause) {
  return [
    cause.reason && h("p", {}, prose(cause.reason)),
    cause.confirmed && note(cause.confirmed),
    cause.issue && h("p", {}, issueOf(cause)),
  ];
}

function issueOf({ issue, issueIsLink }) {
  return issueIsLink ? h("a", { href: issue, rel: "noreferrer" }, issue) : issue;
}

function assistSection(engine) {
  const item = ([assist, count]) =>
    h("li", {}, link("scenarios", { engine: engine.key, assist }, `${assist} (${count})`), assistNote(assist));
  return h("section", {},
    h("h2", {}, "Assists"),
    note("Pieces of the engine's job that its adapter does, each with the number of results that relied on it."),
    h("ul", {}, engine.assists.map(item)),
  );
}
