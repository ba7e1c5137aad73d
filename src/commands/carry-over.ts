import { revokeConnection } from '../engine/access/connections.ts';
import type { Services } from '../engine/context.ts';
import type { Row } from '../store/capture.ts';
import type { ReplacedFiles } from '../store/restore.ts';
import { type Salvaged, salvage } from '../store/salvage.ts';
import type { Store } from '../store/store.ts';

function credentialTables({ registry }: Services): [table: string, columns: string[]][] {
  return registry.features.flatMap((feature) => Object.entries(feature.credentialTables ?? {}));
}

function carriedTables({ registry }: Services): [table: string, merge: (services: Services, row: Row) => void][] {
  return registry.features.flatMap((feature) => Object.entries(feature.carryOver ?? {}));
}

const TABLES = ['sqlite_sequence', 'rooms', 'members', 'accounts', 'connections', 'oauthRecords', 'pins', 'sessions'];

type Replaced = Salvaged<string>;

export interface CarriedOver {
  /** The tables of the replaced data that could not be read. */
  unreadable: string[];
  /** Members who had left, and are back without any credential. */
  returned: number[];
  /** Connections that the replaced data shows not to have been revoked. */
  confirmed: number[];
}

function pick(row: Row, columns: readonly string[]): Row {
  return Object.fromEntries(columns.flatMap((column) => (row[column] === undefined ? [] : [[column, row[column]]])));
}

/** Those of the rows that the backup has too. An id alone could be that of another installation's row. */
function alsoInBackup(store: Store, table: string, rows: Row[] | undefined, columns: string[]): Row[] {
  return (rows ?? []).filter((row) => store.find(table, pick(row, ['id', ...columns])));
}

function sameConnections(store: Store, { connections }: Replaced): Row[] {
  return alsoInBackup(store, 'connections', connections, ['memberId', 'kind', 'createdAt']);
}

/** If the members cannot be read, all of the backup's in the rooms that can. */
function sameMembers(store: Store, { members, rooms }: Replaced): Row[] {
  if (members) return alsoInBackup(store, 'members', members, ['roomId', 'handle', 'addedAt']);
  return alsoInBackup(store, 'rooms', rooms, ['pinSalt']).flatMap((room) =>
    store.all<Row>('SELECT * FROM members WHERE roomId = :id', room),
  );
}

/** Within a write on a restored backup: brings over the revocations, PINs and used ids of the data that it replaces. */
export function carryOver(services: Services, { current, earlier }: ReplacedFiles): CarriedOver {
  const { store } = services;
  const ofFeatures = [...carriedTables(services), ...credentialTables(services)].map(([table]) => table);
  const tables = [...new Set([...TABLES, ...ofFeatures])];
  const replaced = current ? salvage(current, tables) : {};
  const members = sameMembers(store, replaced);
  const isNewer = !predatesBackup(store, replaced);

  // A restore drops the keys made after its backup, so only the data that it replaced knows of their revocation.
  for (const data of [replaced, ...earlier.map((file) => salvage(file, ['sqlite_sequence', 'connections']))]) {
    skipUsedIds(store, data);
    for (const { id, revokedAt } of sameConnections(store, data))
      if (revokedAt !== null) revokeConnection({ ...services, clock: () => Number(revokedAt) }, Number(id));
  }

  const unrevoked = isNewer ? sameConnections(store, replaced).filter(({ revokedAt }) => revokedAt === null) : [];
  for (const connection of unrevoked) keepConnection(store, replaced, connection);
  if (isNewer) {
    const ids = members.map(({ id }) => Number(id));
    keepPins(store, replaced, ids);
    dropRevoked(services, replaced, ids);
    keepCodesAndAccountSettings(services, replaced, ids);
  }

  const returned = members
    .filter(({ id, removed }) => removed && store.has('members', { id: Number(id), removed: 0 }))
    .map(({ id }) => Number(id));
  for (const memberId of returned) revokeEverything(services, memberId);
  return {
    unreadable: current ? tables.filter((table) => !replaced[table]) : [],
    returned,
    confirmed: unrevoked.map(({ id }) => Number(id)),
  };
}

