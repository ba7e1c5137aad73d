import type { VNode } from 'preact';
import type { Warning } from '../../src/engine/action.ts';
import type { Importer, ImportQuestion } from '../../src/engine/importer.ts';
import type { ReplyPreview } from '../../src/engine/reply.ts';
import type { Mapping } from '../../src/features/data/import/mapping.ts';
import { capitalised } from '../../src/lib/text/wording.ts';
import {
  Button,
  ButtonLink,
  Changes,
  Checkbox,
  Disclosure,
  Form,
  Layout,
  Notice,
  PageHeader,
  RadioChips,
  Row,
  Rows,
  Section,
  SelectField,
  TextField,
} from '../shared/index.ts';
import { YOUR_DATA } from './data-page.tsx';

const PROBLEMS_AT_FIRST = 5;

function Sources({ title, importers }: { title: string; importers: Importer[] }): VNode | null {
  if (importers.length === 0) return null;
  return (
    <Section title={title}>
      <Rows>
        {importers.map(({ title, description }) => (
          <Row title={capitalised(title)} meta={description} />
        ))}
      </Rows>
    </Section>
  );
}

export function ImportPage({ importers }: { importers: Importer[] }): VNode {
  return (
    <Layout title="Import" width="narrow">
      <PageHeader title="Import" back={YOUR_DATA} lead="You see a preview first, and one undo takes it all back." />
      <Form action="/import" class="card" multipart>
        <TextField type="file" name="file" label="File" hint="As the other app gave it. Up to 10 MB." required />
        <Button variant="primary" icon="upload">
          Preview
        </Button>
      </Form>
      <Sources title="From another app" importers={importers.filter(({ columns }) => !columns)} />
      <Sources title="From a sheet, CSV or .xlsx" importers={importers.filter(({ columns }) => columns)} />
    </Layout>
  );
}

export interface ImportCheck {
  preview?: ReplyPreview;
  warnings?: Warning[];
  /** What cannot be read. With a preview, the import can go on without it. */
  problems: string[];
}

interface PreviewProps {
  path: string;
  fileName: string;
  sheets: string[];
  sheet: number;
  importer: Importer;
  /** What a sheet can become. */
  kinds: Importer[];
  choice?: ImportQuestion;
  answers: Record<string, string | string[]>;
  mapping?: Mapping;
  dryRun: ImportCheck;
}

function chosen({ sheet, importer }: PreviewProps): Record<string, string | number | undefined> {
  return { sheet, kind: importer.columns && importer.name };
}

function Problems({ problems, preview }: ImportCheck): VNode {
  const lines = problems.map((problem) => <p>{problem}</p>);
  return (
    <>
      <Notice tone={preview ? 'warning' : 'problem'}>
        <strong>{preview ? 'Some of the file cannot be read.' : 'Nothing was imported.'}</strong>
        {lines.slice(0, PROBLEMS_AT_FIRST)}
      </Notice>
      {lines.length > PROBLEMS_AT_FIRST && (
        <Disclosure summary={`The next ${lines.length - PROBLEMS_AT_FIRST}`} class="card">
          {lines.slice(PROBLEMS_AT_FIRST)}
        </Disclosure>
      )}
    </>
  );
}

/** Links and not fields, since the columns that were mapped for one sheet or kind mean nothing for another. */
function Switches(props: PreviewProps): VNode {
  const { path, sheets, sheet, kinds, importer, choice, answers } = props;
  const links = (label: string, options: { title: string; query: string; isCurrent: boolean }[]): VNode | false =>
    options.length > 1 && (
      <nav class="cluster" aria-label={label}>
        <span>{label}</span>
        {options.map(({ title, query, isCurrent }) =>
          isCurrent ? (
            <strong aria-current="true">
              <bdi>{title}</bdi>
            </strong>
          ) : (
            <ButtonLink href={`${path}?${query}`} small>
              <bdi>{title}</bdi>
            </ButtonLink>
          ),
        )}
      </nav>
    );
  return (
    <>
      {links(
        'Sheet',
        sheets.map((title, index) => ({ title, query: `sheet=${index}`, isCurrent: index === sheet })),
      )}
      {choice &&
        links(
          choice.label,
          Object.entries(choice.options).map(([value, title], index) => ({
            title,
            query: `${choice.field}=${value}`,
            isCurrent: choice.field in answers ? answers[choice.field] === value : index === 0,
          })),
        )}
      {importer.columns &&
        links(
          'Import as',
          kinds.map(({ title, name }) => ({
            title,
            query: `sheet=${sheet}&kind=${name}`,
            isCurrent: name === importer.name,
          })),
        )}
    </>
  );
}

