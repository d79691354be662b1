/** The file of each shipped game. The build writes this module. */
export const SHIPPED: Map<string, URL>;
