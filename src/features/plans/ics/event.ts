import { clip } from '../../../lib/text/wording.ts';
import type { Series } from '../../../lib/time/recurrence.ts';
import type { Span } from '../commitments/when.ts';
import type { Exception, Timing } from '../events/occurrences.ts';
import { timingOf } from '../events/write.ts';
import type { Component } from './components.ts';
import type { Start } from './times.ts';
import { oneLine, withoutControls } from './values.ts';
import type { Zones } from './zones.ts';

const MAX_LINE = 200;
const MAX_NOTES = 10_000;

export type Texts = { title: string; place: string | null; notes: string | null };

/** An event or a series of another calendar, in the form in which ours are stored. */
export interface OutsideEvent {
  /** The same each time that the calendar is read. */
  uid: string;
  texts: Texts;
  timing: Timing;
  exceptions: Exception[];
  cancelled: boolean;
  isPrivate: boolean;
  /** It is marked as keeping nobody busy. */
  isFree: boolean;
}

/** What an event takes from the calendar that it is in. */
export interface Source {
  zones: Zones;
  /** The file is a notice that its events are off. */
  cancels: boolean;
  /** Gets the title of each event whose notes had to be cut. */
  shortened: Set<string>;
}

/** How often it has been revised. */
export function sequenceOf(event: Component): number {
  return Number(event.text('SEQUENCE')) || 0;
}

export function titleOf(event: Component): string {
  return clip(oneLine(event.text('SUMMARY')), MAX_LINE) || '(No title)';
}

function textsOf(event: Component, { shortened }: Source): Texts {
  const [summary = '', location = ''] = ['SUMMARY', 'LOCATION'].map((name) => oneLine(event.text(name)));
  // A title or place that does not fit is kept whole in the notes.
  const overlong = [summary, location].filter((line) => line.length > MAX_LINE);
  const notes = [...overlong, withoutControls(event.text('DESCRIPTION'))].filter(Boolean).join('\n\n');
  const title = titleOf(event);
  if (notes.length > MAX_NOTES) shortened.add(title);
  return { title, place: clip(location, MAX_LINE) || null, notes: clip(notes, MAX_NOTES) || null };
}

export function isCancelled(event: Component, source: Source): boolean {
  return source.cancels || /^CANCELL?ED$/.test(event.keyword('STATUS') ?? '');
}

export function whenOf(span: Span, start: Start, source: Source, series?: Series): Timing {
  // Apps write a single event in UTC wherever it is meant.
  return timingOf(span, !series && start.zone === 'UTC' ? source.zones.usual : start.zone, series, start.time);
}

export function eventOf(uid: string, event: Component, timing: Timing, source: Source): OutsideEvent {
  return {
    uid,
    texts: textsOf(event, source),
    timing,
    exceptions: [],
    cancelled: isCancelled(event, source),
    // RFC 5545 has an unknown class count as private.
    isPrivate: (event.keyword('CLASS') ?? 'PUBLIC') !== 'PUBLIC',
    isFree: event.keyword('TRANSP') === 'TRANSPARENT',
  };
}
