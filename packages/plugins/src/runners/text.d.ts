// The hooks run inside other programs. They are imported as text, so that a bundle carries them.
declare module "*.cjs" {
  const text: string
  export default text
}
declare module "*.mjs" {
  const text: string
  export default text
}
declare module "*.py" {
  const text: string
  export default text
}
declare module "*.sh" {
  const text: string
  export default text
}
declare module "*.gradle" {
  const text: string
  export default text
}
declare module "*.rs" {
  const text: string
  export default text
}
declare module "*.rb" {
  const text: string
  export default text
}
