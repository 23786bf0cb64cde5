import { addCharacter, addObstacles, dryRun, on, setInPlay, setPosition, step, type Position } from '@bitplay/core'
import { addTrigger, findInteractable, getPrompt, interact } from '@bitplay/interaction'
import { addEntity, entityExists, type World } from 'bitecs'
import { expect, test, vi } from 'vitest'
import {
  addPickup,
  countItems,
  getStacks,
  giveItem,
  inventoryOf,
  onInventoryChanged,
  PickupReturned,
  PickupTaken,
  pickupSystem,
  type PickupOptions,
} from '../src/index.ts'
import { addChest, createGame } from './world.ts'

function addWalker(world: World, position: Position, slots = 4): number {
  const walker = addCharacter(world, addChest(world, { slots }))
  setPosition(world, walker, position)
  setInPlay(world, walker, true)
  return addTrigger(world, walker)
}

function addGold(world: World, options?: Partial<PickupOptions>): number {
  return addPickup(world, addEntity(world), { position: [0, 0, 0], item: 'gold', count: 10, ...options })
}

test('a touch takes a pickup with its traits, and it is gone after its listeners', () => {
  const world = createGame()
  const pickup = addGold(world, { traits: { mint: 'old' } })
  const walker = addWalker(world, [1.1, 0, 0])
  const heard: unknown[] = []
  on(world, PickupTaken, (event) => heard.push({ ...event }))
  step(world, 1)
  expect(heard).toEqual([])
  setPosition(world, walker, [1, 0, 0])
  step(world, 1)
  expect(heard).toEqual([{ pickup, holder: walker, item: 'gold', count: 10, left: 0 }])
  expect(getStacks(world, walker)).toMatchObject([{ count: 10, traits: { mint: 'old' } }])
  expect(entityExists(world, pickup)).toBe(false)
})

test('the nearest takes what fits, and the oldest of the next nearest takes the rest', () => {
  const world = createGame()
  addGold(world)
  const walkers = [addWalker(world, [0.5, 0, 0]), addWalker(world, [-0.5, 0, 0]), addWalker(world, [0, 0, 0], 1)]
  giveItem(world, walkers[2], 'gold', 47)
  step(world, 1)
  expect(walkers.map((who) => countItems(world, who, 'gold'))).toEqual([7, 0, 50])
})

test('neither a character out of play nor one that did not opt in takes anything', () => {
  const world = createGame()
  const pickup = addGold(world)
  setInPlay(world, addWalker(world, [0, 0, 0]), false)
  setPosition(world, addCharacter(world, addChest(world)), [0, 0, 0])
  step(world, 1)
  expect(inventoryOf(world).Pickup.left[pickup]).toBe(10)
})

test('a client leaves pickups to the authority', () => {
  const world = createGame({ authority: false })
  const pickup = addGold(world)
  addWalker(world, [0, 0, 0])
  step(world, 1)
  expect(inventoryOf(world).Pickup.left[pickup]).toBe(10)
})

test('the default radius is in metres, and a given one in the unit of the host', () => {
  const world = createGame({ unitsPerMetre: 32, up: 'z' })
  addGold(world)
  addGold(world, { item: 'ore', radius: 2 })
  const walker = addWalker(world, [0, 30])
  step(world, 1)
  expect(getStacks(world, walker)).toMatchObject([{ item: 'gold' }])
})

test('a touch that was rolled back can happen again', () => {
  const world = createGame()
  addGold(world)
  const walker = addWalker(world, [0, 0, 0])
  dryRun(world, () => pickupSystem(world))
  expect(countItems(world, walker, 'gold')).toBe(0)
  step(world, 1)
  expect(countItems(world, walker, 'gold')).toBe(10)
})

