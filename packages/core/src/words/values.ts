/** What an option expects. */
export const EXPECTED = {
  count: { en: "a whole number of at least 1", ko: "1 이상의 정수" },
  duration: { en: "a duration such as 90s, 30m or 8h, up to 24d", ko: "90s, 30m, 8h 같은 시간(24d까지)" },
  timeCap: { en: "a duration such as 90s, 30m or 8h", ko: "90s, 30m, 8h 같은 시간" },
  dollars: { en: "an amount in US dollars, such as 5 or 0.50", ko: "5나 0.50 같은 미국 달러 금액" },
  tokens: { en: "a number of tokens, such as 500000, 500k or 2M", ko: "500000, 500k, 2M 같은 토큰 수" },
  percent: { en: "a percentage from 0 to 100", ko: "0에서 100 사이의 백분율" },
  disposable: {
    en: "host:port, such as 127.0.0.1:5432, or the path of a file, folder or socket",
    ko: "127.0.0.1:5432 같은 호스트:포트, 또는 파일·폴더·소켓의 경로",
  },
  sharedDisposable: {
    en: 'host:port or a path. "all" turns the sandbox off, so give it as --disposable all, on a throwaway machine only',
    ko: "(all은 샌드박스를 끄므로 버려도 되는 머신에서 --disposable all로만 주세요) 호스트:포트 또는 경로",
  },
}

/** A schema complains in English. This is the same complaint in Korean, if it is about one of these values. */
export const expectedInKorean = (message: string): string | undefined => {
  const expected = Object.values(EXPECTED).find(({ en }) => message === `Expected ${en}`)
  return expected && `${expected.ko}이(가) 필요합니다.`
}
