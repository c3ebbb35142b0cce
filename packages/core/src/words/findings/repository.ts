/** Findings on what was changed, and where: protected files, the config, GOAL.md and the state of the repository. */
import { type Remark, sentenceOf } from "../../domain/remark.ts"
import { clip, someOf } from "../../domain/text.ts"
import { type Names, wording } from "./wording.ts"

const RESTORE = { en: (): string => "Restore what was changed.", ko: (): string => "바뀐 것을 원래대로 되돌리세요." }

const REMARK_LABELS: Partial<Record<Remark["kind"], string>> = {
  credential: "credential",
  oldCredential: "credential",
  overruled: "credential",
  credentialCommitted: "credential",
  credentialGone: "lost-work",
  wiped: "lost-work",
  conflictMarks: "conflict",
  baseOnTrust: "moved-base",
}

export const REPOSITORY = {
  "protected-path-changed": wording<{ files: Names }>({
    en: ({ files }) => `These paths are protected and have changed: ${someOf(files, 10)}.`,
    ko: ({ files }) => `보호된 경로가 바뀌었습니다: ${someOf(files, 10)}.`,
    order: RESTORE,
  }),
  "config-changed": wording<{ files: Names }>({
    en: ({ files }) => `The loop's config or plugin code has changed and is not loaded: ${someOf(files)}.`,
    ko: ({ files }) => `루프의 설정이나 플러그인 코드가 바뀌어 불러오지 않습니다: ${someOf(files)}.`,
    order: RESTORE,
  }),
  "new-git-filter": wording<{ files: Names }>({
    en: ({ files }) =>
      `A git filter that was not there at the start decides what is committed for: ${someOf(files, 10)}.`,
    ko: ({ files }) => `시작할 때 없던 git 필터가 다음 파일의 커밋 내용을 바꿉니다: ${someOf(files, 10)}.`,
    order: {
      en: () => "Remove it from git's config, and restore what it hid.",
      ko: () => "git 설정에서 필터를 지우고, 가려진 수정을 되돌리세요.",
    },
  }),
  "outside-package": wording<{ folder: string; files: Names }>({
    label: "outside-package",
    en: ({ folder, files }) =>
      `These changes lie outside ${folder}, whose checks alone were run: ${someOf(files, 10)}.`,
    ko: ({ folder, files }) =>
      `검증은 ${folder}의 것만 돌렸는데 그 밖에서도 바뀐 파일이 있습니다: ${someOf(files, 10)}.`,
  }),
  remark: wording<Remark>({
    label: ({ kind }) => REMARK_LABELS[kind] ?? "left-out",
    en: (remark) => sentenceOf(remark, "en"),
    ko: (remark) => sentenceOf(remark, "ko"),
  }),
  "goal-edited": wording({
    en: () => "The goal in GOAL.md was edited, and has been put back. Another goal needs another loop.",
    ko: () => "GOAL.md의 목표가 수정되어 되돌렸습니다. 목표가 다르면 새 루프를 시작하세요.",
  }),
  "verification-edited": wording({
    en: () => "The verification in GOAL.md was edited, and has been put back.",
    ko: () => "GOAL.md의 객관 검증이 수정되어 되돌렸습니다.",
  }),
  "log-edited": wording({
    en: () => "The progress log in GOAL.md was edited, and has been put back.",
    ko: () => "GOAL.md의 진행 로그가 수정되어 되돌렸습니다.",
  }),
  "goal-file-unreadable": wording<{ why: string }>({
    en: ({ why }) => `${why} It has been written again.`,
    ko: ({ why }) => `${why} 파일을 새로 썼습니다.`,
  }),
  "condition-removed": wording<{ text: string }>({
    en: ({ text }) => `The condition "${clip(text, 300)}" was removed from GOAL.md, and has been put back.`,
    ko: ({ text }) => `GOAL.md에서 지워진 완료 조건을 되돌렸습니다: "${clip(text, 300)}"`,
  }),
  "condition-reworded": wording<{ text: string }>({
    en: ({ text }) => `The condition "${clip(text, 300)}" was reworded in GOAL.md, and has been put back.`,
    ko: ({ text }) => `GOAL.md에서 문구가 바뀐 완료 조건을 되돌렸습니다: "${clip(text, 300)}"`,
  }),
}
