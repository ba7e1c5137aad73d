import type { Request } from 'express';
import { RoomsPage } from '../../../../views/login/rooms-page.tsx';
import type { Pages } from '../../../web/pages.ts';
import type { Destination } from '../../../web/sign-in.ts';
import { type Holder, holdersOf } from '../identities.ts';
import { outOfDate, ROOMS_PATH, signInAs, stepOf } from '../steps.ts';

/** For an identity that belongs to several members. */
export function roomsPages(pages: Pages): void {
  const { site, engine } = pages;

  function choiceOf(req: Request): { holders: Holder[]; destination: Destination } {
    const step = stepOf(engine, req, 'proven');
    if (!step) throw outOfDate();
    return { holders: holdersOf(engine, step.identity), destination: step.destination };
  }

  pages.open('get', ROOMS_PATH, (req) => <RoomsPage holders={choiceOf(req).holders} />);

  pages.open('post', ROOMS_PATH, (req, res) => {
    const { holders, destination } = choiceOf(req);
    const holder = holders.find(({ memberId }) => String(memberId) === req.body.memberId);
    if (!holder) throw outOfDate();
    return signInAs(site, req, res, holder, destination);
  });
}
