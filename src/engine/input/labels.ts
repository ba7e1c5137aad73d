import { capitalised } from '../../lib/text/wording.ts';
import type { Field } from './field-schema.ts';

/** What people call the field at this dotted path. An item of a list goes by the list's label. */
export function labelOf(root: Field | undefined, path: string): string {
  const names = path.split('.').filter((name) => !/^\d+$/.test(name));
  const field = names.reduce((holder, name) => (holder?.items ?? holder)?.properties?.[name], root);
  return field?.label ?? defaultLabel(names.at(-1) ?? '', field);
}

/** A field's name as words. An id goes by what it is the id of. */
export function defaultLabel(name: string, field?: Field): string {
  const noun = /^ids?$/.test(name) ? (field?.items ?? field)?.of : name.replace(/Id(s?)$/, '$1');
  const words = (noun || 'this').replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return capitalised(words);
}
