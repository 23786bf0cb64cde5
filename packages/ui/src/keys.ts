import { isTyping } from './dom.ts'

/** The codes of the keys that are down, until `signal` aborts. It hears them before any screen can keep them. */
export function trackKeys(signal: AbortSignal): ReadonlySet<string> {
  const down = new Set<string>()
  const press = (event: KeyboardEvent): void => {
    // macOS does not report the release of a key that was pressed with Command.
    if (!event.metaKey && !isTyping(event)) down.add(event.code)
  }
  addEventListener('keydown', press, { signal, capture: true })
  addEventListener('keyup', ({ code }) => down.delete(code), { signal, capture: true })
  addEventListener('blur', () => down.clear(), { signal })
  signal.addEventListener('abort', () => down.clear())
  return down
}
