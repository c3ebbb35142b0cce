/** The second thread of `findNewCode`. It runs from the source, so it must load little, and ends after one search. */
import { isNewAt, type Search } from "./new-code.ts"

const searchFromTheBack = (event: Event): void => {
  const search: Search = (event as MessageEvent).data
  for (let index = search.roots.length - 1; index >= 0; index--) isNewAt(search, index)
}

addEventListener("message", searchFromTheBack, { once: true })
