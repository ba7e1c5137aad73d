import type { Store } from '../../store/store.ts';

export const ROLES = ['guest', 'member', 'admin'] as const;
export const AUTONOMIES = ['auto', 'suggest', 'confirm'] as const;
export const APPROVAL_KINDS = ['delete', 'bulk', 'security', 'outside'] as const;

export type Role = (typeof ROLES)[number];
export type Autonomy = (typeof AUTONOMIES)[number];
export type ApprovalKind = (typeof APPROVAL_KINDS)[number];
export type ConnectionKind = 'key' | 'ai_pin' | 'ai_session' | 'oauth' | 'browser';

export interface Room {
  id: number;
  code: string;
  name: string;
  emoji: string | null;
  accent: string;
  timezone: string;
  currency: string;
  features: string[];
}

export interface Member {
  id: number;
  name: string;
  role: Role;
  timezone: string | null;
  aiOnly: boolean;
}

export interface Connection {
  id: number;
  kind: ConnectionKind;
  name: string;
  /** Null is every scope. */
  scopes: string[] | null;
  autonomy: Autonomy;
  autoApprove: ApprovalKind[];
  /** Calls a minute. */
  rate: number;
  expiresAt: number | null;
  /** When it was last handed text that was flagged, and text from outside the household. */
  flaggedAt: number | null;
  outsideAt: number | null;
  /** The actions that its member has switched off for all their agents. */
  disabledActions: string[];
}

/** Who is calling: a person, or an agent acting as that member through a connection. */
export interface Actor {
  room: Room;
  member: Member;
  connection: Connection | null;
  /** A person has given their PIN with this request. */
  gavePin?: true;
}

export interface Agent extends Actor {
  connection: Connection;
}

/**
 * What limits and "Revoke and undo" go by: the connection, but one number for all of a member's AI sessions, since an
 * AI that knows the PIN can start as many as it likes.
 */
export function agentId({ member, connection }: Pick<Agent, 'member' | 'connection'>): number {
  return connection.kind === 'ai_session' ? -member.id : connection.id;
}

/** `agentId` in SQL, of the connection `c`. */
export const AGENT_ID = "iif(c.kind = 'ai_session', -c.memberId, c.id)";

/** Whom an agent should ask: an AI-only member has no person of its own. */
export function personOf({ member }: Actor): string {
  return member.aiOnly ? 'an admin' : member.name;
}

export function hasRole(member: Pick<Member, 'role'>, role: Role): boolean {
  return ROLES.indexOf(member.role) >= ROLES.indexOf(role);
}

// Every request pays for one of these queries, and one JSON text crosses into JavaScript faster than named columns.
const ROOM_AND_MEMBER = `
  'room', json_object(
    'id', r.id, 'code', r.code, 'name', r.name, 'emoji', r.emoji, 'accent', r.accent, 'timezone', r.timezone,
    'currency', r.currency, 'features', json(r.features)),
  'member', json_object(
    'id', m.id, 'name', m.name, 'role', m.role, 'timezone', m.timezone, 'aiOnly', json(iif(m.aiOnly, 'true', 'false')))`;

const PERSON = `
  SELECT json_object(${ROOM_AND_MEMBER}, 'connection', NULL)
  FROM members m JOIN rooms r ON r.id = m.roomId WHERE m.id = ? AND NOT m.removed`;

const AGENT = `
  SELECT json_object(${ROOM_AND_MEMBER}, 'connection', json_object(
    'id', c.id, 'kind', c.kind, 'name', c.name, 'scopes', json(c.scopes), 'autonomy', c.autonomy,
    'autoApprove', json(c.autoApprove), 'rate', c.rate, 'expiresAt', c.expiresAt, 'flaggedAt', c.flaggedAt,
    'outsideAt', c.outsideAt, 'disabledActions', json(a.disabledActions)))
  FROM connections c JOIN members m ON m.id = c.memberId JOIN accounts a ON a.memberId = m.id
    JOIN rooms r ON r.id = m.roomId
  WHERE c.revokedAt IS NULL AND NOT m.removed`;
const AGENT_BY_ID = `${AGENT} AND c.id = ?`;
const AGENT_BY_KEY = `${AGENT} AND c.keyHash = ?`;
const AGENT_BY_TOKEN = `${AGENT} AND c.id = (
  SELECT connectionId FROM oauthRecords WHERE hash = ? AND kind = 'AccessToken' AND issuer = ? AND expiresAt > ?)`;

function load<T extends Actor>(store: Store, sql: string, ...values: (string | number)[]): T | undefined {
  const json = store.value<string>(sql, ...values);
  return json === undefined ? undefined : JSON.parse(json);
}

export function loadPerson(store: Store, memberId: number): Actor | undefined {
  return load(store, PERSON, memberId);
}

/** Finds a connection that is not revoked. It may have expired: its waiting requests outlive it. */
export function loadAgent(store: Store, connectionId: number): Agent | undefined {
  return load(store, AGENT_BY_ID, connectionId);
}

export function loadAgentByKey(store: Store, keyHash: string): Agent | undefined {
  return load(store, AGENT_BY_KEY, keyHash);
}

/** Finds the connection behind an OAuth access token that was issued under this address and has not expired. */
export function loadAgentByToken(store: Store, tokenHash: string, issuer: string, now: number): Agent | undefined {
  return load(store, AGENT_BY_TOKEN, tokenHash, issuer, now);
}

export function hasExpired(connection: Pick<Connection, 'expiresAt'>, now: number): boolean {
  return connection.expiresAt !== null && connection.expiresAt <= now;
}
