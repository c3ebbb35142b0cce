/** `word` as the shell would need it typed. */
export const quote = (word: string): string =>
  /^[\w/.-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`
