import type { z } from 'zod';
import { clip, listed, plural } from '../../lib/text/wording.ts';
import type { Problem, Sentence } from '../refusal.ts';
import type { Field, Kind } from './field-schema.ts';
import { characters, expected } from './scalars.ts';

const STALE_FORM = 'This page does not take what was sent. Open it again, and try once more.';
const CHOICE = 'must be one of the choices offered';
const DAY = 'must be a day that exists, such as 4 March 2027';
const ZONE = 'must be written like Europe/Madrid';

const FORMAT_RULES: Partial<Record<Kind, string>> = {
  date: DAY,
  dateOrNone: DAY,
  month: 'must be a month, such as March 2027',
  time: 'must be a time, such as 19:30 or 7:30 pm',
  moment: 'must be a day that exists and a time, such as 4 March 2027 at 19:30',
  zone: ZONE,
  todayZone: ZONE,
  emoji: 'must be one emoji',
};

/** A problem whose sentence for people is the field's label followed by `rule`. */
function labelled(path: string, message: string, rule: string): Problem {
  return { field: path, message, sentence: (name) => `${name(path)} ${rule}.` };
}

export function wrongValue(path: string, field: Field, value: unknown): Problem {
  // Only a value that is surely no secret is repeated, and long text would be no help.
  const echoes =
    typeof value !== 'object' &&
    (field.enum || !['string', 'object', 'array'].includes(field.type) || /date|time|mo/.test(field.kind ?? ''));
  const got = echoes ? `, not ${clip(JSON.stringify(value), 40)}` : '';
  return labelled(path, `${path || 'The input'} must be ${expected(field)}${got}.`, brokenRule(field, value));
}

export function missingValue(path: string, field: Field): Problem {
  return labelled(path, `${path} is required: ${expected(field)}.`, 'cannot be empty');
}

export function givenTwice(path: string): Problem {
  return labelled(path, `${path} is given twice, with different values.`, 'can have only one value');
}

export function givenAndCleared(path: string): Problem {
  return labelled(path, `${path} is both given and named in clear.`, 'cannot be both set and emptied');
}

export function nothingToChange(path: string, changeable: string[]): Problem {
  const message = `Nothing to change. Give ${listed(changeable, 'or')}.`;
  return { field: path, message, sentence: 'There is nothing to change.' };
}

export function notAnObject(path: string): Problem {
  return { field: path, message: `${path || 'The input'} must be a JSON object.`, sentence: STALE_FORM };
}

export function unknownField(prefix: string, key: string, closest?: string, takenBy: string[] = []): Problem {
  const field = prefix + clip(key, 40);
  const elsewhere = takenBy.length > 0 ? ` Only ${listed(takenBy)} ${plural(takenBy.length, 'takes', 'take')} it.` : '';
  const message = `There is no field ${field}.${closest ? ` Did you mean ${closest}?` : elsewhere}`;
  return { field, message, sentence: STALE_FORM };
}

export function misplacedField(path: string): Problem {
  const message = `The field ${clip(path, 40)} is nested too deep, or given both whole and in parts.`;
  return { field: path, message, sentence: STALE_FORM };
}

/** A refinement's message is for everyone, unless it gives people their own as `params.sentence`. */
export function schemaIssue(path: string, issue: z.core.$ZodIssue): Problem {
  if (issue.code !== 'custom') return labelled(path, `${path}: ${issue.message}.`, 'is not valid');
  return { field: path, message: issue.message, sentence: issue.params?.sentence as Sentence | undefined };
}

/** Tells a person the one thing that is wrong with a value, where an agent is told all that the field takes. */
function brokenRule(field: Field, value: unknown): string {
  const formatRule = field.kind && FORMAT_RULES[field.kind];
  if (formatRule) return formatRule;
  if (field.enum) return CHOICE;
  if (field.unit === 'money') return "must be an amount in the room's currency, written like 2500 or 2.50";
  switch (field.type) {
    case 'boolean':
      return 'must be yes or no';
    case 'object':
      return 'could not be read';
    case 'array':
      return listRule(field, value);
    case 'string':
      return textRule(field, value);
    default:
      return field.of ? CHOICE : numberRule(field);
  }
}

function listRule({ minItems = 0, maxItems }: Field, value: unknown): string {
  if (Array.isArray(value) && value.length > (maxItems ?? Infinity)) return `can have at most ${maxItems} items`;
  return minItems > 1 ? `must have at least ${minItems} items` : 'cannot be empty';
}

function textRule({ kind, minLength = 0, maxLength = Infinity }: Field, value: unknown): string {
  if (typeof value !== 'string') return 'must be text';
  const text = value.trim().replace(/\r\n?/g, '\n');
  const length = characters(text);
  if (length === 0) return 'cannot be empty';
  if (length < minLength) return `must have at least ${minLength} characters`;
  if (length > maxLength) return `can have at most ${maxLength.toLocaleString('en')} characters`;
  return kind !== 'text' && text.includes('\n') ? 'must be on one line' : 'has characters that cannot be shown';
}

function numberRule({ type, minimum, maximum }: Field): string {
  const rule = type === 'integer' ? 'must be a whole number' : 'must be a number';
  const [from, to] = [minimum, maximum].map((bound) => bound?.toLocaleString('en'));
  if (from && to) return `${rule} from ${from} to ${to}`;
  return from ? `${rule}, ${from} or more` : to ? `${rule}, ${to} or less` : rule;
}
