import { beforeEach } from 'vitest';
import { useServer } from '../../support/server.ts';

/** A Wednesday. */
export const NOW = '2027-01-06T10:00:00Z';

/** Before each test: the clock at NOW, a fresh room, and Sam's agent. */
export function useScene() {
  const server = useServer({ now: NOW });
  const scene = {
    server,
    async move(settings = {}) {
      scene.room = await server.room(settings);
      scene.sam = scene.room.admin;
      scene.agent = await scene.sam.trusted();
    },
    call: (action, input = {}) => scene.agent.call(action, input),
    ok: (action, input = {}) => scene.agent.ok(action, input),
    add: async (title, fields = {}) => (await scene.ok('create_task', { title, allowDuplicate: true, ...fields })).task,
    get: async (id) => (await scene.ok('get_task', { id })).task,
    titles: async (input = {}) => (await scene.ok('list_tasks', input)).tasks.map((task) => task.title),
  };
  beforeEach(() => {
    server.setTime(NOW);
    return scene.move();
  });
  return scene;
}
