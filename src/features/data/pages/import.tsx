import { z } from 'zod';
import { type ImportCheck, ImportPage, ImportPreviewPage } from '../../../../views/data/import-pages.tsx';
import { sheetInput } from '../../../domain/sheets/input.ts';
import { hasRole } from '../../../engine/access/actor.ts';
import type { Importer, ImportFile } from '../../../engine/importer.ts';
import { invalidField, Refusal } from '../../../engine/refusal.ts';
import { type FormValues, single } from '../../../web/http/body.ts';
import { formInput } from '../../../web/pages/form-input.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import { wordsForPeople } from '../../../web/pages/refusal-words.ts';
import { noSuchPage, type Visit } from '../../../web/pages/visit.ts';
import { allImporters, chooseImporter, usableImporters } from '../import/choose.ts';
import type { Mapping } from '../import/mapping.ts';
import { readUpload, type Upload } from '../import/read-upload.ts';
import { Uploads } from '../import/uploads.ts';

const mappingInput = z.strictObject({ columns: sheetInput.shape.columns, headerless: sheetInput.shape.headerless });

interface ImportPlan {
  file: ImportFile;
  importer: Importer;
  /** The person's answers, as fields of the importer's action. */
  answers: FormValues;
  input: object;
}

/** How to import an upload, given the choices in an address or a form. */
function planOf({ ctx }: Visit, { files }: Upload, values: FormValues): ImportPlan {
  const file = files[Number(single(values.sheet))];
  if (!file) throw noSuchPage();
  const importer = chooseImporter(ctx, file, single(values.kind));
  const fields = [importer.choice ?? [], importer.questions ?? []].flat().map(({ field }) => field);
  if (importer.columns) fields.push('columns', 'headerless');
  const answers = Object.fromEntries(fields.flatMap((name) => (values[name] ? [[name, values[name]]] : [])));
  return { file, importer, answers, input: { ...importer.input(file), ...formInput(importer.action.input, answers) } };
}

function asProblem(error: unknown): Refusal {
  if (error instanceof Refusal && ['invalid_input', 'too_large', 'conflict'].includes(error.code)) return error;
  throw error;
}

/** A dry run. If the file is refused, another finds out whether the rest of it would go in. */
async function checkImport(visit: Visit, { importer: { action }, input }: ImportPlan): Promise<ImportCheck> {
  const whole = await visit.preview(action, input).catch(asProblem);
  if (!(whole instanceof Refusal)) return { ...whole, problems: [] };
  const { problems = [] } = whole.details;
  const messages = problems.length > 1 ? problems.map(({ message }) => message) : [wordsForPeople(whole).message];
  if (!('skipUnreadable' in action.input.shape)) return { problems: messages };
  const rest = await visit.preview(action, { ...input, skipUnreadable: true }).catch(asProblem);
  if (rest instanceof Refusal) return { problems: [...new Set([...messages, wordsForPeople(rest).message])] };
  return { ...rest, problems: messages };
}

async function mappingFor(visit: Visit, { file, importer, answers }: ImportPlan): Promise<Mapping | undefined> {
  if (!importer.columns) return undefined;
  const { mappingOf } = await import('../import/mapping.ts');
  const given = Object.entries(answers).filter(([name]) => name in mappingInput.shape);
  const source = { csv: file.text, ...visit.form(mappingInput, Object.fromEntries(given)) };
  try {
    return mappingOf(source, importer.columns);
  } catch (error) {
    // The dry run says what is wrong with the file.
    return void asProblem(error);
  }
}

export function importPages(pages: Pages): void {
  const uploads = new Uploads();
  const uploadOf = ({ ctx, params }: Visit): Upload => uploads.find(ctx.member.id, params.token);

  pages.show('/import', ({ ctx }) => {
    const importers = usableImporters(ctx);
    if (importers.length === 0) throw new Refusal('forbidden', 'There is nothing here that you can import into.');
    return <ImportPage importers={importers} />;
  });

  pages.post('/import', async (visit) => {
    const { ctx, files } = visit;
    if (!files.file?.size) throw invalidField('file', 'Choose a file that is not empty.');
    const upload = await readUpload(files.file.name, Buffer.from(await files.file.arrayBuffer()));
    // A file that nothing takes is refused beside the field.
    planOf(visit, upload, {});
    await visit.redirect(`/import/${uploads.keep(ctx.member.id, upload)}`);
  });

  pages.show('/import/:token', async (visit) => {
    const upload = uploadOf(visit);
    const plan = planOf(visit, upload, visit.query);
    const mapping = await mappingFor(visit, plan);
    const { choice } = plan.importer;
    return (
      <ImportPreviewPage
        path={`/import/${visit.params.token}`}
        fileName={upload.name}
        sheets={upload.files.map(({ name }) => name)}
        sheet={upload.files.indexOf(plan.file)}
        importer={plan.importer}
        kinds={usableImporters(visit.ctx).filter(({ columns }) => columns)}
        choice={choice && hasRole(visit.ctx.member, choice.role) ? choice : undefined}
        answers={plan.answers}
        mapping={mapping}
        dryRun={mapping?.isNeeded ? { problems: [] } : await checkImport(visit, plan)}
      />
    );
  });

  for (const action of new Set(allImporters(pages.engine.registry).map((importer) => importer.action))) {
    pages.change(`/import/:token/${action.name}`, action, {
      input(visit) {
        const { importer, input } = planOf(visit, uploadOf(visit), visit.body);
        if (importer.action !== action) throw noSuchPage();
        return visit.body.skipUnreadable ? { ...input, skipUnreadable: true } : input;
      },
      next: (visit, { result }) => planOf(visit, uploadOf(visit), visit.body).importer.path(result),
    });
  }
}
