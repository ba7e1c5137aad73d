/** Every row of every tracked table, to compare before and after. */
export function trackedRows({ store, engine }) {
  const sorted = (name) =>
    store
      .all(`SELECT * FROM ${name}`)
      .map((row) => JSON.stringify(row))
      .sort();
  return Object.fromEntries(engine.registry.tables.map(({ name }) => [name, sorted(name)]));
}

/** The tables in which some row holds this text. */
export function tablesHolding({ store }, text) {
  const tables = store.values("SELECT name FROM sqlite_schema WHERE type = 'table'");
  return tables.filter((name) => JSON.stringify(store.all(`SELECT * FROM ${name}`)).includes(text));
}
