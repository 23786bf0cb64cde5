import * as bp from '@bitplay/core'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { applySplices } from '../src/wire/splices.ts'
import { Room, type Game } from './room.ts'

function addBook(game: Game, rows: number, stableId?: string): number {
  const book = game.spawn({}, stableId)
  for (let i = 0; i < rows; i++) bp.addRow(game.world, book, game.Marks, { text: `mark ${i}` })
  return book
}

it.each([
  ['that the server sent', undefined],
  ["of the client's own level", 'book'],
])('sends only the changed rows of a long list %s', (_, stableId) => {
  const room = new Room()
  const { world, Marks } = room
  const book = addBook(room, 5000, stableId)
  const guest = room.join('a', (game) => stableId && addBook(game, 5000, stableId))
  const rows = bp.getRows(world, book, Marks)
  const moveToEnd = (): void => {
    bp.removeRow(world, rows[3], Marks)
    bp.addRow(world, book, Marks, { text: 'last' })
  }
  expect(room.cost(guest, () => bp.write(world, rows[2500], Marks, { text: 'new' }))).toBeLessThan(40)
  expect(room.cost(guest, moveToEnd)).toBeLessThan(40)
  expect(guest.marks(guest.local(book))).toEqual(room.marks(book))
})

it('keeps early and late clients equal to the server, whatever they do to their own rows', () => {
  const kinds = fc.constantFrom('add', 'add', 'remove', 'write', 'rename', 'meddle', 'join', 'tick', 'tick')
  const property = fc.property(fc.array(fc.tuple(kinds, fc.nat(20)), { minLength: 30, maxLength: 60 }), (actions) => {
    const room = new Room()
    const { world, Marks } = room
    const book = addBook(room, 9, 'book')
    const first = room.join('first', (game) => addBook(game, 9, 'book'))
    actions.forEach(([kind, n], step) => {
      const row = bp.getRows(world, book, Marks).at(n % room.marks(book).length)
      if (kind === 'add') bp.addRow(world, book, Marks, { text: `added ${n % 3}` })
      else if (kind === 'remove' && row) bp.removeRow(world, row, Marks)
      else if (kind === 'write' && row) bp.write(world, row, Marks, { text: `written ${n % 3}` })
      else if (kind === 'rename') bp.setStableId(world, book, `book${step}`)
      else if (kind === 'join') room.join(`late${step}`)
      else room.tick()
      if (kind === 'meddle') bp.addRow(first.world, first.local(book), first.Marks, { text: 'local' })
    })
    bp.addRow(world, book, Marks, { text: 'the end' })
    room.tick()
    for (const guest of room.guests) expect(guest.marks(guest.local(book))).toEqual(room.marks(book))
  })
  fc.assert(property, { seed: 14, numRuns: 25 })
})

it('refuses a splice that reaches past the rows', () => {
  expect(() => applySplices([[1], [2]], [{ keep: 2, drop: 1, rows: [] }])).toThrow('row 3 of 2')
})
