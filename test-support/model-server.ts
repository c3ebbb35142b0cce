/** A scripted model on loopback. It speaks enough of the Anthropic, OpenAI Responses and Gemini APIs for the real CLIs. */

/** A final message, or one tool call. A string `input` is a free-form tool of the Responses API. */
export type Answer =
  { readonly text: string } | { readonly tool: string; readonly input: object | string; readonly namespace?: string }

export interface HttpError {
  readonly status: number
  readonly body: object
  readonly headers?: Readonly<Record<string, string>>
}

/** A function is called when its turn comes, with the request's JSON text, so it can use what exists by then. */
export type Step = Answer | HttpError | ((request: string) => Answer | HttpError)

export interface ModelServer extends Disposable {
  readonly url: string
  /** The JSON text of each request that took a step. The last one holds the whole conversation, tool results included. */
  readonly requests: readonly string[]
}

const INPUT_TOKENS = 700
const CACHED_TOKENS = 280
const OUTPUT_TOKENS = 20
export const TOKENS_PER_ANSWER = INPUT_TOKENS + CACHED_TOKENS + OUTPUT_TOKENS

interface ModelRequest {
  readonly model?: string
  readonly stream?: boolean
  readonly tools?: readonly unknown[]
}

const eventStream = (events: readonly Record<string, unknown>[]): Response => {
  const frames = events.map(
    (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
  )
  return new Response(frames.join(""), { headers: { "content-type": "text/event-stream" } })
}

const newId = (prefix: string): string => `${prefix}_${crypto.randomUUID().replaceAll("-", "")}`

const anthropic = (answer: Answer, { model, stream }: ModelRequest): Response => {
  const usage = { input_tokens: INPUT_TOKENS, cache_read_input_tokens: CACHED_TOKENS, output_tokens: OUTPUT_TOKENS }
  const message = { type: "message", id: newId("msg"), role: "assistant", model, usage }
  const { opening, whole, delta, stop_reason } =
    "text" in answer
      ? {
          opening: { type: "text", text: "" },
          whole: { text: answer.text },
          delta: { type: "text_delta", text: answer.text },
          stop_reason: "end_turn",
        }
      : {
          opening: { type: "tool_use", id: newId("toolu"), name: answer.tool, input: {} },
          whole: { input: answer.input },
          delta: { type: "input_json_delta", partial_json: JSON.stringify(answer.input) },
          stop_reason: "tool_use",
        }
  if (!stream) return Response.json({ ...message, stop_reason, content: [{ ...opening, ...whole }] })
  return eventStream([
    { type: "message_start", message: { ...message, content: [] } },
    { type: "content_block_start", index: 0, content_block: opening },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason }, usage },
    { type: "message_stop" },
  ])
}

const responseItem = (answer: Answer): object => {
  if ("text" in answer)
    return { type: "message", role: "assistant", content: [{ type: "output_text", text: answer.text }] }
  const call = { name: answer.tool, namespace: answer.namespace, call_id: newId("call") }
  return typeof answer.input === "string"
    ? { ...call, type: "custom_tool_call", input: answer.input }
    : { ...call, type: "function_call", arguments: JSON.stringify(answer.input) }
}

const openai = (answer: Answer): Response => {
  const id = newId("resp")
  const usage = {
    input_tokens: INPUT_TOKENS + CACHED_TOKENS,
    input_tokens_details: { cached_tokens: CACHED_TOKENS },
    output_tokens: OUTPUT_TOKENS,
    total_tokens: TOKENS_PER_ANSWER,
  }
  return eventStream([
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item: { id: newId("item"), ...responseItem(answer) } },
    { type: "response.completed", response: { id, usage } },
  ])
}

const geminiBody = (answer: Answer) => ({
  candidates: [
    {
      finishReason: "STOP",
      content: {
        role: "model",
        parts: ["text" in answer ? answer : { functionCall: { name: answer.tool, args: answer.input } }],
      },
    },
  ],
  usageMetadata: {
    promptTokenCount: INPUT_TOKENS + CACHED_TOKENS,
    cachedContentTokenCount: CACHED_TOKENS,
    candidatesTokenCount: OUTPUT_TOKENS,
    totalTokenCount: TOKENS_PER_ANSWER,
  },
})

const ENDPOINTS: Readonly<Record<string, (answer: Answer, request: ModelRequest) => Response>> = {
  "/messages": anthropic,
  "/responses": openai,
  ":streamGenerateContent": (answer) => eventStream([geminiBody(answer)]),
  ":generateContent": (answer) => Response.json(geminiBody(answer)),
}

/** Each request takes the next step, and the last step repeats. */
export const modelServer = (script: readonly Step[]): ModelServer => {
  const requests: string[] = []
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(incoming) {
      const endpoint = Object.entries(ENDPOINTS).find(([end]) => incoming.url.split("?")[0]?.endsWith(end))?.[1]
      if (!endpoint || incoming.method !== "POST") return new Response("Not scripted", { status: 404 })
      const text = await incoming.text()
      const request: ModelRequest = JSON.parse(text)
      // A request without tools is the CLI's own errand, such as a title. Codex may list its tools in the input.
      // Gemini CLI asks for JSON when it checks a long session for loops, and retries until it gets some.
      if (endpoint !== openai && !request.tools?.length)
        return endpoint(
          { text: text.includes('"responseMimeType":"application/json"') ? "{}" : "Nothing to add." },
          request,
        )

      const step = script[requests.length] ?? script.at(-1) ?? { text: "The script is empty." }
      requests.push(text)
      const reply = typeof step === "function" ? step(text) : step
      return "status" in reply
        ? Response.json(reply.body, { status: reply.status, headers: { ...reply.headers } })
        : endpoint(reply, request)
    },
  })
  return { url: `http://127.0.0.1:${server.port}`, requests, [Symbol.dispose]: () => void server.stop(true) }
}
