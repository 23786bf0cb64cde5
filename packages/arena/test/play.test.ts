import { expect, onTestFinished, test } from 'vitest'
import { runScript } from './commands.ts'

test('serves the page on loopback, and says in one line when the port is taken', async () => {
  const first = runScript('play', '--port', '0')
  onTestFinished(() => first.stop())
  const address = await first.address()
  const { hostname, port } = new URL(address)
  expect(hostname).toBe('127.0.0.1')
  expect(await (await fetch(address)).text()).toContain('<title>bitplay arena</title>')
  expect(await runScript('play', '--port', port).ended).toMatchObject({
    code: 1,
    remarks: `play: Port ${port} is already in use; choose another with --port\n`,
  })
})

test('explains itself', async () => {
  const { code, printed } = await runScript('play', '--help').ended
  expect(code).toBe(0)
  expect(printed).toContain('--port P')
})

test.each([
  [['--port', '70000'], '--port must be a whole number from 0 to 65535, got "70000"'],
  [['--prot', '1'], "Unknown option '--prot' (see --help)"],
])('refuses %j in one line', async (args, message) => {
  expect(await runScript('play', ...args).ended).toEqual({ code: 1, printed: '', remarks: `play: ${message}\n` })
})
