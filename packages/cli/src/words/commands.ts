/** What the commands that drive no loop say of their results. */
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"

const en = {
  check: {
    wrongDigest: (digest: string): string => `${digest} is not the digest of these changes, so nothing was approved.`,
    noLoop: "No loop is under way here, so these are the project's checks.",
    forThatLoop: (command: string): string => `\`${command}\` runs that loop's.`,
    toAccept: "Yes, accept: run this again with",
    toRefuse: "No: change the branch, and run this again.",
    approved: "Approved",
  },
  clean: { removed: "Removed", kept: "Kept", nothing: "There is nothing to remove." },
  discard: {
    removed: "Removed:",
    nothing: "There is nothing left to remove.",
    kept: "The work is kept under refs. To get it back:",
  },
  propose: {
    refused: "Not proposed. Nothing was changed.",
    handOver: "Hand it to the agent, then propose again:",
    made: (branch: string, base: string): string => `Made ${branch} on top of ${base}:`,
    toOpen: "Nothing was pushed. To open the pull request:",
  },
  draft: { toRun: "Read the plan and its commands, then run it:" },
  doctor: { noConfig: "none, which is fine" },
}

const ko: typeof en = {
  check: {
    wrongDigest: (digest) => `${digest}은(는) 이 변경의 다이제스트가 아니라서 아무것도 승인하지 않았습니다.`,
    noLoop: "진행 중인 루프가 없어 프로젝트의 검증을 실행합니다.",
    forThatLoop: (command) => `그 루프의 검증은 \`${command}\`로 실행합니다.`,
    toAccept: "예, 승인: 이 플래그를 더해 다시 실행하세요",
    toRefuse: "아니요: 브랜치를 고친 뒤 다시 실행하세요.",
    approved: "승인됨",
  },
  clean: { removed: "삭제:", kept: "보존:", nothing: "지울 것이 없습니다." },
  discard: {
    removed: "지운 것:",
    nothing: "지울 것이 남아 있지 않습니다.",
    kept: "작업 결과는 ref에 보존됩니다. 되찾으려면:",
  },
  propose: {
    refused: "제안하지 못했습니다. 바뀐 것은 없습니다.",
    handOver: "에이전트에게 맡긴 뒤 다시 제안하세요:",
    made: (branch, base) => `${base} 위에 ${branch} 브랜치를 만들었습니다:`,
    toOpen: "푸시하지 않았습니다. 풀 리퀘스트를 열려면:",
  },
  draft: { toRun: "계획과 그 안의 명령을 읽어 본 뒤 실행하세요:" },
  doctor: { noConfig: "없음 (없어도 됩니다)" },
}

export const commandWords = (lang: Lang): typeof en => (lang === "ko" ? ko : en)
