import { createRequire } from 'node:module';
import { Temporal } from 'temporal-polyfill';
import { HOUR } from '../../../lib/time/durations.ts';
import { offsetAt } from '../../../lib/time/zones.ts';
import { offsetMs } from './values.ts';

interface WindowsZones {
  supplemental: { windowsZones: { mapTimezones: { mapZone: Record<'_other' | '_type' | '_territory', string> }[] } };
}

const cldr: WindowsZones = createRequire(import.meta.url)('cldr-core/supplemental/windowsZones.json');
const BY_WINDOWS_NAME = new Map(
  cldr.supplemental.windowsZones.mapTimezones
    .filter(({ mapZone }) => mapZone._territory === '001')
    .map(({ mapZone }) => [mapZone._other.toLowerCase(), mapZone._type]),
);

/** One zone for each set of clock changes that is in wide use. */
export const COMMON_ZONES = [...BY_WINDOWS_NAME.values()];

const AREAS = ['Europe', 'America', 'Asia', 'Australia', 'Africa', 'Pacific', 'Atlantic', 'Indian', 'US', 'Canada'];
const MAX_PLACES = 6;
const OFFSET = String.raw`(?:UTC|GMT) ?(?:([+-])(\d\d?)[:.]?(\d\d)?)?`;
const DISPLAY_NAME = new RegExp(String.raw`^\(${OFFSET}\) ?(.+)$`, 'i');
const ONLY_OFFSET = new RegExp(String.raw`^\(?${OFFSET}\)?$`, 'i');

function ianaZone(name: string): string | undefined {
  // "BST" and "IST" are known to the platform, but each stands for several zones.
  if (!/^([a-z][\w/+-]{3,}|[CEW]ET)$/i.test(name)) return undefined;
  try {
    return Temporal.Instant.fromEpochMilliseconds(0).toZonedDateTimeISO(name).timeZoneId;
  } catch {
    return undefined;
  }
}

function offsetIn([, sign, hours, minutes]: RegExpExecArray): number {
  return offsetMs(sign, hours, minutes);
}

/** The zone of an IANA name, also behind a prefix such as "/mozilla.org/20050126_1/", or of a Windows name. */
export function zoneNamed(name: string): string | undefined {
  if (/^(UTC|Z|tzone:\/\/Microsoft\/Utc)$/i.test(name)) return 'UTC';
  const parts = name.split('/');
  const endings = name.startsWith('/') ? [3, 2].map((count) => parts.slice(-count).join('/')) : [name];
  return BY_WINDOWS_NAME.get(name.toLowerCase()) ?? endings.map(ianaZone).find(Boolean);
}

function zonesOfPlaces(places: string): string[] {
  const region = /^(\w+) Time \((US (&|and) )?Canada\)$/i.exec(places)?.[1];
  if (region) return [zoneNamed(`${region} Standard Time`) ?? []].flat();
  if (/^Coordinated Universal Time$/i.test(places)) return ['UTC'];
  return places
    .split(/[,;/]/, MAX_PLACES)
    .flatMap((place) => AREAS.flatMap((area) => ianaZone(`${area}/${place.trim().replaceAll(' ', '_')}`) ?? []));
}

/** The zone of "UTC+2", or of a name as Outlook shows it, if a place in it has its offset: "(UTC+01:00) Bern, Rome". */
export function zoneDescribed(name: string, year: number): string | undefined {
  const fixed = ONLY_OFFSET.exec(name);
  if (fixed) {
    const hours = offsetIn(fixed) / HOUR;
    // These names have the opposite sign.
    return hours === 0 ? 'UTC' : ianaZone(`Etc/GMT${hours > 0 ? '-' : '+'}${Math.abs(hours)}`);
  }
  const display = DISPLAY_NAME.exec(name);
  if (!display) return undefined;
  const standardOffset = (zone: string): number =>
    Math.min(...[0, 6].map((month) => offsetAt(Date.UTC(year, month, 15), zone)));
  return zonesOfPlaces(String(display[4])).find((zone) => standardOffset(zone) === offsetIn(display));
}
