import type { VNode } from 'preact';
import type { AgendaDay, AgendaItem } from '../../src/engine/agenda.ts';
import { Chip, formatDay, Row, Rows, Tick, useFrame, ViaAi } from '../shared/index.ts';

/** What is planned from the list can be ticked on its day. */
function TickOff({ id, subEventId, date, title, status }: AgendaItem): VNode {
  const tick = { done: status === 'done', label: `Done: ${title}` };
  if (subEventId) return <Tick action={`/entries/${id}/sub-events/${subEventId}/done`} hidden={{ date }} {...tick} />;
  return <Tick action={`/entries/${id}/visited`} name="visited" {...tick} />;
}

function Item(item: AgendaItem): VNode {
  const { today } = useFrame();
  const { date, title, emoji, time, startDate, endTime, endDate, place, who, status, path, viaAi } = item;
  const until = endDate ? formatDay(endDate, today, endTime) : endTime;
  const facts = [until && `until ${until}`, place, who].filter(Boolean).join(' · ');
  return (
    <Row
      title={emoji ? `${emoji} ${title}` : title}
      href={path}
      lead={<span class="schedule-time">{startDate && time ? 'Goes on' : (time ?? 'All day')}</span>}
      done={status === 'done'}
      meta={[
        facts && <bdi>{facts}</bdi>,
        status === 'pending' && <Chip tone="warning">Pending</Chip>,
        <ViaAi name={viaAi} />,
      ]}
      actions={date === today && item.type === 'entry' && <TickOff {...item} />}
    />
  );
}

export function Schedule({ days }: { days: AgendaDay[] }): VNode {
  const { today } = useFrame();
  return (
    <Rows class="schedule">
      {days.map(({ date, items, total }) => (
        <>
          {date !== today && items.length > 0 && <li class="schedule-day eyebrow">{formatDay(date, today)}</li>}
          {items.map((item) => (
            <Item {...item} />
          ))}
          {total > items.length && (
            <Row title={`${formatDay(date, today)}: ${total - items.length} more`} href={`/calendar/day/${date}`} />
          )}
        </>
      ))}
    </Rows>
  );
}
