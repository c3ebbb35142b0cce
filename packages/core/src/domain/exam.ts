/** What examiners and reviewers wrote, as it is stored, and what became of it. The gate's part is in gate/goal/. */
import * as Schema from "effect/Schema"
import { type ExamDetail, type ExamView, ReviewerView, ReviewFinding } from "../plugin/second-opinion.ts"

const Text = Schema.String
const Files = Schema.Record(Text, Text)

/** An examiner's work. */
export const Paper = Schema.Struct({
  examiner: Text,
  files: Files,
  notes: Schema.Array(Text),
  /** Why it wrote no test, if it failed. */
  failure: Schema.NullOr(Text),
})
export type Paper = typeof Paper.Type

const { state: _, ...located } = ReviewFinding.fields

/** A reviewer's answer. It is stored as soon as it is given, so that a kill does not pay for it twice. */
export const Answer = Schema.Struct({
  reviewer: Text,
  iteration: Schema.Number,
  /** The content that was read, and a digest of what the person had asked for by then. */
  tree: Text,
  asked: Text,
  summary: Text,
  accepts: Schema.Boolean,
  /** `files` holds the test that backs the finding, if there is one. */
  findings: Schema.Array(Schema.Struct({ ...located, digest: Text, files: Files })),
  opinions: Schema.Record(Text, Text),
})
export type Answer = typeof Answer.Type

/** One test of the exam, at one claim. */
export const ExamResult = Schema.Struct({
  label: Text,
  passed: Schema.Boolean,
  /** The digest of the reviewer's finding that it backs. Null for an examiner's test. */
  finding: Schema.NullOr(Text),
  /** Set if the agent was shown this test. */
  shown: Schema.optional(Schema.Struct({ source: Text, failure: Text })),
})
export type ExamResult = typeof ExamResult.Type

/** The state of every finding so far, as of one claim. */
export const Review = Schema.Struct({
  result: ReviewerView.fields.result,
  findings: Schema.Array(Schema.Struct({ ...ReviewFinding.fields, digest: Text })),
})
export type Review = typeof Review.Type

/** What one claim's gate keeps of them. Each is absent if the claim did not get that far. */
interface Judged {
  readonly exam?: readonly ExamResult[] | undefined
  readonly review?: Review | undefined
}

const lastExam = (claims: readonly Judged[]): readonly ExamResult[] => claims.findLast(({ exam }) => exam)?.exam ?? []

/** The test of a finding that was once shown runs at every claim, and says whether the finding stands. */
export const findingsAfter = (claims: readonly Judged[]): Review["findings"] => {
  const results = Map.groupBy(lastExam(claims), ({ finding }) => finding)
  return (claims.findLast(({ review }) => review)?.review?.findings ?? []).map((finding) => {
    const own = results.get(finding.digest)
    return own ? { ...finding, state: own.every(({ passed }) => passed) ? "mended" : "shown" } : finding
  })
}

export const stands = ({ state }: ReviewFinding): boolean => state === "shown" || state === "opinion"

/** `accepted` is whether a reviewer accepted the content as it is now. */
export const reviewerView = (claims: readonly Judged[], accepted: boolean): ReviewerView => {
  const findings = findingsAfter(claims).map(({ digest: _, ...finding }) => finding)
  const last = claims.at(-1)?.review?.result
  if (last === "failed" || last === "findings") return { result: last, findings }
  return { result: findings.some(stands) ? "findings" : accepted ? "accepted" : "none", findings }
}

export const examView = (claims: readonly Judged[], papers: readonly Paper[]): ExamView | null => {
  const results = lastExam(claims)
  if (papers.length + results.length === 0) return null
  return { tests: results.length, failed: results.flatMap(({ passed, label }) => (passed ? [] : label)) }
}

export const examDetail = (claims: readonly Judged[], papers: readonly Paper[]): Omit<ExamDetail, "takeCommand"> => {
  const texts = new Map(findingsAfter(claims).map(({ digest, text }) => [digest, text]))
  return {
    notes: papers.flatMap(({ notes }) => notes),
    shown: lastExam(claims).flatMap(({ label, finding, shown }) =>
      shown ? { label, finding: texts.get(finding ?? "") ?? null, ...shown } : [],
    ),
  }
}

/** Tests that belong together, and run together: an examiner's, or those behind one finding. */
export interface HiddenTests {
  readonly files: Paper["files"]
  readonly finding: ExamResult["finding"]
}

/** All that the exam holds: what the examiners wrote, and the test of every finding that was ever shown. */
export const hiddenTestsOf = (
  { papers, answers }: { readonly papers: readonly Paper[]; readonly answers: readonly Answer[] },
  claims: readonly Judged[],
): HiddenTests[] => {
  const shown = new Set(claims.flatMap(({ exam = [] }) => exam.map(({ finding }) => finding)))
  const findings = new Map(answers.flatMap(({ findings }) => findings.map(({ digest, files }) => [digest, files])))
  return [
    ...papers.map(({ files }) => ({ files, finding: null })),
    ...[...findings].flatMap(([finding, files]) => (shown.has(finding) ? { files, finding } : [])),
  ].filter(({ files }) => Object.keys(files).length > 0)
}

/** A stopped loop leaves its exam here, in the loop's folder in the store. */
export const EXAM_PATCH = "exam.patch"
