export const isStatic = true;
