// `npm run site` puts tools/static-host.js in the place of this file.
export const isStatic = false;
