/** A file of the package. */
export interface Part {
  /** Within the package's folder. */
  path: string;
  /** Where it is, unless the user says otherwise. */
  locate(): URL;
  bytes?: number;
}

/** The file of each shipped game. The build writes this module. */
export const SHIPPED: Map<string, Part>;
