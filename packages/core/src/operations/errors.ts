/** The failures of the operations, which a front end raises too. */
export {
  type Explained,
  type Explanation,
  type Failure,
  fileError,
  LoopError,
  messageOf,
  PluginError,
  type StorageError,
  UsageError,
} from "../domain/errors.ts"
