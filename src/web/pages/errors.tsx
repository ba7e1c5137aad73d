import type { ErrorRequestHandler, Request, Response } from 'express';
import { AiErrorPage } from '../../../views/forms/error-page.tsx';
import { ErrorPage } from '../../../views/shared/error-page.tsx';
import type { FormState } from '../../../views/shared/frame.ts';
import type { Refusal } from '../../engine/refusal.ts';
import { refusalOf, sendRefusal } from '../http/json.ts';
import { localPath } from '../http/origin.ts';
import { Clash } from './clash.ts';
import { isCrossSite } from './csrf.ts';
import type { Pages } from './pages.ts';
import { wordsForPeople } from './refusal-words.ts';
import { sendHtml, sendPage } from './render.tsx';
import { typedText } from './seen.ts';
import { personContext, visitorOf } from './session.ts';

/** Answers a failed form with the page that it was on, as typed; and any other failure with a page that explains. */
export function showErrors(pages: Pages): ErrorRequestHandler {
  return async (error, req, res, next) => {
    if (res.headersSent) return next(error);
    const refusal = refusalOf(pages.engine, error);
    if (req.is('json')) return sendRefusal(res, refusal);
    res.status(refusal.status);
    if (refusal.details.retryAfter) res.set('Retry-After', String(refusal.details.retryAfter));
    if (!(await showFormAgain(pages, req, res, refusal))) showErrorPage(pages, req, res, refusal);
  };
}

/** False if the request came from no form, or the form's page can no longer be shown. */
async function showFormAgain(pages: Pages, req: Request, res: Response, refusal: Refusal): Promise<boolean> {
  const isSignedOut = refusal.code === 'unauthorized' && typedText(req.body).length > 0;
  const back = req.method === 'POST' && refusal.code !== 'forbidden' && !isSignedOut && localPath(req.body?._back);
  if (!back) return false;
  const theirs = refusal instanceof Clash ? refusal.theirs : undefined;
  res.locals.failed = { action: req.path, values: req.body, theirs, ...wordsForPeople(refusal) } satisfies FormState;
  try {
    return await pages.showAgain(req, res, back);
  } catch (error) {
    // Logs a fault of ours. The person is told why their form failed, and not why its page did.
    refusalOf(pages.engine, error);
    return res.headersSent;
  } finally {
    delete res.locals.failed;
  }
}

function showErrorPage({ site, engine }: Pages, req: Request, res: Response, refusal: Refusal): void {
  const visitor = visitorOf(engine, req);
  if (visitor?.mode === 'ai') {
    sendHtml(res, <AiErrorPage code={refusal.code} message={refusal.message} hint={refusal.hint} />);
    return;
  }
  const person = personContext(engine, req, visitor);
  const typed = isCrossSite(engine, req) ? [] : typedText(req.body);
  sendPage(
    site,
    req,
    res,
    <ErrorPage status={refusal.status} message={wordsForPeople(refusal).message} typed={typed} />,
    person,
  );
}
