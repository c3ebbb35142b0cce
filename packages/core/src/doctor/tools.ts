import { gitVersion } from "../services/git-version.ts"
import type { DoctorWords } from "../words/doctor.ts"
import type { Diagnosis } from "./diagnosis.ts"

const OLDEST_GIT = "2.31.0"

/** What must hold before a project can even be opened. */
export const diagnoseTools = (say: DoctorWords): Diagnosis[] => {
  const git = gitVersion()
  return [
    { name: "bun", status: "ok", detail: Bun.version },
    git && Bun.semver.order(git, OLDEST_GIT) >= 0
      ? { name: "git", status: "ok", detail: git }
      : { name: "git", status: "fault", detail: git ?? say.notInstalled, remedy: say.installGit(OLDEST_GIT) },
  ]
}
