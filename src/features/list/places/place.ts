export interface Place {
  name: string;
  region?: string;
  country?: string;
  lat: number;
  lon: number;
}

export const MAX_PLACES = 8;
