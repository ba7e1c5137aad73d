import { capitalised } from '../../src/lib/text/wording.ts';
import { WEEKDAYS } from '../../src/lib/time/days.ts';

export const WEEKDAY_OPTIONS = WEEKDAYS.map((value) => ({ value, label: capitalised(value) }));
