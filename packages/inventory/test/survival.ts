import { addCharacter, addPlayer, setCharacter, type Result } from '@bitplay/core'
import { addEntity, type World } from 'bitecs'
import * as inv from '../src/index.ts'
import { createGame } from './world.ts'

/** `createGame`, with items that have sizes and items that hold others. */
export function createSurvivalGame(): World {
  const world = createGame()
  inv.defineItem(world, 'rifle', { size: [3, 1], weight: 4, tags: ['weapon'] })
  inv.defineItem(world, 'crate', { size: [2, 2], weight: 2 })
  inv.defineItem(world, 'plank', { size: [1, 2], weight: 1, maxStack: 3 })
  inv.defineItem(world, 'pack', { size: [2, 2], weight: 1, holds: { grid: [3, 3], maxWeight: 8 } })
  inv.defineItem(world, 'pouch', { weight: 0.5, holds: { slots: 2 } })
  inv.defineItem(world, 'keyring', { holds: { slots: 3, acceptsOnly: ['key'] } })
  return world
}

export function addGrid(world: World, width: number, height: number, options = {}): number {
  return inv.addInventory(world, addEntity(world), { grid: [width, height], ...options })
}

/** A placed player's character, with a hand and a back. */
export function addSurvivor(world: World, { carried = true, maxWeight = 10, id = 'a' } = {}): number {
  const character = addCharacter(world, addEntity(world), { position: [0, 0, 0] })
  setCharacter(world, addPlayer(world, addEntity(world), { id }), character)
  inv.addInventory(world, character, { slots: 4, maxWeight })
  return inv.addEquipment(world, character, {
    slots: { hand: ['weapon'], offhand: ['weapon'], back: ['pack'] },
    carried,
  })
}

export function must<T extends Result>(result: T): Extract<T, { ok: true }> {
  if (!result.ok) throw new Error(result.message)
  return result as Extract<T, { ok: true }>
}

/** Gives items, and returns the last stack that they went to. `contents` is 0 unless it holds others. */
export function give(world: World, who: number, item: string, count = 1, options?: inv.GiveItemOptions) {
  const id = must(inv.giveItem(world, who, item, count, options)).stacks.at(-1)
  return { contents: 0, ...inv.getStacks(world, who).find((stack) => stack.id === id)! }
}

/** A grid's rows, with each item's first letter on its cells. Throws if two lie on one, or one hangs over the edge. */
export function drawn(world: World, who: number): string[] {
  const [width, height] = inv.getInventory(world, who)!.grid!
  const rows = Array.from({ length: height }, () => Array.from({ length: width }, () => '.'))
  for (const { item, slot, rotated } of inv.getStacks(world, who)) {
    const { size } = inv.getItemDefinition(world, item)!
    const [across, down] = rotated ? size.toReversed() : size
    for (let cell = 0; cell < across * down; cell++) {
      const [x, y] = [(slot % width) + (cell % across), Math.floor(slot / width) + Math.floor(cell / across)]
      if (rows[y]?.[x] !== '.') throw new Error(`The ${item} in slot ${slot} does not fit`)
      rows[y][x] = item[0]
    }
  }
  return rows.map((row) => row.join(''))
}
