export { scriptsIn } from "../../ecosystems/javascript/manifests.ts"
