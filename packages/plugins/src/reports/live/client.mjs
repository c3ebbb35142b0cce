// Runs in the browser: keeps the page current, counts the times up, and sends what the person chose.
const words = JSON.parse(document.body.dataset.words)
const connection = document.getElementById("connection")
const said = document.getElementById("said")

const LONG_SILENCE_SECONDS = 120
const RETRY_MS = { first: 250, longest: 5000 }

const lasting = (seconds, roughly) => {
  const { second, minute, hour } = words.units
  if (seconds < 60) return `${seconds}${second}`
  const minutes = Math.floor(seconds / 60)
  if (minutes < 60) return `${minutes}${minute}${roughly ? "" : ` ${seconds % 60}${second}`}`
  return `${Math.floor(minutes / 60)}${hour}${roughly ? "" : ` ${minutes % 60}${minute}`}`
}

const tick = () => {
  if (document.hidden || document.body.classList.contains("offline")) return
  for (const time of document.querySelectorAll("time")) {
    const then = new Date(time.dateTime)
    const seconds = Math.max(0, Math.floor((Date.now() - then) / 1000))
    const past =
      seconds < 86400
        ? words.ago.replace("%s", lasting(seconds, true))
        : then.toLocaleDateString(document.documentElement.lang)
    const text = time.classList.contains("ago") ? past : lasting(seconds)
    if (time.textContent !== text) time.textContent = text
    time.closest(".last-act")?.classList.toggle("long", seconds >= LONG_SILENCE_SECONDS)
  }
}

/** What the reader or this script has set, which an update leaves alone. */
const OWN_ATTRIBUTES = ["open", "aria-busy"]

const copyAttributes = (node, wanted) => {
  for (const name of new Set([...node.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name)
    if (OWN_ATTRIBUTES.includes(name) || node.getAttribute(name) === value) continue
    if (value === null) node.removeAttribute(name)
    else node.setAttribute(name, value)
  }
}

/**
 * Changes only what differs, so that focus, scrolling and a half-written note stay. An element with an ID is never made into
 * another, so a button cannot take on a new meaning while it has the focus.
 */
const morph = (parent, wanted) => {
  let next = parent.firstChild
  for (const child of [...wanted.childNodes]) {
    const isSame = (node) => node?.nodeName === child.nodeName && node.id === child.id
    const match = child.id ? [...parent.children].find(isSame) : isSame(next) && next
    if (!match) {
      parent.insertBefore(child, next)
      continue
    }
    if (match === next) next = next.nextSibling
    else if (parent.moveBefore) parent.moveBefore(match, next)
    else parent.insertBefore(match, next)
    if (match.nodeType !== Node.ELEMENT_NODE) {
      if (match.data !== child.data) match.data = child.data
    } else if (!match.isEqualNode(child)) {
      copyAttributes(match, child)
      morph(match, child)
    }
  }
  while (next?.nextSibling) next.nextSibling.remove()
  next?.remove()
}

/** A note outlives its form, since the loop may stop while it is being written. */
let draft = ""
document.addEventListener("input", ({ target }) => {
  draft = target.value
})

const update = ({ title, icon, ...regions }) => {
  if (title) document.title = title
  if (icon) document.querySelector("link[rel=icon]").href = icon
  for (const [name, html] of Object.entries(regions)) {
    const parsed = document.createElement("template")
    parsed.innerHTML = html
    morph(document.getElementById(`live-${name}`), parsed.content)
  }
  const note = document.querySelector("textarea")
  if (note?.value === "") note.value = draft
  if ("rest" in regions) enhance()
  tick()
}

const showConnected = (isConnected) => {
  document.body.classList.toggle("offline", !isConnected)
  connection.textContent = isConnected ? words.live : words.offline
}

const connect = (retryMs) => {
  const socket = new WebSocket(`ws://${location.host}${location.pathname}${location.search}`)
  let waitMs = retryMs
  socket.onmessage = ({ data }) => {
    waitMs = RETRY_MS.first
    if (connection.textContent !== words.live) showConnected(true)
    update(JSON.parse(data))
  }
  socket.onclose = () => {
    showConnected(false)
    setTimeout(() => connect(Math.min(2 * waitMs, RETRY_MS.longest)), waitMs)
  }
}

let clearing
const say = (text, isDone) => {
  clearTimeout(clearing)
  said.textContent = text
  said.className = `text ${isDone ? "good" : "bad"}`
  if (isDone) clearing = setTimeout(() => said.replaceChildren(), 5000)
}
said.onclick = () => getSelection().isCollapsed && said.replaceChildren()

/** A choice takes its own form off the page, and the headline says what came of it. */
const goToHeadline = () => {
  document.querySelector("main").focus({ preventScroll: true })
  scrollTo(0, 0)
}

const send = async (form) => {
  const { name, shown } = form.dataset
  const body = JSON.stringify({ name, shown, note: form.elements.note?.value ?? "" })
  const { result, text } = await (await fetch(location.pathname, { method: "POST", body })).json()
  if (result !== "done") return say(text || words[result], false)
  say(words[name] ?? words.done, true)
  if (name !== "steer") goToHeadline()
  if (!form.elements.note) return
  draft = ""
  for (const note of document.querySelectorAll("textarea")) note.value = ""
}

document.addEventListener("submit", async (event) => {
  event.preventDefault()
  const form = event.target
  if (form.ariaBusy) return
  form.ariaBusy = "true"
  said.replaceChildren()
  await send(form).catch(() => say(words.unanswered, false))
  form.ariaBusy = null
})

document.addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (key === "Escape") said.replaceChildren()
  if (key === "Enter" && (ctrlKey || metaKey)) target.form?.requestSubmit()
})

document.addEventListener("visibilitychange", tick)
setInterval(tick, 1000)
enhance()
tick()
connect(RETRY_MS.first)