function ColumnFields({ mapping, headerless }: { mapping: Mapping; headerless: boolean }): VNode {
  const options = [{ value: 'skip', label: 'Skip it' }, ...mapping.options.map((value) => ({ value, label: value }))];
  return (
    <>
      <div class="pair">
        {mapping.columns.map(({ heading, example, readAs }) => (
          <SelectField name="columns" label={heading} hint={example} options={options} value={readAs} />
        ))}
      </div>
      <Checkbox name="headerless" label="The first row is no header: import it too" checked={headerless} />
    </>
  );
}

function HowToRead(props: PreviewProps): VNode | null {
  const { path, importer, answers, mapping, dryRun } = props;
  const { questions = [] } = importer;
  if (!mapping && questions.length === 0) return null;
  const leavesColumnsOut = dryRun.warnings?.some(({ code }) => code === 'columns_left_out');
  const open = !dryRun.preview || dryRun.problems.length > 0 || leavesColumnsOut;
  return (
    <Disclosure
      summary={mapping?.isNeeded ? 'Which column is which?' : 'How to read the file'}
      class="card"
      open={open}
    >
      <Form action={path} method="get" hidden={chosen(props)}>
        {mapping && <ColumnFields mapping={mapping} headerless={'headerless' in answers} />}
        {questions.map(({ field, label, options }) => (
          <RadioChips
            name={field}
            label={label}
            options={Object.entries({ '': 'As in the file', ...options }).map(([value, label]) => ({ value, label }))}
            value={answers[field]}
          />
        ))}
        <Button variant={dryRun.preview ? undefined : 'primary'}>
          {mapping?.isNeeded ? 'Preview' : 'Preview again'}
        </Button>
      </Form>
    </Disclosure>
  );
}

export function ImportPreviewPage(props: PreviewProps): VNode {
  const { path, fileName, importer, answers, dryRun } = props;
  const { preview, warnings = [], problems } = dryRun;
  const changes = preview?.changes.length ?? 0;
  const skipUnreadable = problems.length > 0 || undefined;
  const lead = <bdi>{importer.columns ? fileName : `${fileName}, from ${importer.title}`}</bdi>;
  return (
    <Layout title="Import preview" width="narrow">
      <PageHeader title="Import preview" back={{ href: '/import', label: 'Import' }} lead={lead} />
      <Switches {...props} />
      {problems.length > 0 && <Problems {...dryRun} />}
      {preview && (
        <Form
          action={`${path}/${importer.action.name}`}
          hidden={{ ...chosen(props), ...answers, skipUnreadable }}
          class="card"
        >
          <p>
            <strong>{preview.summary}</strong>
          </p>
          {warnings.map(({ message }) => (
            <Notice tone="warning">{message}</Notice>
          ))}
          <div class="cluster">
            {changes > 0 && <Button variant="primary">{skipUnreadable ? 'Import without them' : 'Import'}</Button>}
            <ButtonLink href="/import">Choose another file</ButtonLink>
          </div>
        </Form>
      )}
      <HowToRead {...props} />
      {preview && changes > 0 && (
        <Section title={preview.more ? `The first ${changes}` : 'What it changes'}>
          <Changes changes={preview.changes} more={preview.more} proposed />
        </Section>
      )}
    </Layout>
  );
}
