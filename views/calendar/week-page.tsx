import type { VNode } from 'preact';
import type { AgendaDay, AgendaItem } from '../../src/engine/agenda.ts';
import { capitalised } from '../../src/lib/text/wording.ts';
import { addDays, weekdayOf } from '../../src/lib/time/days.ts';
import { minuteOfDay } from '../../src/lib/time/zones.ts';
import { classes, formatDate, formatMonth, useFrame } from '../shared/index.ts';
import { CalendarLayout } from './calendar-layout.tsx';
import { type CalendarView, dayPath } from './calendar-view.ts';
import { inColumns, type Stretch } from './columns.ts';
import { ItemBlock, isLong, MoreLink, startOf } from './items.tsx';

/** These hours are shown even when they are empty. */
const USUAL_HOURS = { start: 8, end: 21 };
/** In hours: what has no end, and the least that fits a title. */
const USUAL_LENGTH = 1;
const MIN_LENGTH = 0.75;

type Timed = Stretch & { item: AgendaItem };

const hourOf = (time: string): number => minuteOfDay(time) / 60;
const timeOf = (hour: number): string => `${String(hour).padStart(2, '0')}:00`;
const percent = (share: number): string => `${(share * 100).toFixed(2)}%`;

function timedOf({ items }: AgendaDay): Timed[] {
  return items.flatMap((item) => {
    const { endTime, endDate } = item;
    const time = startOf(item);
    if (!time) return [];
    const start = Math.min(hourOf(time), 24 - MIN_LENGTH);
    const end = endDate || (endTime && endTime < time) ? 24 : endTime ? hourOf(endTime) : start + USUAL_LENGTH;
    return { item, start, end: Math.min(24, Math.max(end, start + MIN_LENGTH)) };
  });
}

function DayHead({ view, day }: { view: CalendarView; day: AgendaDay }): VNode {
  const { today } = useFrame();
  const { date, items } = day;
  return (
    <div class={classes('calendar-day', date === today && 'current')}>
      <span class="calendar-weekday">{capitalised(weekdayOf(date))}</span>
      <a class="calendar-number" href={dayPath(view, date)} aria-label={formatDate(date, today)}>
        {Number(date.slice(8))}
      </a>
      {[...items.filter(isLong), ...items.filter((item) => !isLong(item))].map(
        (item) => !startOf(item) && <ItemBlock view={view} item={item} />,
      )}
      <MoreLink view={view} day={day} shown={items.length} />
    </div>
  );
}

/** Items are placed by an SVG's attributes, since the content security policy allows no inline style. */
function Hours({ view, day, hours }: { view: CalendarView; day: AgendaDay; hours: number[] }): VNode {
  const { today } = useFrame();
  const [first = 0] = hours;
  const query = (hour: number): URLSearchParams =>
    new URLSearchParams({ day: day.date, time: timeOf(hour), ...(view.person && { for: String(view.person) }) });
  return (
    <section class="calendar-hours" aria-label={formatDate(day.date, today)}>
      {hours.map((hour) =>
        // A keyboard has the quick add, in place of a hundred more tab stops.
        view.canAdd ? (
          <a href={`/plans/events/new?${query(hour)}`} tabIndex={-1}>
            <span class="visually-hidden">Add at {timeOf(hour)}</span>
          </a>
        ) : (
          <span />
        ),
      )}
      <svg role="none">
        {inColumns(timedOf(day)).map(({ item, start, end, column, columns }) => (
          <foreignObject
            x={percent(column / columns)}
            y={percent((start - first) / hours.length)}
            width={percent(1 / columns)}
            height={percent((end - start) / hours.length)}
          >
            <ItemBlock view={view} item={item} />
          </foreignObject>
        ))}
      </svg>
    </section>
  );
}

export function WeekPage({ view, days }: { view: CalendarView; days: AgendaDay[] }): VNode {
  const { today } = useFrame();
  const timed = [USUAL_HOURS, ...days.flatMap(timedOf)];
  const first = Math.floor(Math.min(...timed.map(({ start }) => start)));
  const last = Math.ceil(Math.max(...timed.map(({ end }) => end)));
  const hours = Array.from({ length: last - first }, (_, index) => first + index);
  return (
    <CalendarLayout
      view={view}
      title={formatMonth(view.date)}
      previous={{ date: addDays(view.date, -7), label: 'The week before' }}
      next={{ date: addDays(view.date, 7), label: 'The week after' }}
      showsToday={days.some(({ date }) => date === today)}
    >
      <div class="calendar calendar-week">
        <span />
        {days.map((day) => (
          <DayHead view={view} day={day} />
        ))}
        <div class="calendar-hours calendar-clock" aria-hidden="true">
          {hours.map((hour) => (
            <span>{timeOf(hour)}</span>
          ))}
        </div>
        {days.map((day) => (
          <Hours view={view} day={day} hours={hours} />
        ))}
      </div>
    </CalendarLayout>
  );
}
