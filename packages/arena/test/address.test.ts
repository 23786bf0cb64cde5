import { expect, test } from 'vitest'
import { parseAddress } from '../src/web/sessions/address.ts'

test.each([
  ['', 'ws://127.0.0.1:2567'],
  ['3000', 'ws://127.0.0.1:3000'],
  [':3000', 'ws://127.0.0.1:3000'],
  [' 127.0.0.1:3000 ', 'ws://127.0.0.1:3000'],
  ['localhost:3000/', 'ws://localhost:3000'],
  ['LOCALHOST', 'ws://localhost:2567'],
  ['[::1]', 'ws://[::1]:2567'],
  ['[::1]:3000', 'ws://[::1]:3000'],
  ['ws://localhost', 'ws://localhost'],
  ['http://localhost:3000', 'ws://localhost:3000'],
  ['WSS://localhost/game?a=1', 'wss://localhost/game?a=1'],
  ['/game', 'ws://127.0.0.1:5173/game'],
  ['ftp://localhost', undefined],
  ['ws://', undefined],
  ['two words', undefined],
  ['localhost:port', undefined],
  ['99999', undefined],
])('the server "%s" is %s', (typed, address) => {
  expect(parseAddress(typed, 'http://127.0.0.1:5173/?server')).toBe(address)
})

test('a secure page takes a bare address for a secure one', () => {
  expect(parseAddress('localhost:3000', 'https://localhost/')).toBe('wss://localhost:3000')
})
