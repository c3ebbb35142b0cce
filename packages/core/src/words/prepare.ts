/** What can go wrong with `--prepare`. */
const en = {
  exited: (code: number, output: string): string =>
    `--prepare must exit with 0, but exited with ${code}. ${output}`.trim(),
  neverEnded: (seconds: number): string =>
    `--prepare did not end within ${seconds}s. Start a server in the background, with & at the end of its command.`,
  badLine: (line: number): string => `Line ${line} of what --prepare wrote to $HERMES_ENV is not KEY=value.`,
  couldNotRun: (why: string): string => `--prepare could not run: ${why}`,
}

const ko: typeof en = {
  exited: (code, output) => `--prepare는 종료 코드 0으로 끝나야 하는데 ${code}(으)로 끝났습니다. ${output}`.trim(),
  neverEnded: (seconds) =>
    `--prepare가 ${seconds}초 안에 끝나지 않았습니다. 서버는 명령 끝에 &를 붙여 백그라운드로 띄우세요.`,
  badLine: (line) => `--prepare가 $HERMES_ENV에 쓴 내용의 ${line}번째 줄이 KEY=value 꼴이 아닙니다.`,
  couldNotRun: (why) => `--prepare를 실행하지 못했습니다: ${why}`,
}

export const PREPARE = { en, ko }
