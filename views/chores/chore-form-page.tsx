import type { VNode } from 'preact';
import type { Person } from '../../src/features/chores/turns.ts';
import { ordinal } from '../../src/lib/text/wording.ts';
import { Base, type Draft } from '../shared/draft.tsx';
import {
  Button,
  ButtonLink,
  Card,
  Checkbox,
  CheckChips,
  Disclosure,
  Form,
  Layout,
  PageHeader,
  SelectField,
  TextArea,
  TextField,
} from '../shared/index.ts';
import { WEEKDAY_OPTIONS } from '../shared/weekday-options.ts';

const optionsOf = (...pairs: [value: string, label: string][]): { value: string; label: string }[] =>
  pairs.map(([value, label]) => ({ value, label }));

const PERIODS = optionsOf(
  ['', 'Never'],
  ['day', 'Daily'],
  ['week', 'Weekly'],
  ['month', 'Monthly'],
  ['year', 'Yearly'],
);
const WEEKS = optionsOf(
  ['', 'The same date'],
  ['1', 'The first…'],
  ['2', 'The second…'],
  ['3', 'The third…'],
  ['4', 'The fourth…'],
  ['-1', 'The last…'],
);

interface ChoreFormPageProps {
  /** Without an id the form adds a chore. */
  id?: number;
  values: Draft;
  people: Person[];
}

export function ChoreFormPage({ id, values, people }: ChoreFormPageProps): VNode {
  const heading = id ? 'Edit chore' : 'New chore';
  const back = id ? `/chores/${id}` : '/chores';
  const action = id ? `${back}/edit` : '/chores/new';
  const field = (name: string): { name: string; value?: string } => ({ name, value: values[name] });
  const places = Object.keys(values).filter((name) => name.startsWith('turns.'));
  const takers = [
    { value: '', label: '—' },
    ...people.map((person) => ({ value: `#${person.id}`, label: person.name })),
  ];
  return (
    <Layout title={heading}>
      <PageHeader title={heading} back={{ href: back, label: values.title || 'Chores' }} />
      <Form action={action} class="chore-form">
        {id && <Base draft={values} />}
        <Card>
          <TextField {...field('title')} label="Chore" required maxLength={200} autofocus={!id} autocomplete="off" />
          <TextArea {...field('notes')} label="Notes" rows={2} maxLength={2000} />
        </Card>
        <Card>
          <div class="pair">
            <TextField {...field('due')} label="Next due" type="date" />
            <TextField {...field('time')} label="At" type="time" />
          </div>
          <div class="pair">
            <SelectField {...field('repeat.every')} label="Repeat" options={PERIODS} />
            <TextField
              {...field('repeat.interval')}
              label="Interval"
              hint="2 is every other one."
              type="number"
              min={1}
              max={365}
              class="if-repeats"
            />
          </div>
          <SelectField {...field('repeat.week')} label="On" options={WEEKS} class="if-monthly" />
          <CheckChips
            name="repeat.days"
            label="Weekdays"
            options={WEEKDAY_OPTIONS}
            value={values['repeat.days']?.split(',')}
            class="if-weekdays"
          />
          <Checkbox
            name="repeat.afterDone"
            label="Count from the day it was done"
            checked={Boolean(values['repeat.afterDone'])}
            class="if-repeats"
          />
          <Disclosure
            summary="When it ends"
            class="if-repeats"
            open={Boolean(values['repeat.until'] || values['repeat.count'])}
            action={action}
          >
            <div class="pair">
              <TextField {...field('repeat.until')} label="Last day" type="date" />
              <TextField {...field('repeat.count')} label="Or number of times" type="number" min={1} />
            </div>
          </Disclosure>
        </Card>
        <Card>
          <h2>Who takes turns?</h2>
          <p class="muted small">Leave these empty if anyone can do it.</p>
          <div class="pair">
            {places.map((name, place) => (
              <SelectField {...field(name)} label={ordinal(place + 1)} options={takers} />
            ))}
          </div>
        </Card>
        <div class="cluster">
          <Button variant="primary">{id ? 'Save' : 'Add chore'}</Button>
          <ButtonLink href={back}>Cancel</ButtonLink>
        </div>
      </Form>
    </Layout>
  );
}
