import type { Logger } from 'pino';
import type { Config } from '../config.ts';
import { localParts } from '../lib/time/zones.ts';
import type { ChangeSet, RowChange } from '../store/capture.ts';
import type { Store } from '../store/store.ts';
import type { Actor, Agent, ApprovalKind, Role } from './access/actor.ts';
import type { Allowances } from './access/allowances.ts';
import type { Action } from './action.ts';
import type { Touched } from './changes/effect.ts';
import type { RowDiff } from './changes/rows.ts';
import type { Registry } from './registry.ts';

/** What the whole process shares. */
export interface Services {
  store: Store;
  registry: Registry;
  allowances: Allowances;
  config: Config;
  log: Logger;
  /** Aborted when the server shuts down, so that nothing goes on waiting. */
  stopping: AbortSignal;
  clock(): number;
  /** From 0 up to 1. Not for secrets. */
  random(): number;
  /** Calls `tick` at that interval, until the returned function is called. */
  every(intervalMs: number, tick: () => Promise<unknown>): () => void;
}

/** What a change has done and needed so far. Policy is computed from it once the action has run. */
interface Trace {
  changeSet: ChangeSet;
  /** The actions that it stands for, when those are not the one called: a batch's calls, an undo's originals. */
  steps: Action[];
  role: Role;
  kinds: Set<ApprovalKind>;
  /** What `affirm` has noted. */
  kept: RowDiff[];
  /** Set once it has undone something: which activities, and by "table id" which ordinary changes it has reversed. */
  undo?: { activities: number[]; reverses: Map<string, Set<number>> };
  /** It undoes one activity that was picked for that, rather than a run of them. */
  isOneUndo?: true;
  /** A person has approved it. */
  approved?: true;
  /** Roughly how much of the disk it has taken. */
  bytes: number;
  effect?: { last: RowChange | undefined; things: Touched[] };
}

/** Everything that one call may use. */
export interface Context extends Services, Actor {
  /** This server's address as the caller knows it, for links. */
  origin: string;
  now: number;
  /** The time zone in which this call reads "today". */
  zone: string;
  trace: Trace;
  /** Counts time spent between pauses against an agent's allowance, and refuses once that is used up. */
  charge(milliseconds: number): void;
  /** After a pause: lets the reads that follow share one lock again. */
  resume(): void;
}

export function createContext(services: Services, actor: Actor, origin: string): Context {
  return {
    store: services.store,
    registry: services.registry,
    allowances: services.allowances,
    config: services.config,
    log: services.log,
    stopping: services.stopping,
    clock: services.clock,
    random: services.random,
    every: services.every,
    room: actor.room,
    member: actor.member,
    connection: actor.connection,
    gavePin: actor.gavePin,
    origin,
    now: services.clock(),
    zone: actor.member.timezone ?? actor.room.timezone,
    trace: { changeSet: [], steps: [], role: 'guest', kinds: new Set(), kept: [], bytes: 0 },
    charge(milliseconds) {
      if (!actor.connection) return;
      services.allowances.spendTime(actor as Agent, milliseconds);
      services.allowances.check(actor as Agent);
    },
    resume: () => services.store.commits.holdReadLock(),
  };
}

export function today(ctx: Pick<Context, 'now' | 'zone'>): string {
  return localParts(ctx.now, ctx.zone).date;
}

/** The day in the room's zone. The list and the chores go by it, wherever the caller is. */
export function roomToday({ now, room }: Context): string {
  return today({ now, zone: room.timezone });
}

/** The name to show as "via AI" on what this call writes, or null for a person. */
export function via(ctx: Actor): string | null {
  return ctx.connection?.name ?? null;
}

/** Makes this call wait for approval as `kind`, beyond what its declaration says. */
export function requireApproval(ctx: Context, kind: ApprovalKind): void {
  ctx.trace.kinds.add(kind);
}
