/** The words of a plan's file that are understood, in English and Korean. */

const anyOf = (...names: readonly string[]): RegExp => RegExp(`^(?:${names.join("|")})$`, "u")

/** What a heading says of its section. They are tried in order, on its words in lower case and without its number. */
export const SECTION_NAMES = {
  commands: anyOf("(validation|verification|verify) commands?", "검증 ?(명령어?|커맨드)"),
  manual: anyOf(
    "(manual|human)( \\S+)? (verification|validation|tests?|testing|checks?|qa|review)( \\S+)?",
    "manual( steps)?|post-?completion",
    "수동 ?(검증|테스트|확인|점검|qa)( \\S+)?",
  ),
  /** Work that is not asked for now. */
  later: anyOf(
    "(out of|not in) scope.*|non-?goals?|what we('re| are) not doing|won't (do|fix)|open questions",
    "future( .*)?|later|deferred( .*)?|someday|icebox",
    "(향후|추후) .*|범위 ?(밖|외).*|제외 ?(사항|범위|항목)|비목표|보류|미결 (사항|질문)",
  ),
  /** What must be true of work that stands elsewhere. */
  criteria: anyOf(
    "(.* )?(success|acceptance|completion|exit|done) (criteria|metrics|checklist)|definition of done|done when|dod",
    "automated (verification|checks?)",
    "(.* )?(완료|성공|수용|인수|검수) ?(조건|기준|정의|지표)|자동 ?검증",
  ),
  /** It only announces the tasks. */
  list: anyOf(
    "((implementation|development|detailed|remaining|open|ordered) )?(tasks|task (list|breakdown|checklist)|steps|phases)",
    "tasks ?(/|&|and) ?sub-?tasks|to[ -]?dos?( list)?|work (items|plan|breakdown)|action items|milestones",
    "(implementation|execution)( (plan|order|checklist))?|(the )?plan( of work)?|step[ -]by[ -]step( \\S+)?",
    "(proposed |required )?changes( required)?",
    "((구현|상세|세부) )?(작업|태스크)( ?(목록|순서|단계|계획|항목))?|할 ?일( 목록)?",
    "(단계별 )?(구현|실행|개발) ?(단계|순서|계획|체크리스트)|변경 ?(사항|내용)|마일스톤",
  ),
  checklist: anyOf("checklist|체크리스트"),
  /** Checks of the work above it, or in a plan of boxes a task like any other. */
  checks: anyOf(
    "((final|overall|end-to-end|post-implementation) )?(verification|validation|verify|testing|tests?|checks)( (plan|steps|strategy|checklist))?",
    "(final|review|qa) checklist|how to (verify|test)|validation and acceptance",
    "(최종 )?(검증|테스트|확인)( ?(방법|계획|전략|절차|항목|체크리스트))?",
  ),
  /** Background, which every agent of the plan reads. */
  context: anyOf(
    "(.* )?(overview|summary|context|background|architecture|notes?|references?|risks?|decisions?|analysis|strategy|approach|considerations)",
    "goals?|objectives?|purpose|why|problem( statement)?|motivation|description|introduction|scope|story|status|design",
    "requirements|constraints|assumptions|tech(nology)? stack|technical details|(current|desired end) state|progress( tracking)?",
    "(risks?|dependencies|format|parallel|path conventions|key discoveries|change ?log|dev agent record|qa results)\\b.*",
    "(.* )?(files|file structure)( to .*)?|(table of )?contents",
    "(.* )?(개요|요약|배경|목표|목적|현황|분석|구조|아키텍처|설계|요구 ?사항|참고( ?(사항|자료|문서))?|리스크|주의 ?사항|범위|파일|목차)",
    "기술 ?스택|현재 ?상태|진행 ?(상황|상태)|의존성.*|컨텍스트",
  ),
} as const

const NUMBER = String.raw`\d+(?:[.-]\d+)*[a-z]?(?![a-z\d])|(?:[a-z]|[ivx]+)(?:[.-]?\d+)*(?=\s*(?:[:.)(,–—]|-\s|$))`

const numbered = (words: string): RegExp => RegExp(String.raw`^(?<word>${words})[\s#-]*(?<number>${NUMBER})`, "iu")

/** How the units of a plan are numbered. A group may hold tasks or steps, and a task may hold steps. */
export const LABELS = [
  ["task", numbered("(?:tasks?|(?:user )?story|ticket)(?![a-z])|(?:t|us)(?=-?\\d)|작업|태스크|스토리")],
  ["step", numbered("steps?(?![a-z])|스텝")],
  [
    "group",
    numbered(
      "(?:phases?|milestone|stage|part|chunk|iteration|sprint|wave|epic|batch|slice|unit|pr|commit|week|day)(?![a-z])|단계|페이즈|마일스톤",
    ),
  ],
  ["group", /^제?(?<number>\d+(?:[.-]\d+)*) ?(?<word>단계|주차|일차)/u],
  ["number", /^#?(?<number>\d{1,3}(?:[.-]\d+)*)(?=[.):,]|\s|$)/u],
  ["number", /^(?<word>[A-Z]{1,6})-?(?<number>\d+(?:\.\d+)*)(?=\s*(?:[:.),–—]|-\s|$))/u],
] as const

