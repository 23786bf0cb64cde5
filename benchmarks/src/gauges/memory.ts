import { addEntity, createWorld, type World } from 'bitecs'
import * as play from 'bitplay'
import * as field from '../field.ts'
import type { Gauge, Reading } from '../gauge.ts'
import { addFighter, FRAME, MAX_HEALTH, placeOf, TEAMS } from '../work.ts'

const ITEMS = Array.from({ length: 8 }, (_, index) => `item.${index}`)

/** Typed arrays keep their bytes outside the heap. */
function bytesInUse(): number {
  // The second collection frees the buffers that the first found dead.
  gc!()
  gc!()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}

function createGame(): World {
  const world = field.createGame('announced')
  field.useIndex(world)
  for (const item of ITEMS) play.defineItem(world, item, { maxStack: 20, weight: 1 })
  return world
}

/** What each of `count` things adds. A first, small batch keeps compiled code out of the figure. */
function bytesEach<Home>(count: number, createHome: () => Home, add: (home: Home, index: number) => void): number {
  const fill = (home: Home, size: number): Home => {
    for (let index = 0; index < size; index++) add(home, index)
    return home
  }
  fill(createHome(), count / 10)
  const homes = [createHome()]
  const before = bytesInUse()
  fill(homes[0], count)
  const bytes = bytesInUse() - before
  // Also what keeps the home alive until it has been measured.
  return bytes / (count * homes.length)
}

/** Fighters have been hit, and searched for, so that what combat and the index make only then counts. */
function addVeteran(world: World, index: number): void {
  const attacker = play.findPlayer(world, 'attacker') || play.createPlayer(world, { id: 'attacker', team: '' }).player
  play.applyDamage(world, addFighter(world, index), { amount: 1, source: attacker })
  field.useIndex(world)
}

function addChest(world: World): void {
  const chest = play.addInventory(world, addEntity(world), { slots: 24 })
  for (const item of ITEMS) play.giveItem(world, chest, item, 10)
}

function addMatch(matches: World[]): void {
  const world = createGame()
  for (let index = 0; index < 16; index++) {
    play.addStart(world, addEntity(world), { position: placeOf(index * 5) })
    const { player } = play.createPlayer(world, { id: `${index}`, team: TEAMS[index % 2] })
    for (const item of ITEMS) play.giveItem(world, player, item, 10)
    play.spawn(world, player)
  }
  play.step(world, FRAME)
  matches.push(world)
}

/** The bytes that one of `count` operations leaves for the collector: the median of many warm steps. */
function garbageEach(count: number, step: () => void): number {
  const growthOf = (work: () => void): number => {
    const growths = Array.from({ length: 1001 }, () => {
      const before = process.memoryUsage().heapUsed
      work()
      return process.memoryUsage().heapUsed - before
    })
    // The few steps in which the collector ran come first, and the unoptimized ones last.
    return growths.sort((a, b) => a - b)[500]
  }
  growthOf(step)
  return (growthOf(step) - growthOf(() => {})) / count
}

function garbageOfHits(count: number): number {
  const world = createGame()
  const source = play.createPlayer(world, { id: 'attacker', team: TEAMS[0] }).character
  const fighters = Array.from({ length: count }, (_, index) => addFighter(world, index))
  const hit = { amount: 1.25, source }
  return garbageEach(count, () => {
    for (let i = 0; i < count; i++) play.queueDamage(world, fighters[i], hit)
    play.step(world, FRAME)
  })
}

function garbageOfRegeneration(count: number): number {
  const world = createGame()
  for (let index = 0; index < count; index++) {
    const eid = play.addHealth(world, addEntity(world), { max: MAX_HEALTH, regen: 1, shield: 1000, shieldRate: 1 })
    play.applyDamage(world, eid, { amount: MAX_HEALTH / 2 })
  }
  return garbageEach(count, () => play.step(world, FRAME))
}

function garbageOfDoors(count: number): number {
  const world = createGame()
  for (let index = 0; index < count; index++) {
    const motion = { kind: 'rotate', duration: 1000 } as const
    play.operateDoor(world, play.addDoor(world, addEntity(world), { position: placeOf(index), motion }), 'open')
  }
  return garbageEach(count, () => play.step(world, FRAME))
}

function garbageOfSearches(count: number): number {
  const world = createGame()
  const places = Array.from({ length: count }, (_, index) => field.squareOf(count)(index))
  places.forEach((place, index) => addFighter(world, index, place))
  const options = { out: [] }
  // Fewer calls than the others make, since each finds about 75.
  const calls = count / 20
  return garbageEach(calls, () => {
    for (let i = 0; i < calls; i++) play.findNear(world, places[19 * i], 9.8, options)
  })
}

function read(quick: boolean): Reading[] {
  const size = quick ? 10_000 : 100_000
  const active = 1000
  return [
    { subject: 'an entity of bitECS alone', bytes: bytesEach(size, createWorld, (world) => addEntity(world)) },
    { subject: 'a fighter', bytes: bytesEach(size, createGame, addVeteran), target: 650 },
    { subject: 'an inventory of 24 slots with 8 stacks', bytes: bytesEach(size, createGame, addChest), target: 600 },
    { subject: 'a world of 16 players', bytes: bytesEach(size / 500, () => [], addMatch), target: 150_000 },
    { subject: 'garbage of a queued hit', bytes: garbageOfHits(active), target: 0 },
    { subject: "garbage of a fighter's regeneration in a step", bytes: garbageOfRegeneration(active), target: 0 },
    { subject: "garbage of a door's move in a step", bytes: garbageOfDoors(active), target: 0 },
    { subject: 'garbage of findNear with out', bytes: garbageOfSearches(active), target: 0 },
  ]
}

export const gauge: Gauge = { description: "what stays in memory, bitECS's share included, and what does not", read }
