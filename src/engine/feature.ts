import type { Row } from '../store/capture.ts';
import type { Action } from './action.ts';
import type { AgendaHook, FeedHook, OverdueHook } from './agenda.ts';
import type { Context, Services } from './context.ts';
import type { Importer } from './importer.ts';
import type { SearchSource } from './search.ts';
import type { SourceMessage } from './source-message.ts';
import type { Table } from './table.ts';
import type { TodayHook } from './today.ts';

export const PRESETS = ['read-only', 'standard', 'no-delete', 'full'] as const;
export type Preset = (typeof PRESETS)[number];

export interface Scope {
  name: string;
  /** What it allows, for the person who ticks it. */
  label: string;
  /** The least preset that includes it. */
  preset: Preset;
}

/** How a generated form deals with one kind of record, named as in an id field's `of` and a result's `record`. */
export interface RecordKind {
  /** The record's current values, named as its update action's fields. Throws not_found. */
  read?(ctx: Context, id: number | string): object;
  /** All that the caller may choose from in this action's form, where those are few. */
  choices?(ctx: Context, action: Action): { id: number; name: string }[];
}

/** Calls an action. Gives its reply, with the fields of its result at the top. */
// biome-ignore lint/suspicious/noExplicitAny: each action has its own result, and demo data picks ids out of them.
export type DemoCall = (action: string, input: object) => Promise<any>;

export interface Demo {
  /** For what no action can make, such as a fetched calendar. */
  services: Services;
  /** Sam, the admin. */
  admin: DemoCall;
  /** Alex, a member. */
  partner: DemoCall;
  /** Sam's agent, with every scope. */
  agent: DemoCall;
  today: string;
  /** The room's `code`, Alex as `member`, and the ids that earlier features returned. */
  ids: Record<string, number | string>;
}

/** A part of the product, as the engine sees it. `web/part.ts` adds its pages. */
export interface Feature {
  name: string;
  title: string;
  /** Whether a room can switch it off. */
  optional: boolean;
  /** Whether it belongs to the room. If not, nobody but the acting member sees its activity or approvals. */
  shared: boolean;
  /** It is shared, but some of its things are one member's alone. Its scopes, dry runs and refusals count as private. */
  partlyPrivate?: true;
  /** The scope that reading it takes. */
  readScope: string;
  scopes: Scope[];
  tables: Table[];
  /** Its tables that change capture leaves alone: secrets, read markers, outboxes. */
  untracked: string[];
  actions: Action[];
  /** A few sentences above its actions in the reference. What a model must know goes in an action's description. */
  instructions?: string;
  records?: Record<string, RecordKind>;
  /** Gives a new room what it starts with. */
  setUp?(ctx: Context): void;
  /** Fills the demo room. Returns, by record kind, an id on which the actions' examples work. */
  demo?(demo: Demo): Promise<Record<string, number | string>>;
  /** What the reader is shown in place of this member's name, if they may not know it. */
  maskedName?(ctx: Context, memberId: number): string | undefined;
  /** The ids of the people in the room who have this member as a contact. Called even while the feature is off. */
  knownBy?(ctx: Context, memberId: number): number[];
  /** A message in one of the member's chats. Called only for someone who may read the feature. */
  sourceMessage?(ctx: Context, messageId: number): SourceMessage | undefined;
  counts?(ctx: Context): Record<string, number>;
  /** Called only for someone who may read the feature; the feature checks the role itself. */
  agenda?: AgendaHook;
  overdue?: OverdueHook;
  feed?: FeedHook;
  /** Its part of the briefing. Called only for someone who may read the feature, and for no guest if it is shared. */
  today?: TodayHook;
  /** What `search` looks through, for the same people. */
  search?: SearchSource[];
  /** The kinds of file that it takes on the import page. */
  importers?: Importer[];
  /** Everything in it that the member can see, and no secret. A list without end can be a generator of its parts. */
  export?(ctx: Context): object;
  /** Whether the member has private data beyond the tables whose audience is `owner`. */
  hasPrivate?(ctx: Context, memberId: number): boolean;
  /** Runs in the commit in which an invitation makes a child a member. */
  childJoined?(ctx: Context, memberId: number): void;
  /** Erases that data. What the member sent to others goes only with `messages`. */
  erase?(ctx: Context, memberId: number, also: { messages: boolean }): void;
  /** Ends the member's credentials that are not connections, such as invitations. Also runs when they leave. */
  revokeCredentials?(ctx: Context, memberId: number): void;
  /** Runs in the commit in which an agent's request starts to wait. */
  onApprovalRequested?(ctx: Context, approval: { id: number; summary: string; shared: boolean }): void;
  /** Its tables of credentials that are revoked by deleting their row, with the columns that identify one. A restore leaves them revoked. */
  credentialTables?: Record<string, string[]>;
  /** By table: merges into a restored backup a member's row from the data that the backup replaces. */
  carryOver?: Record<string, (services: Services, row: Row) => void>;
  /** Drops whatever a restored backup still had queued to send. */
  afterRestore?(services: Services): void;
  /** Sends the reminders that have come due. A server calls it every few seconds, never twice at once. */
  sendReminders?(services: Services): Promise<unknown>;
  /** Starts other background work in a server, and returns what stops it. */
  start?(services: Services): () => void | Promise<void>;
}

export function isWhollyShared({ shared, partlyPrivate }: Feature): boolean {
  return shared && !partlyPrivate;
}
