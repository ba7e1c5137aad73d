import { readDate } from '../../../engine/input/formats.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { addDays } from '../../../engine/time.ts';
import { single } from '../../../web/body.ts';
import type { Visit } from '../../../web/visit.ts';
import type { Kind } from '../commitments/rows.ts';

type Input = Record<string, unknown>;

const WHEN = ['_day', '_time', '_endDay', '_endTime', 'allDay'];
const CLEARABLE = ['place', 'notes', 'projects'];

/** The form's separate days and times as the action's moments. */
function moments({ body, ctx }: Visit, kind: Kind): Input {
  const [day = '', time = '', endDay = '', endTime = '', allDay = ''] = WHEN.map((name) => single(body[name]).trim());
  if (kind === 'request') {
    if (time && !day) throw invalidField('_day', 'A time needs its day.');
    return { due: day ? `${day} ${time}`.trim() : undefined };
  }
  if (allDay) return { start: day, end: endDay || undefined, allDay: true };
  if (!time) throw invalidField('_time', 'Give a time, or tick “All day”.');
  if (endDay && !endTime) throw invalidField('_endTime', 'Say when it ends on its last day.');
  const first = readDate(day, ctx);
  const last = endDay || (first && endTime < time ? addDays(first, 1) : day);
  return { start: `${day} ${time}`, end: endTime ? `${last} ${endTime}` : undefined, allDay: false };
}

export function newInput(kind: Kind, visit: Visit, fields: Input): Input {
  // To the action, a group without participants is the whole group: the opposite of unticking them all.
  if (kind === 'event' && fields.group && !fields.participants)
    throw invalidField('participants', 'Tick someone to invite.');
  return { ...fields, ...moments(visit, kind) };
}

function shownBefore({ body }: Visit): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(single(body._was)));
}

/** Only what this person changed, so that a form left open does not undo what another has changed since. */
export function changedInput(kind: Kind, visit: Visit, fields: Input): Input {
  const was = shownBefore(visit);
  const now = (name: string): string => single(visit.body[name]).replaceAll('\r\n', '\n').trim();
  const isChanged = (name: string): boolean => now(name) !== (was[name] ?? '').trim();
  const input = Object.fromEntries(Object.entries(fields).filter(([name]) => !(name in was) || isChanged(name)));
  const clear = CLEARABLE.filter((name) => name in visit.body && isChanged(name) && now(name) === '');
  if ('_day' in visit.body && WHEN.some(isChanged)) {
    const when = moments(visit, kind);
    const optional = kind === 'event' ? 'end' : 'due';
    Object.assign(input, when);
    if (!when[optional]) clear.push(optional);
  }
  return { ...input, clear };
}
