const UNITS = [
  ["h", 3600],
  ["m", 60],
] as const

/** As a flag takes it: `90s`, `30m`, `8h`. A time that is not whole is rounded in a unit of which it has five or more. */
export const duration = (seconds: number, round: (amount: number) => number = Math.ceil): string => {
  const [unit, size] = UNITS.find(([, size]) => seconds >= size && (seconds % size === 0 || seconds >= 5 * size)) ?? [
    "s",
    1,
  ]
  return `${Math.max(1, round(seconds / size))}${unit}`
}
