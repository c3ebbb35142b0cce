export { requestFor, termsOf } from "../request.ts"
