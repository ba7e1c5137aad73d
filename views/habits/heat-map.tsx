import type { VNode } from 'preact';
import type { Status } from '../../src/features/habits/checkin.ts';
import { formatMonth } from '../shared/index.ts';
import { weeksFrom } from './day-picker.tsx';

const CELL = 12;
const LABELS_HIGH = 14;
const WEEKS_IN_A_HALF = 27;
const LEGEND = { good: 'Good', partial: 'Partly', missed: 'Missed', not_logged: 'Not logged' } as const;

/** A status for each day from a Monday up to today. A day that does not count has none. */
export interface Year {
  monday: string;
  statuses: (Status | undefined)[];
}

/** Drawn as two halves, which stand side by side where there is room and under each other on a phone. */
export function HeatMap({ monday, statuses }: Year): VNode {
  const split = 7 * WEEKS_IN_A_HALF;
  const counts = Object.entries(LEGEND)
    .map(([status, label]) => ({ status, label, days: statuses.filter((each) => each === status).length }))
    .filter(({ status, days }) => days > 0 || status === 'good');
  return (
    <figure class="card habit-year">
      <div class="habit-halves" role="img" aria-label="Each day of the past year, coloured by how it went">
        <Half monday={monday} statuses={statuses.slice(0, split)} />
        <Half monday={weeksFrom(monday, WEEKS_IN_A_HALF)} statuses={statuses.slice(split)} />
      </div>
      <figcaption class="meta">
        {counts.map(({ status, label, days }) => (
          <span class={`habit-key habit-${status}`}>
            {label} <b>{days}</b>
          </span>
        ))}
      </figcaption>
    </figure>
  );
}

function Half({ monday, statuses }: Year): VNode {
  const paths = new Map<string, string>();
  for (const [index, status = 'outside'] of statuses.entries()) {
    const corner = `M${Math.floor(index / 7) * CELL + 3} ${(index % 7) * CELL + LABELS_HIGH + 3}`;
    // A missed day is a cross and a partial one half a square, so that colour is not all that tells them apart.
    const shape = status === 'missed' ? 'l6 6m0-6l-6 6' : status === 'partial' ? 'm6 0v6h-6z' : 'h6v6h-6z';
    paths.set(status, (paths.get(status) ?? '') + corner + shape);
  }
  const mondays = Array.from({ length: WEEKS_IN_A_HALF - 1 }, (_, week) => weeksFrom(monday, week));
  return (
    <svg viewBox={`0 0 ${WEEKS_IN_A_HALF * CELL} ${7 * CELL + LABELS_HIGH}`} aria-hidden="true">
      {mondays.map(
        (date, week) =>
          Number(date.slice(8)) <= 7 && (
            <text x={week * CELL + 1} y={9}>
              {formatMonth(date).slice(0, 3)}
            </text>
          ),
      )}
      {[...paths].map(([status, d]) => (
        <path class={`habit-${status}`} d={d} />
      ))}
    </svg>
  );
}
