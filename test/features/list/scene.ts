/** An empty room with an agent that never waits, and shorthands for the list. */
export async function scene(server, settings = {}) {
  const room = await server.room(settings);
  const agent = await room.admin.trusted();
  return {
    room,
    agent,
    add: async (title, fields = {}) => (await agent.ok('create_entry', { title, ...fields })).entry,
    get: async (id) => (await agent.ok('get_entry', { id })).entry,
    titles: async (input = {}) => (await agent.ok('list_entries', input)).entries.map((entry) => entry.title),
    refusal: async (action, input) => (await agent.call(action, input)).error,
  };
}