/** Whether the backup is newer than the replaced data. Then that data's PINs are the old ones, and what it lacks is new. */
function predatesBackup(store: Store, { sqlite_sequence: used }: Replaced): boolean {
  if (!used) return false;
  const differences = ['activity', 'connections', 'invitations', 'members', 'sessions'].map(
    (table) =>
      Number(used.find(({ name }) => name === table)?.seq ?? 0) -
      store.count('SELECT seq FROM sqlite_sequence WHERE name = ?', table),
  );
  return differences.every((difference) => difference <= 0) && differences.some((difference) => difference < 0);
}

/** No id is given out again, since agents, links and calendars still hold those of what the restore takes away. */
function skipUsedIds(store: Store, { sqlite_sequence: used = [] }: Replaced): void {
  for (const row of used) {
    if (!store.run('UPDATE sqlite_sequence SET seq = max(seq, :seq) WHERE name = :name', row))
      store.run('INSERT INTO sqlite_sequence SELECT name, :seq FROM sqlite_schema WHERE name = :name', row);
  }
}

/** A connection keeps its latest limits, and an app the tokens that it now holds in place of those that it has spent. */
function keepConnection(store: Store, { oauthRecords }: Replaced, connection: Row): void {
  const connectionId = Number(connection.id);
  store.update(
    'connections',
    connectionId,
    pick(connection, ['scopes', 'autonomy', 'autoApprove', 'rate', 'expiresAt']),
  );
  if (!oauthRecords || connection.kind !== 'oauth') return;
  store.delete('oauthRecords', { connectionId });
  for (const record of oauthRecords) if (record.connectionId === connectionId) store.insert('oauthRecords', record);
}

function keepPins(store: Store, { pins }: Replaced, memberIds: number[]): void {
  if (!pins) return;
  for (const memberId of memberIds) store.delete('pins', { memberId, connectionId: null });
  for (const pin of pins.filter(({ memberId }) => memberIds.includes(Number(memberId)))) {
    const key = pick(pin, ['roomId', 'hash']);
    if (pin.connectionId === null) {
      // It may have been someone else's when the backup was made.
      store.delete('pins', key);
      store.insert('pins', pick(pin, ['roomId', 'hash', 'memberId', 'temporary', 'exposed']));
    } else if (pin.exposed) store.update('pins', key, { exposed: 1 });
  }
}

function dropRevoked(services: Services, replaced: Replaced, memberIds: number[]): void {
  const { store } = services;
  const drop = (table: string, stillValid: Row[] | undefined, identify: (row: Row) => unknown): void => {
    if (!stillValid) return;
    const valid = new Set(stillValid.map((row) => JSON.stringify(identify(row))));
    const sql = `SELECT rowid AS rowid, * FROM ${table} WHERE memberId IN (SELECT value FROM json_each(?))`;
    for (const row of store.all<Row>(sql, JSON.stringify(memberIds)))
      if (!valid.has(JSON.stringify(identify(row)))) store.delete(table, pick(row, ['rowid']));
  };
  for (const [table, columns] of credentialTables(services)) drop(table, replaced[table], (row) => pick(row, columns));
  drop('sessions', replaced.sessions, ({ hash, data }) => [hash, data !== null]);
}

function keepCodesAndAccountSettings(services: Services, replaced: Replaced, memberIds: number[]): void {
  const { store } = services;
  const ofMembers = (rows: Row[] = []): Row[] => rows.filter(({ memberId }) => memberIds.includes(Number(memberId)));
  for (const room of alsoInBackup(store, 'rooms', replaced.rooms, ['pinSalt']))
    store.run('UPDATE OR IGNORE rooms SET code = :code WHERE id = :id', room);
  for (const [table, merge] of carriedTables(services))
    for (const row of ofMembers(replaced[table])) merge(services, row);
  for (const account of ofMembers(replaced.accounts))
    store.update('accounts', pick(account, ['memberId']), pick(account, ['browserAgents', 'disabledActions']));
}

/** Needs no other table of the replaced data, any of which may be damaged. */
function revokeEverything(services: Services, memberId: number): void {
  const { store } = services;
  for (const id of store.values<number>('SELECT id FROM connections WHERE memberId = ?', memberId))
    revokeConnection(services, id);
  for (const table of ['pins', 'sessions', ...credentialTables(services).map(([name]) => name)])
    store.delete(table, { memberId });
}
