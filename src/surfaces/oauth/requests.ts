import type { Request } from 'express';
import { PATHS } from '../../auth/oauth/constants.ts';
import { spendOrRefuse } from '../../engine/access/limits.ts';
import type { Services } from '../../engine/context.ts';
import { HOUR, MINUTE } from '../../lib/time/durations.ts';

// Anyone can make these requests, and each stores a row.
const LIMITS = {
  registrations: { max: 60, windowMs: HOUR },
  'sign-ins': { max: 120, windowMs: 10 * MINUTE },
};

export function limitRequests(services: Services, req: Request, kind: keyof typeof LIMITS): Promise<void> {
  const limit = { key: `oauth:${kind}:${req.ip}`, ...LIMITS[kind] };
  return services.store.write(() => spendOrRefuse(services, limit, `Too many ${kind} have come from this address.`));
}

/** Keeps these parameters only, and gives each spelling of our own address as the one resource. */
export function pickParameters(names: string[], given: URLSearchParams, origin: string): URLSearchParams {
  const resource = origin + PATHS.resource;
  const isOurs = (address: string): boolean =>
    [origin, `${origin}/`, resource, `${resource}/`].includes(address.split('?', 1).join());
  return new URLSearchParams(
    [...given]
      .filter(([name]) => names.includes(name))
      .map(([name, value]) => [name, name === 'resource' && isOurs(value) ? resource : value]),
  );
}
