import { CookieClient } from '../../scripts/support/cookie-client.ts';
import { send } from '../../scripts/support/http.ts';
import { createKey } from '../../src/auth/keys.ts';
import { hashRoomPin, setPin } from '../../src/auth/pins.ts';
import { createDemoRoom, DEMO_PINS } from '../../src/commands/demo-room.ts';
import { insertMember } from '../../src/domain/members.ts';
import { APPROVAL_KINDS, loadAgent, loadPerson } from '../../src/engine/access/actor.ts';
import { updateConnection } from '../../src/engine/access/connections.ts';
import { approve } from '../../src/engine/approvals/decisions.ts';
import { findApproval } from '../../src/engine/approvals/requests.ts';
import { createContext } from '../../src/engine/context.ts';
import { createRoom } from '../../src/features/room/create-room.ts';
import { checkResult } from './results.ts';

const NO_LIMIT = 1_000_000;

/** Calls over REST with a key. */
export class TestAgent {
  constructor(server, key, connectionId) {
    Object.assign(this, { server, key, connectionId });
  }

  get ctx() {
    return createContext(this.server.engine, loadAgent(this.server.store, this.connectionId), this.server.url);
  }

  /** Gives the reply, whatever it is. */
  async call(action, input = {}) {
    const response = await this.post({ action, input });
    return this.checked(action, await response.json());
  }

  /** Fails the test unless a `done` reply fits its action's declared result. */
  checked(action, reply) {
    return reply.status === 'done' ? checkResult(this.server.engine?.registry.find(action), reply) : reply;
  }

  /** Gives the result, and fails the test unless the call was done. */
  async ok(action, input = {}) {
    const reply = await this.call(action, input);
    if (reply.status !== 'done') throw new Error(`${action} was not done: ${JSON.stringify(reply)}`);
    return reply.result;
  }

  post(body, headers = {}, path = '/api/agent/call') {
    return send(this.server.url, path, {
      method: 'POST',
      headers: { Authorization: `Bearer ${this.key}`, ...headers },
      body: typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
    });
  }
}

export class TestMember {
  constructor(room, id, name, pin) {
    Object.assign(this, { room, server: room.server, id, name, pin, code: room.code });
  }

  /** This member's context as a person. */
  get ctx() {
    return createContext(this.server.engine, loadPerson(this.server.store, this.id), this.server.url);
  }

  /** A new key: every scope and no rate limit unless told otherwise. Takes `preset` or any connection setting. */
  async agent({ preset = 'full', ...settings } = {}) {
    const { engine, store } = this.server;
    const all = { name: 'Test agent', scopes: engine.registry.presetScopes(preset), rate: NO_LIMIT, ...settings };
    const { key, connectionId } = await store.write(() => createKey(engine, this.id, all));
    return new TestAgent(this.server, key, connectionId);
  }

  /** A key whose calls never wait, for setting a scene. */
  trusted(settings = {}) {
    return this.agent({ autoApprove: [...APPROVAL_KINDS], ...settings });
  }

  /** A browser without script, signed in as `human` or `ai`. */
  signIn(mode = 'human') {
    return new CookieClient(this.server.url).signIn(this.code, this.pin, mode);
  }

  /** Approves what the request showed when it was made. */
  approve(approvalId) {
    return approve(this.ctx, approvalId, findApproval(this.ctx, approvalId).preview.fingerprint);
  }
}

export class TestRoom {
  constructor(server, code) {
    Object.assign(this, { server, code, id: server.store.value('SELECT id FROM rooms WHERE code = ?', code) });
  }

  static async empty(server, settings) {
    const given = { name: 'Home', admin: 'Sam', pin: 'sam-secret', timezone: 'UTC', currency: 'EUR', ...settings };
    const { room, member } = await createRoom(server.engine, given);
    const made = new TestRoom(server, room.code);
    return Object.assign(made, { admin: new TestMember(made, member.id, member.name, given.pin) });
  }

  static async demo(server, timezone) {
    const { code, adminId, key, connectionId, ids } = await createDemoRoom(server.engine, timezone);
    await server.store.write(() => updateConnection(server.engine, connectionId, { rate: NO_LIMIT }));
    const made = new TestRoom(server, code);
    return Object.assign(made, {
      ids,
      admin: new TestMember(made, adminId, 'Sam', DEMO_PINS.Sam),
      partner: new TestMember(made, ids.member, 'Alex', DEMO_PINS.Alex),
      agent: new TestAgent(server, key, connectionId),
    });
  }

  /** Adds a member, who may also be a guest. */
  async add(name, { role = 'member', ...rest } = {}) {
    const { engine, store } = this.server;
    const pin = `${name}-secret`;
    const hash = await hashRoomPin(engine, this.id, pin);
    const id = await store.write(() =>
      store.capture.ignoring(() => {
        const memberId = insertMember(engine, this.id, { name, role, ...rest });
        setPin(engine, { roomId: this.id, memberId, hash }, `member:${memberId}`);
        return memberId;
      }),
    );
    return new TestMember(this, id, name, pin);
  }
}
