import type { Form } from '../../../views/forms/action-form.tsx';
import type { Action, Warning } from '../../engine/action.ts';
import type { Field } from '../../engine/input/field-schema.ts';
import { nameIn } from '../../engine/input/normalise.ts';
import { publishedFields } from '../../engine/publish.ts';
import type { Problem } from '../../engine/refusal.ts';
import { clip, listed } from '../../lib/text/wording.ts';
import type { FormValues } from '../../web/http/body.ts';
import { formInput } from '../../web/pages/form-input.ts';
import { controlsOf, type FormState } from './controls.ts';
import { newNonce } from './idempotency-key.ts';
import { prefillFor } from './prefill.ts';
import { withoutSecrets } from './secrets.ts';
import { type AiVisit, actionPath } from './visit.ts';

interface FilledForm {
  form: Form;
  subject?: string;
  warnings: Warning[];
}

/** An action's form, filled with what the request held, but for secrets. */
export function formFor(
  { ctx, csrf, req }: AiVisit,
  action: Action,
  all: FormValues,
  problems: Problem[] = [],
): FilledForm {
  const field = withDryRunDescription(publishedFields(action));
  const values = withoutSecrets(ctx.registry, all);
  // The engine numbers a list's rows without the blank ones, so its problems fit this input and not the raw fields.
  const typed = formInput(action.input, values);
  const { subject, current, choices, warnings } = prefillFor(ctx, action, typed);
  const state: FormState = {
    moment: ctx,
    choices,
    problems,
    rows: rowCounts(values),
    offered: new Set(),
    addressWith: (name) => actionPath(action, { ...(req.method === 'GET' && values), [name]: '' }),
  };
  const slot = { name: '', typed, current: { value: current }, required: true, mayBeBlank: false, repeated: false };
  const form: Form = {
    path: actionPath(action),
    method: action.readOnly ? 'get' : 'post',
    hidden: action.readOnly ? {} : { _csrf: csrf, _nonce: newNonce() },
    controls: controlsOf(field, slot, state),
    button: action.title,
    updates: field.update === true,
  };
  const unknownFields = Object.keys(typed).filter((key) => !nameIn(field.properties ?? {}, key));
  if (unknownFields.length > 0 && problems.length === 0)
    warnings.push({ code: 'unknown_field', message: `This form has no ${clip(listed(unknownFields, 'or'), 200)}.` });
  return { form, subject, warnings };
}

/** A model that reads tool definitions is told of dry runs by the server's instructions; one that browses is not. */
function withDryRunDescription(field: Field): Field {
  const { properties } = field;
  if (!properties?.dryRun) return field;
  return {
    ...field,
    properties: { ...properties, dryRun: { ...properties.dryRun, description: 'yes only previews' } },
  };
}

function rowCounts(values: FormValues): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of Object.keys(values)) {
    const [, list, index] = /^(\D+)\.(\d{1,3})\./.exec(name) ?? [];
    if (list) counts.set(list, Math.max(counts.get(list) ?? 0, Number(index) + 1));
  }
  return counts;
}