test('an interact pickup ignores a touch, is not offered while it is away, and comes back on time', () => {
  const world = createGame()
  const pickup = addGold(world, { mode: 'interact', respawnDelay: 5 })
  const walker = addWalker(world, [0.5, 0, 0])
  const returned: number[] = []
  on(world, PickupReturned, (event) => returned.push(event.pickup))
  step(world, 1)
  expect(getPrompt(world, walker, pickup)).toMatchObject({ action: 'take', text: 'Take 10 gold', available: true })
  expect(interact(world, walker, pickup).ok).toBe(true)
  step(world, 4.9)
  expect(findInteractable(world, walker)).toBe(0)
  expect(interact(world, walker, pickup).ok).toBe(false)
  expect(returned).toEqual([])
  step(world, 0.1)
  expect(findInteractable(world, walker)).toBe(pickup)
  expect(interact(world, walker, pickup).ok).toBe(true)
  expect(returned).toEqual([pickup])
  expect(countItems(world, walker, 'gold')).toBe(20)
})

test('the prompt says when there is no room', () => {
  const world = createGame()
  const prompt = getPrompt(world, addWalker(world, [0, 0, 0], 0), addGold(world, { mode: 'interact' }))
  expect(prompt).toMatchObject({ available: false, reason: 'inventory.no-room' })
})

test('a pickup of an item that is not defined throws', () => {
  expect(() => addGold(createGame(), { item: 'glod' })).toThrow(/"glod".*defineItem/)
})

/** Blocks the lines that end at or under the floor, and those that reach the plane x = 0.5 between two heights. */
function addWall(world: World, low = 0, high = Infinity): () => void {
  return addObstacles(world, {
    isVisible(from, to) {
      const share = (0.5 - from[0]) / (to[0] - from[0])
      const height = from[1] + share * (to[1] - from[1])
      return to[1] >= 0 && !(share >= 0 && share <= 1 && height >= low && height <= high)
    },
  })
}

test('a pickup behind a wall stays for one on its own side, though that one is further', () => {
  const world = createGame()
  addWall(world)
  addGold(world, { position: [0.9, 0, 0] })
  const outside = addWalker(world, [0, 0, 0])
  step(world, 1)
  const inside = addWalker(world, [1.85, 0, 0])
  step(world, 1)
  expect([outside, inside].map((who) => countItems(world, who, 'gold'))).toEqual([0, 10])
})

test.each([
  ["in a wall's face", [0.52, 0.3, 0], 0, Infinity],
  ['sunk into the floor', [0.3, -0.05, 0], 0, Infinity],
  ['behind a kerb', [0.9, 0, 0], 0, 0.2],
  ['under a table', [0.9, 0, 0], 0.5, Infinity],
])('a pickup %s is taken', (_, position, low, high) => {
  const world = createGame()
  addWall(world, low, high)
  addGold(world, { position })
  const walker = addWalker(world, [0, 0, 0])
  step(world, 1)
  expect(countItems(world, walker, 'gold')).toBe(10)
})

test('sight is not asked for a pickup that is out of range', () => {
  const world = createGame()
  const isVisible = vi.fn(() => true)
  addObstacles(world, { isVisible })
  addGold(world)
  addWalker(world, [1.1, 0, 0])
  step(world, 1)
  expect(isVisible).not.toHaveBeenCalled()
})

test('a reaction to the taking cannot take the same items again', () => {
  const world = createGame()
  const pickup = addGold(world, { mode: 'interact' })
  const walker = addWalker(world, [0, 0, 0])
  const stop = onInventoryChanged(world, () => {
    stop()
    interact(world, walker, pickup)
  })
  interact(world, walker, pickup)
  expect(countItems(world, walker, 'gold')).toBe(10)
})

test('a pickup inside a solid of its own is taken', () => {
  const world = createGame()
  const isInside = (point) => Math.hypot(point[0] - 0.8, point[1], point[2]) < 0.25
  addObstacles(world, { isVisible: (from, to) => !isInside(from) && !isInside(to) })
  addGold(world, { position: [0.8, 0, 0] })
  const walker = addWalker(world, [0, 0, 0])
  step(world, 1)
  expect(countItems(world, walker, 'gold')).toBe(10)
})
