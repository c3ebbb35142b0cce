/** The block that `run` opens with. */
import type { Lang } from "../plugin/exec.ts"

const en = {
  agent: (name: string): string => `Agent: ${name}`,
  checks: (checks: string): string => `Checks: ${checks || "none"}`,
  detected: "detected; change it with --verify",
  detectedFailing: "detected; tests that fail now may keep failing. Change it with --verify",
  atTheEnd: (command: string): string => `${command} (at the end)`,
  hidden: (count: number): string => `${count} hidden`,
  exam: "a hidden exam",
  reviewer: (name: string): string => `Reviewer: ${name}, in a new session, up to 3 times (--no-review turns it off)`,
  noReviewer: "Reviewer: none (add one with --review AGENT)",
  ownCommand: "your --review-cmd",
  folder: (folder: string): string => `Folder: ${folder}`,
  inPlace: (folder: string): string => `Folder: ${folder} (edited in place; --worktree uses a separate checkout)`,
  branch: (name: string): string => `Branch: ${name}`,
  sandbox: (kind: string, holdsAgent: boolean): string =>
    `Sandbox: ${kind}, for ${holdsAgent ? "the agent and the extra test runs" : "the extra test runs, not for this agent"}. The regular checks run outside it`,
  besideOwnSandbox: (kind: string): string =>
    `Sandbox: ${kind} for the extra test runs, and the agent has its own. The regular checks run outside both`,
  noSandbox: "Sandbox: none (see `hermes-loop doctor`)",
  allDisposable: "Sandbox: off for the checks (--disposable all)",
  caps: (caps: string): string => `Caps: ${caps}`,
  iterations: (count: number): string => `${count} iteration${count === 1 ? "" : "s"}`,
  perCall: (time: string): string => `${time} per agent call`,
  inAll: (time: string): string => `${time} in total`,
  tokens: (count: string): string => `${count} tokens`,
  cost: (dollars: number): string => `$${dollars} (estimated)`,
  noCostCap: (flag: string): string => `No cap on cost (limit it with ${flag})`,
}

const ko: typeof en = {
  agent: (name) => `에이전트: ${name}`,
  checks: (checks) => `검증: ${checks || "없음"}`,
  detected: "자동 감지. 바꾸려면 --verify",
  detectedFailing: "자동 감지. 지금 실패하는 테스트는 계속 실패해도 됩니다. 바꾸려면 --verify",
  atTheEnd: (command) => `${command} (마지막에)`,
  hidden: (count) => `숨은 검증 ${count}개`,
  exam: "숨은 시험",
  reviewer: (name) => `리뷰어: ${name}, 새 세션에서 최대 3번 (끄려면 --no-review)`,
  noReviewer: "리뷰어: 없음 (쓰려면 --review AGENT)",
  ownCommand: "--review-cmd로 준 명령",
  folder: (folder) => `폴더: ${folder}`,
  inPlace: (folder) => `폴더: ${folder} (이 폴더를 직접 고칩니다. 따로 체크아웃하려면 --worktree)`,
  branch: (name) => `브랜치: ${name}`,
  sandbox: (kind, holdsAgent) =>
    `샌드박스: ${kind}. ${holdsAgent ? "에이전트와 추가 테스트 실행에 적용되고, 일반 검증은" : "추가 테스트 실행에만 적용되고, 이 에이전트와 일반 검증은"} 그 밖에서 돕니다`,
  besideOwnSandbox: (kind) =>
    `샌드박스: ${kind}. 추가 테스트 실행에 적용되고, 에이전트는 자체 샌드박스를 씁니다. 일반 검증은 그 밖에서 돕니다`,
  noSandbox: "샌드박스: 없음 (`hermes-loop doctor`를 보세요)",
  allDisposable: "샌드박스: 검증에는 쓰지 않음 (--disposable all)",
  caps: (caps) => `한도: ${caps}`,
  iterations: (count) => `반복 ${count}회`,
  perCall: (time) => `에이전트 호출당 ${time}`,
  inAll: (time) => `전체 ${time}`,
  tokens: (count) => `토큰 ${count}개`,
  cost: (dollars) => `$${dollars} (추정)`,
  noCostCap: (flag) => `비용 한도는 없습니다 (제한하려면 ${flag})`,
}

export type OpeningWords = typeof en

export const openingWords = (lang: Lang): OpeningWords => (lang === "ko" ? ko : en)
