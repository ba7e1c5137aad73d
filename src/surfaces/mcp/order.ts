import type { Action } from '../../engine/action.ts';

/** The actions that a household's errands need most, the commonest first. Some clients drop the end of a long list. */
const EVERYDAY_ORDER = [
  'get_briefing',
  'search',
  'create_task',
  'complete_task',
  'list_tasks',
  'get_agenda',
  'create_event',
  'add_items',
  'tick_items',
  'get_checklist',
  'create_entry',
  'list_entries',
  'log_habits',
  'complete_chore',
  'send_message',
  'create_request',
  'respond',
  'get_approval',
  'undo_action',
  'get_note',
  'save_note',
  'plan_entry',
  'set_visited',
  'get_messages',
  'get_changes',
  'batch',
  'update_task',
  'update_event',
  'find_free_time',
  'list_chores',
  'list_habits',
  'get_pending',
  'get_entry',
  'get_task',
  'set_rating',
  'pick_random',
  'update_entry',
  'send_group_message',
  'search_contacts',
  'whoami',
];

/**
 * What a client that loads tools on demand should have from the first. Errands start with the first two. Claude Code
 * ranks a word in a name above any hint, so its search for "add movie" or "add todo" finds only the tools named `add_…`.
 */
export const ALWAYS_LOADED = ['get_briefing', 'search', 'create_task', 'create_entry'];

const ranks = new Map(EVERYDAY_ORDER.map((name, rank) => [name, rank]));

/** The rest keep their order, after those. */
export function inEverydayOrder(actions: Action[]): Action[] {
  const rank = ({ name }: Action): number => ranks.get(name) ?? ranks.size;
  return actions.toSorted((a, b) => rank(a) - rank(b));
}
