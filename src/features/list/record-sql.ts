// SQLite writes each record as JSON text with its empty fields left out: `||` makes a field NULL if its value is, and
// concat() skips NULLs. One text crosses into JavaScript several times faster than thirty columns do.
// `unescaped` is only for values that JSON never escapes: days, times and enums.
const raw = (name: string, json: string): string => `',"${name}":' || ${json}`;
const unescaped = (name: string, value = `e.${name}`): string => `',"${name}":"' || ${value} || '"'`;
const quoted = (name: string, value = `e.${name}`): string => raw(name, `nullif(json_quote(${value}), 'null')`);
const ifTrue = (name: string, value = `e.${name}`): string => `iif(${value}, ',"${name}":true', NULL)`;
const instant = (name: string): string => unescaped(name, `strftime('%FT%TZ', e.${name} / 1000, 'unixepoch')`);
const list = (name: string, item: string, from: string): string =>
  `',"${name}":[' || (SELECT group_concat(${item}) FROM ${from}) || ']'`;
const object = (key: string, id: string, fields: string[]): string =>
  `concat('{"${key}":', ${id}, ${fields.join()}, '}')`;
const nameOf = (id: string): string => `(SELECT name FROM members WHERE id = ${id})`;

const CATEGORIES = list(
  'categories',
  'json_quote(c.name)',
  'entryCategories CROSS JOIN categories c ON c.id = categoryId WHERE entryId = e.id',
);
const RATING = raw('rating', '(SELECT round(avg(stars), 2) FROM ratings WHERE entryId = e.id)');

/** A `SubEvent`, from the row `s`. */
export const SUB_EVENT = object('id', 's.id', [
  raw('entryId', 's.entryId'),
  quoted('title', 's.title'),
  ...['date', 'endDate', 'startTime', 'endTime'].map((name) => unescaped(name, `s.${name}`)),
  raw('daysMask', 's.daysMask'),
  `',"doneDates":["' || (SELECT group_concat(date, '","') FROM subEventTicks WHERE subEventId = s.id) || '"]'`,
  quoted('addedBy', nameOf('s.addedBy')),
  quoted('viaAi', 's.viaAi'),
]);

const MEMBER_RATING = object('memberId', 'r.memberId', [
  quoted('name', nameOf('r.memberId')),
  raw('stars', 'r.stars'),
  quoted('viaAi', 'r.viaAi'),
]);

/** Imports into format 1 put a movie's year at the start of its details, where their undo expects to find it. */
export const YEAR = `coalesce(e.year, iif(e.kind = 'movie' AND e.details GLOB 'Year: [12][0-9][0-9][0-9]*',
  CAST(substr(e.details, 7, 4) AS INTEGER), NULL))`;

const SHARED = [
  raw('year', YEAR),
  raw('runtime', 'e.runtime'),
  quoted('placeName'),
  CATEGORIES,
  unescaped('duration'),
  raw('budget', 'e.budget'),
  unescaped('plannedDate'),
  unescaped('plannedTime'),
  RATING,
  quoted('viaAi'),
  quoted('changedViaAi'),
];

/** A `BriefEntry`, from the row `e`. */
export const BRIEF = object('id', 'e.id', [
  quoted('title'),
  unescaped('kind', "nullif(e.kind, 'idea')"),
  ifTrue('visited'),
  ...SHARED,
]);

const RULE = [
  unescaped('from', 'e.ruleFrom'),
  unescaped('to', 'e.ruleTo'),
  ifTrue('yearly', 'e.ruleYearly'),
  raw('days', 'e.ruleDays'),
  unescaped('startTime', 'e.ruleStart'),
  unescaped('endTime', 'e.ruleEnd'),
];

/** An `Entry` without its sub events, from the row `e`. */
export const DETAILED = object('id', 'e.id', [
  quoted('title'),
  unescaped('kind'),
  quoted('emoji'),
  quoted('details'),
  ...SHARED,
  raw('placeLat', 'e.placeLat'),
  raw('placeLon', 'e.placeLon'),
  ifTrue('placeInTitle'),
  raw('indoor', "CASE e.indoor WHEN 1 THEN 'true' WHEN 0 THEN 'false' END"),
  unescaped('watchType'),
  `',"timeRule":{' || nullif(substr(concat(${RULE.join()}), 2), '') || '}'`,
  unescaped('subTickMode', "iif(e.kind = 'idea', e.subTickMode, NULL)"),
  raw('visited', "iif(e.visited, 'true', 'false')"),
  unescaped('visitedOn'),
  list('ratings', MEMBER_RATING, 'ratings r WHERE r.entryId = e.id'),
  quoted('addedBy', nameOf('e.addedBy')),
  instant('addedAt'),
  quoted('changedBy', nameOf('e.changedBy')),
  instant('changedAt'),
]);
