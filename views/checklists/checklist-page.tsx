import type { VNode } from 'preact';
import type { ChecklistRecord } from '../../src/features/checklists/checklists.ts';
import type { ItemRecord } from '../../src/features/checklists/items.ts';
import {
  ActionButton,
  BareForm,
  Button,
  ButtonLink,
  Disclosure,
  Empty,
  Form,
  Icon,
  Layout,
  PageHeader,
  Rows,
  Section,
  TextArea,
  TextField,
  ViaAi,
} from '../shared/index.ts';
import { CHECKLISTS, pathOf, progressOf } from './checklists-page.tsx';

interface Props {
  list: ChecklistRecord;
  /** In the order in which they are shown. */
  items: ItemRecord[];
  suggestions: string[];
}

/** Items that are all open, or all ticked. Their ticks share a form, since one for each would be most of the page. */
function ItemRows({ list, items, done }: Pick<Props, 'list' | 'items'> & { done: boolean }): VNode {
  const path = pathOf(list);
  const editIcon = <Icon name="edit" />;
  return (
    <BareForm action={`${path}/tick`} hidden={{ done: !done }} smooth>
      <Rows class="items">
        {items.map(({ id, text, note, viaAi }) => (
          <li class="item" id={`item-${id}`}>
            <button type="submit" class="tick" name="items" value={`#${id}`} aria-pressed={done} aria-label={text} />
            <div class="item-body">
              <span class="item-text" dir="auto">
                {text}
              </span>
              {note && (
                <span class="muted small" dir="auto">
                  {note}
                </span>
              )}
              {viaAi && <ViaAi name={viaAi} />}
            </div>
            <a class="button quiet round" href={`${path}/items/${id}`} aria-label={`Edit ${text}`}>
              {editIcon}
            </a>
          </li>
        ))}
      </Rows>
    </BareForm>
  );
}

function bySection(items: ItemRecord[]): [section: string | undefined, items: ItemRecord[]][] {
  const sections = new Map<string | undefined, ItemRecord[]>(items.map(({ section }) => [section, []]));
  for (const item of items) sections.get(item.section)?.push(item);
  return [...sections];
}

export function ChecklistPage({ list, items, suggestions }: Props): VNode {
  const path = pathOf(list);
  const ticked = items.filter((item) => item.done);
  const several = { action: `${path}/add`, hidden: { _several: true } };
  return (
    <Layout title={list.name} width="narrow">
      <PageHeader
        title={list.name}
        emoji={list.emoji}
        back={CHECKLISTS}
        lead={
          <>
            {progressOf(list)} <ViaAi name={list.viaAi} /> <span id="sync-status" role="status" />
          </>
        }
      >
        <ButtonLink href={`${path}/edit`} icon="settings" label="Edit this checklist" />
      </PageHeader>
      <Form action={`${path}/add`} hidden={{ _several: false }} class="composer" smooth>
        <TextField
          name="items"
          label="Add an item"
          placeholder="Add an item"
          hideLabel
          required
          maxLength={200}
          autocomplete="off"
          suggestions={suggestions}
        />
        <Button variant="primary" icon="plus" label="Add" />
      </Form>
      <div class="checklist" id="checklist" data-list={list.id}>
        {items.length === 0 && (
          <Empty emoji={list.emoji ?? '📝'} title="Nothing on this list">
            Type an item above, or paste a whole list.
          </Empty>
        )}
        {bySection(items.filter((item) => !item.done)).map(([section, open]) => (
          <div>
            {section && <h2 dir="auto">{section}</h2>}
            <ItemRows list={list} items={open} done={false} />
          </div>
        ))}
        {ticked.length > 0 && (
          <Section
            title="Ticked"
            actions={
              <>
                <ActionButton
                  action={`${path}/edit`}
                  hidden={{ reset: true }}
                  icon="repeat"
                  variant="quiet"
                  small
                  smooth
                >
                  Untick all
                </ActionButton>
                <ActionButton action={`${path}/remove`} hidden={{ ticked: true }} icon="trash" small smooth>
                  Clear
                </ActionButton>
              </>
            }
          >
            <ItemRows list={list} items={ticked} done />
          </Section>
        )}
      </div>
      <Disclosure summary="Add several" icon="plus" {...several}>
        <Form {...several} smooth>
          <TextArea name="items" label="Items, one a line" required />
          <Button variant="primary">Add them</Button>
        </Form>
      </Disclosure>
    </Layout>
  );
}