/** `strict` is a word that can only mean other tasks. "Dependencies" may be packages. */
export const DEPENDS_LINE =
  /^(?:(?<strict>depends[ _-]?on|blocked by|선행 ?(?:작업|태스크))|depends|dependenc(?:y|ies)|prerequisites?|의존(?:성| ?관계)?|선행(?: ?조건)?)\s*[:：]\s*(?<names>.+)$/iu

export const NO_TASK = /^(?:(?:none|nothing|no (?:task|dependencies)|n\/a|없음)(?![a-z])|[-–—]$|\[\]$)/iu

export const ALL_EARLIER = /^(?:all|every|모든|전체|이전 )/iu

export const AND = /\s*(?:[,;&+]|\band\b|및)\s*/iu

const DONE = "done|completed?|finished|cancell?ed|skipped|dropped|won't do|완료됨?|취소됨?"

export const DONE_STATUS = RegExp(
  String.raw`^\P{L}*(?:${DONE})(?![\p{L}\p{N}])(?!\s*[|/]|.*(?:ready|await|pending|대기))`,
  "iu",
)

export const STATUS_LINE = /^(?:status|상태)\s*[:：](?<status>.+)$/iu

/** In a title: `(done)`, `— DONE`, a tick, or the marks that strike it out. */
export const DONE_MARK = RegExp(
  String.raw`[[(][✅✓✔\s]*(?:${DONE})[\s,:✅✓✔\d./-]*[\])]|(?:\s[-–—]|[✅✓✔]\ufe0f?)\s*\**(?:${DONE})\**\s*[✅✓✔]?$|(?<=^|[\d:.]\s?)[✅✓✔]\ufe0f?|[✅✓✔]\ufe0f?\s*$|^\[x\]`,
  "giu",
)

/** In a title: it is not asked for now. */
export const PUT_OFF = /[[(](?:future(?: work)?|later|deferred|post-mvp|out of scope|향후|추후|보류)[\])]/iu

/** The loop commits, and forbids the agent to. "Commit the transaction" is work. */
export const COMMIT_STEP =
  /^(?:(?:final |stage and |git )?commit(?: (?:all|the|your|these|this))*(?: (?:changes?|work|everything|it|(?:task|phase) \S+))?(?: (?:and|&|\+) push)?(?:\.?$|\s*[:("'–—]|\s+-| with (?:a |the )?(?:\S+ )?message)|git add .*git commit|(?:변경 ?(?:사항|내용)을? |git )?커밋(?:하기|한다| (?:및|&) 푸시)?(?:\.?$|\s*[:(]))/iu

/** A check by hand, a sign-off, or sending the work on. A "Manual review queue" is something to build. */
export const MANUAL_STEP =
  /^(?:(?:manual|human)(?:ly)?(?: \S+)? (?:test(?:ing|s)?|verif(?:y|ication)|check|qa|(?<=ly )review|review(?! (?!of|by|for|and|with)\w)|confirm|validat(?:e|ion))\b|manual\s*:|(?:test|verify|check) (?:it )?(?:manually|by hand)|(?:get|wait for|await) (?:\S+ )?(?:approval|sign-?off)(?:\.?$| from| before)|(?:open|create) (?:a |the )?(?:pr|pull request)(?:\.?$| to | against )|git push|push (?:the branch|to (?:origin|remote|github))|수동(?:으로)? ?(?:테스트|확인|검증|점검)|pr (?:생성|올리기)$)|[[(](?:manual|human|수동)(?: (?:test|check|step|verification|확인|테스트))?[\])]|user manual verification|수동(?:으로)? (?:테스트|확인|검증)$/iu

export const CHECKPOINT = /^(?:(?:final|최종) ?)?(?:checkpoint|체크포인트|점검)(?:\s*\d+)?\s*(?:[-–—:]|$)/iu

/** The title of a task that looks over the work before it. "Verify the signature of a token" is work. */
export const VERIFICATION =
  /^(?:(?:final|full|end-to-end|최종|전체|통합) ?)?(?:verification|validation|checks?|검증|확인)\s*(?:[-–—(]|$)|^verify (?:the )?(?:acceptance criteria|everything|build)\b/iu

/** All that a checkpoint asks for. */
export const CHECKS_PASS =
  /^(?:(?:ensure|make sure|verify|confirm)(?: that)? (?:all |the )*(?:[\w-]+ ){0,3}tests? (?:still )?(?:pass|are passing)|all tests pass|run (?:all |the |full |whole |existing )*(?:tests|test suite)|(?:모든|전체) 테스트 실행|(?:모든|전체) 테스트가? ?통과(?:하는지)?(?: 확인(?:합니다|한다|하고)?)?)?[,.\s]*(?:(?:and )?ask the user if questions arise|(?:질문|문제|의문)\S* .*사용자에게 .*)?[.\s]*$/iu

/** A command that only checks, and one that would not end or that reaches beyond the project. */
export const CHECKING_COMMAND =
  /(?:^|[\s:/])(?:\w*tests?|r?spec|\w*lint|(?:type-?)?checks?|verify|validate|smoke|build|vet|clippy|tsc|mypy|jest)(?![\w/])|^grep -\w*q/
export const UNFIT_COMMAND =
  /\b(?:watch|dev|serve|start|open|up|ui|deploy|publish|push|install|reset|rm|sudo|ssh|curl|wget|docker|git|cat|ls|echo|fix|write)\b|<\w|\.\.\.|…|&\s*$/

/** A line that expects its command to fail. */
export const EXPECTS_FAILURE = /\bfails?\b|실패/i
