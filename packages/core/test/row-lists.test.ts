import fc from 'fast-check'
import { expect, test } from 'vitest'
import { RowLists } from '../src/storage/row-lists.ts'

const anyChange = fc.record({
  kind: fc.constantFrom('append', 'append', 'append', 'insert', 'remove', 'remove'),
  eid: fc.integer({ min: 1, max: 3 }),
  pick: fc.nat(),
})

function rowsOf(lists: RowLists, eid: number): number[] {
  const rows = []
  for (let row = lists.firstOf(eid); row !== 0; row = lists.next[row]) rows.push(row)
  return rows
}

test.each([
  ['short', 40],
  ['too long to walk', 900],
])('lists that are %s keep the order of plain arrays', (_, length) => {
  const property = fc.property(fc.array(anyChange, { minLength: length, maxLength: length }), (changes) => {
    const lists = new RowLists(4)
    const arrays: number[][] = [[], [], [], []]
    for (const { kind, eid, pick } of changes) {
      const rows = arrays[eid]
      const at = pick % rows.length
      if (kind === 'append' || rows.length === 0) rows.push(lists.insert(eid))
      else if (kind === 'insert') rows.splice(at, 0, lists.insert(eid, rows[at]))
      else lists.remove(rows.splice(at, 1)[0])
      lists.trim(eid)
      expect(rowsOf(lists, eid).join()).toBe(rows.join())
    }
  })
  fc.assert(property, { seed: 3, numRuns: 10 })
})
