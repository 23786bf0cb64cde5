import { expect, test } from 'vitest'
import { giveItem, transferItem } from '../src/index.ts'
import { addChest, createGame } from './world.ts'

test.each([
  { other: 'gold', moved: 6 },
  { other: 'armour.vest', moved: 1 },
])('a partial transfer counts the real weight of the $other that the receiver holds', ({ other, moved }) => {
  const world = createGame()
  const [from, to] = [addChest(world), addChest(world, { maxWeight: 0.6 })]
  giveItem(world, from, 'ore', 10)
  giveItem(world, to, other)

  expect(transferItem(world, from, to, 'ore', 10, { partial: true })).toEqual({ ok: true, moved, left: 10 - moved })
})
