import type { VNode } from 'preact';
import type { CommitmentRecord } from '../../src/features/plans/commitments/records.ts';
import { addDays } from '../../src/lib/time/days.ts';
import type { Draft } from '../shared/draft.tsx';
import { Checkbox, CheckChips, type Option, SelectField, TextArea, TextField } from '../shared/index.ts';
import { WEEKDAY_OPTIONS } from '../shared/weekday-options.ts';
import { splitMoment } from './parts.tsx';

export interface Named {
  name: string;
  handle: string;
}

export function personOptions(people: Named[]): Option[] {
  return people.map(({ name, handle }) => ({ value: handle, label: name }));
}

export function valuesOf(record: CommitmentRecord): Draft {
  const start = splitMoment(record.start ?? record.due);
  const end = splitMoment(record.end);
  return {
    title: record.title,
    _day: start.date,
    _time: start.time,
    _endDay: end.date === (end.time && end.time < start.time ? addDays(start.date, 1) : start.date) ? '' : end.date,
    _endTime: end.time,
    allDay: record.allDay ? 'true' : '',
    household: String(Boolean(record.household)),
    place: record.place ?? '',
    notes: record.notes ?? '',
    whoDoesIt: ['both', undefined].includes(record.whoDoesIt) ? 'everyone' : String(record.whoDoesIt),
    projects: record.projects?.join('\n') ?? '',
  };
}

export function EventFields({ values }: { values: Draft }): VNode {
  return (
    <>
      <TextField name="title" label="What" value={values.title} placeholder="Dinner at ours" maxLength={200} required />
      <div class="pair">
        <TextField name="_day" label="Day" type="date" value={values._day} required />
        <TextField name="_endDay" label="Last day" type="date" value={values._endDay} />
      </div>
      <div class="pair">
        <TextField name="_time" label="Time" type="time" value={values._time} />
        <TextField name="_endTime" label="Ends at" type="time" value={values._endTime} />
      </div>
      <Checkbox name="allDay" label="All day" checked={Boolean(values.allDay)} />
      <TextField name="place" label="Where" value={values.place} maxLength={200} />
    </>
  );
}

export function NotesField({ values }: { values: Draft }): VNode {
  return <TextArea name="notes" label="Notes" value={values.notes} rows={3} />;
}

const REPEATS = [
  { value: 'never', label: 'Does not repeat' },
  { value: 'day', label: 'Every day' },
  { value: 'weekday', label: 'Monday to Friday' },
  { value: 'week', label: 'Every week' },
  { value: 'fortnight', label: 'Every two weeks' },
  { value: 'month', label: 'Every month' },
  { value: 'nthWeekday', label: 'Every month, on the same weekday' },
  { value: 'lastWeekday', label: 'Every month, on the last such weekday' },
  { value: 'year', label: 'Every year' },
];

/** `repeats` is how a series repeats now, which stays unless another is chosen. */
export function RepeatFields({ repeats }: { repeats?: string }): VNode {
  const options = repeats ? [{ value: '', label: `As now: ${repeats}` }, ...REPEATS] : REPEATS;
  return (
    <div class="stack plans-repeat">
      <SelectField name="_repeat" label="Repeat" options={options} value={repeats ? '' : 'never'} />
      <CheckChips name="_days" label="On these weekdays" options={WEEKDAY_OPTIONS} class="plans-weekdays" />
      <div class="pair">
        <TextField name="_until" label="Repeat until" type="date" />
        <TextField name="_count" label="Or how often" type="number" min={1} />
      </div>
    </div>
  );
}

export function RequestFields({ values }: { values: Draft }): VNode {
  return (
    <>
      <TextField
        name="title"
        label="What"
        value={values.title}
        placeholder="Pick up the delivery"
        maxLength={200}
        required
      />
      <div class="pair">
        <TextField name="_day" label="By which day" type="date" value={values._day} />
        <TextField name="_time" label="By what time" type="time" value={values._time} />
      </div>
    </>
  );
}

export function ProjectsField({ values }: { values: Draft }): VNode {
  return (
    <TextArea
      name="projects"
      label="Your projects"
      hint="One a line. Only you see them."
      value={values.projects}
      rows={2}
    />
  );
}
