import type { Columns } from '../../store/store.ts';
import { announceRequest } from '../approvals/requests.ts';
import type { Services } from '../context.ts';
import type { ApprovalKind, Autonomy, ConnectionKind } from './actor.ts';
import { DEFAULT_RATE } from './limits.ts';

export interface ConnectionSettings {
  name?: string;
  /** Left out of a new connection, it has every scope. */
  scopes?: string[];
  autonomy?: Autonomy;
  autoApprove?: ApprovalKind[];
  rate?: number;
  expiresAt?: number | null;
}

interface NewConnection extends ConnectionSettings {
  memberId: number;
  kind: ConnectionKind;
  name: string;
  keyHash?: string;
}

function columns({ scopes, autoApprove, ...rest }: ConnectionSettings): Columns {
  // `read` is always on.
  return {
    ...rest,
    scopes: scopes && JSON.stringify([...new Set(['read', ...scopes])]),
    autoApprove: JSON.stringify(autoApprove),
  };
}

/** Within a write. Returns the connection's id. */
export function createConnection({ store, clock }: Services, connection: NewConnection): number {
  const { autonomy = 'auto', autoApprove = [], rate = DEFAULT_RATE } = connection;
  // Inherited, or an AI could clear what it has read by signing in again.
  const flags =
    connection.kind === 'ai_session' &&
    store.get<Columns>(
      `SELECT flaggedAt, flaggedText, max(outsideAt) OVER () AS outsideAt FROM connections
       WHERE memberId = ? AND kind = 'ai_session' ORDER BY flaggedAt DESC`,
      connection.memberId,
    );
  return store.insert('connections', {
    ...flags,
    ...columns({ ...connection, autonomy, autoApprove, rate }),
    createdAt: clock(),
  });
}

/** Within a write. */
export function updateConnection({ store }: Services, id: number, settings: ConnectionSettings): void {
  store.update('connections', id, columns(settings));
}

/** Within a write: ends a connection and cancels its waiting requests. Its row stays, to name what it did. */
export function revokeConnection(services: Services, id: number): void {
  const { store, clock } = services;
  const now = clock();
  store.update('connections', { id, revokedAt: null }, { revokedAt: now, flaggedText: null });
  // A page would otherwise make itself a new one with its next call.
  store.run(
    "UPDATE accounts SET browserAgents = 0 WHERE memberId = (SELECT memberId FROM connections WHERE id = ? AND kind = 'browser')",
    id,
  );
  store.delete('pins', { connectionId: id });
  store.delete('idempotencyKeys', { connectionId: id });
  const cancelled = store.values<number>(
    "UPDATE approvals SET status = 'cancelled', input = NULL WHERE connectionId = ? AND status = 'pending' AND expiresAt > ? RETURNING id",
    id,
    now,
  );
  for (const approvalId of cancelled) announceRequest(services, approvalId);
}
