import { memoize } from './memoize.ts';

/** `Intl` lists and sorts them anew each time. */
export const supportedValues = memoize((key: 'currency' | 'timeZone') => Intl.supportedValuesOf(key));
