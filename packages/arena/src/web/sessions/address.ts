const [DEFAULT_HOST, DEFAULT_PORT] = ['127.0.0.1', '2567']

/**
 * A server's address as people type it: `ws://host:1`, `http://host:1`, `host:1`, `host`, a port, a path on the page's
 * own server, or nothing. `undefined` if it is none of these.
 */
export function parseAddress(typed: string, page: string): string | undefined {
  const text = typed.trim().replace(/^(?::?(\d+))?$/, (_, port = DEFAULT_PORT) => `${DEFAULT_HOST}:${port}`)
  const isBare = !/^(\/|\w+:\/)/.test(text)
  const whole = isBare ? `//${text.replace(/^(\[.*\]|[^:/]+)(?=\/|$)/, `$1:${DEFAULT_PORT}`)}` : text
  const url = URL.canParse(whole, page) ? new URL(whole, page) : undefined
  // Chromium escapes the spaces of a host, where others refuse them.
  if (!url || !/^(ws|http)s?:$/.test(url.protocol) || url.host.includes('%')) return undefined
  return `${url.protocol.replace('http', 'ws')}//${url.host}${url.pathname.replace(/\/$/, '')}${url.search}`
}
