import type { SiteFeature } from '../../web/part.ts';
import { batch } from './actions/batch.ts';
import { cancelApproval } from './actions/cancel-approval.ts';
import { getApproval } from './actions/get-approval.ts';
import { listActivity } from './actions/list-activity.ts';
import { listApprovals } from './actions/list-approvals.ts';
import { revokeThisToken } from './actions/revoke-this-token.ts';
import { undoAction } from './actions/undo-action.ts';
import { undoSince } from './actions/undo-since.ts';
import { whoami } from './actions/whoami.ts';

export const agent: SiteFeature = {
  name: 'agent',
  title: 'This connection',
  optional: false,
  shared: false,
  readScope: 'read',
  scopes: [],
  tables: [],
  untracked: ['connections', 'activity', 'history', 'approvals', 'retries'],
  actions: [
    whoami,
    batch,
    listActivity,
    undoAction,
    undoSince,
    listApprovals,
    getApproval,
    cancelApproval,
    revokeThisToken,
  ],
  records: { activity: { keys: ['activity'] }, approval: { keys: ['approval', 'approvals'] } },
  pages(pages) {
    pages.change('/undo', undoAction);
  },
};
