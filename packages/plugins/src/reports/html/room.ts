/** Hands out a part of the page's size. It answers whether `size` more characters fit, and if so takes them. */
export type Room = (size: number) => boolean

export const room = (total: number): Room => {
  let left = total
  return (size) => {
    if (size > left) return false
    left -= size
    return true
  }
}
