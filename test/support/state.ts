/** Every row of every tracked table as JSON, to compare before and after. */
export function trackedRows({ store, engine }) {
  function sorted(name) {
    const pairs = store.capture.shape(name).columns.map((column) => `'${column}', "${column}"`);
    return store.values(`SELECT json_object(${pairs}) FROM ${name} ORDER BY 1`);
  }
  return Object.fromEntries(engine.registry.tables.map(({ name }) => [name, sorted(name)]));
}

/** The tables in which some row holds this text. */
export function tablesHolding({ store }, text) {
  const tables = store.values("SELECT name FROM sqlite_schema WHERE type = 'table'");
  return tables.filter((name) => JSON.stringify(store.all(`SELECT * FROM ${name}`)).includes(text));
}
