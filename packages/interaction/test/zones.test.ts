import * as core from '@bitplay/core'
import { setInPlay, setPosition, step, type CoreOptions, type Vec3 } from '@bitplay/core'
import { addEntity, createWorld, removeEntity, type World } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import { addTrigger, addZone, getOccupants, installInteraction, interactionOf } from '../src/index.ts'
import { ZoneEntered, ZoneLeft, type ZoneOptions } from '../src/index.ts'
import { createScene, record } from './helpers.ts'

function recordCrossings(world: World): string[] {
  const log: string[] = []
  core.on(world, ZoneEntered, ({ zoneId, whoId }) => log.push(`${whoId} in ${zoneId}`))
  core.on(world, ZoneLeft, ({ zoneId, whoId }) => log.push(`${whoId} out ${zoneId}`))
  return log
}

const addWalker = (world: World, position: Vec3): number =>
  addTrigger(world, core.addCharacter(world, addEntity(world), { position }))

/** A zone about the origin, in which the player's character has stood for a step. */
function occupiedScene(options: CoreOptions = {}, trigger: 'player' | 'character' = 'character') {
  const scene = createScene(options)
  const { world } = scene
  const zone = addZone(world, addEntity(world), { position: [0, 0, 0], radius: 2 })
  const who = addTrigger(world, scene[trigger])
  step(world, 1)
  return { ...scene, zone, who, log: recordCrossings(world) }
}

type Occupied = ReturnType<typeof occupiedScene>

const ENDS: Record<string, (scene: Occupied) => unknown> = {
  'walks out': ({ world, who }) => setPosition(world, who, [2.01, 0, 0]),
  'leaves play': ({ world, who }) => setInPlay(world, who, false),
  'is removed': ({ world, who }) => removeEntity(world, who),
  'is destroyed': ({ world, who }) => core.destroy(world, who),
  'loses its body': ({ world, character }) => removeEntity(world, character),
  'stops being a trigger': ({ world, who }) => core.detach(world, who, interactionOf(world).Trigger),
  'sees the zone move': ({ world, zone }) => setPosition(world, zone, [50, 0, 0]),
  'sees the zone removed': ({ world, zone }) => removeEntity(world, zone),
  'sees the zone detached': ({ world, zone }) => core.detach(world, zone, interactionOf(world).Zone),
}

describe.each([
  ['anytime', 'player'],
  ['anytime', 'character'],
  ['announced', 'player'],
  ['announced', 'character'],
] as const)('with moves %s and a trigger on the %s', (moves, trigger) => {
  test.each(Object.keys(ENDS))('one who %s leaves once', (end) => {
    const scene = occupiedScene({ moves }, trigger)
    const { world, zone, who, log } = scene
    expect(getOccupants(world, zone)).toEqual([who])
    ENDS[end](scene)
    step(world, 1)
    step(world, 1)
    expect(log).toEqual([`${who} out ${zone}`])
    expect(getOccupants(world, zone)).toEqual([])
  })

  test('leaving play counts at once, even for one who is back before the step, unless it is rolled back', () => {
    const { world, zone, who, log } = occupiedScene({ moves }, trigger)
    core.dryRun(world, () => setInPlay(world, who, false))
    step(world, 1)
    expect(log).toEqual([])
    setInPlay(world, who, false)
    expect(getOccupants(world, zone)).toEqual([])
    setInPlay(world, who, true)
    step(world, 1)
    expect(log).toEqual([`${who} out ${zone}`, `${who} in ${zone}`])
  })
})

test('the event of a removed trigger names its player and its old id', () => {
  const { world, zone, who, player } = occupiedScene()
  const left = record(world, ZoneLeft)
  core.destroy(world, who)
  expect(left).toEqual([{ zone, who: 0, player, zoneId: zone, whoId: who }])
})

test('all leave before any enter, the oldest zone first, and there the nearest enters first', () => {
  const { world, zone, who, log } = occupiedScene()
  const next = addZone(world, addEntity(world), { position: [9, 0, 0], radius: 2 })
  const [far, near] = [addWalker(world, [1, 0, 0]), addWalker(world, [0.5, 0, 0])]
  setPosition(world, who, [9, 0, 0])
  step(world, 1)
  expect(log).toEqual([`${who} out ${zone}`, `${near} in ${zone}`, `${far} in ${zone}`, `${who} in ${next}`])
  expect(getOccupants(world, zone)).toEqual([near, far])
})

test('a zone that grows by a write notices those further off', () => {
  const { world, zone, who } = occupiedScene({ moves: 'announced' })
  const far = addWalker(world, [40, 0, 0])
  core.write(world, zone, interactionOf(world).Zone, { radius: 40 })
  step(world, 1)
  expect(getOccupants(world, zone)).toEqual([who, far])
})

test('the copy of an occupied zone begins empty', () => {
  const { world, zone, who, log } = occupiedScene()
  const [far, near] = core.cloneEntity(world, zone, 2, {
    positions: [
      [50, 0, 0],
      [1, 0, 0],
    ],
  })
  expect(getOccupants(world, far)).toEqual([])
  step(world, 1)
  expect(log).toEqual([`${who} in ${near}`])
})

test('without zones no position is read', () => {
  const get = vi.fn<() => Vec3>(() => [0, 0, 0])
  const { world, character } = createScene({ positions: { get, set: () => {} } })
  addTrigger(world, character)
  get.mockClear()
  step(world, 1)
  expect(get).not.toHaveBeenCalled()
})

test.each([
  [{}, /addZone.*neither/],
  [{ radius: 1, size: [1, 1] }, /addZone.*both/],
  [{ radius: 0 }, /addZone.*radius.*0/],
  [{ size: [1, -1, 1] }, /addZone.*size/],
  [{ radius: 1, yaw: NaN }, /addZone.*yaw/],
])('a zone with %j throws', (options, error) => {
  const { world } = createScene()
  expect(() => addZone(world, addEntity(world), { position: [0, 0], ...options })).toThrow(error)
})

const half = fc.integer({ min: -20, max: 20 }).map((n) => n / 2)
const point = fc.tuple(half, half, half)
// Off the halves, so that no point lies on the edge of a turned box, where rounding decides.
const side = fc.constantFrom(1.37, 9.37, 23.37)
const anyZone = fc.oneof(
  fc.record({ position: point, radius: fc.constantFrom(2, 7.5, 100) }),
  fc.record({ position: point, size: fc.tuple(side, side, side), yaw: fc.constantFrom(0, 0.6, -2, Math.PI / 2) }),
)
const anyGame = fc.record({
  up: fc.constantFrom('y' as const, 'z' as const),
  moves: fc.constantFrom('anytime' as const, 'announced' as const),
  isFlat: fc.boolean(),
  zones: fc.array(anyZone, { minLength: 1, maxLength: 12 }),
  walkers: fc.array(point, { minLength: 1, maxLength: 12 }),
  turns: fc.array(fc.record({ kind: fc.constantFrom('walk', 'shift', 'toggle', 'undone'), pick: fc.nat(), to: point })),
})

/** By angle and distance, where the rule turns axes. */
function holds({ radius, size, yaw = 0 }: ZoneOptions, [x, y, z]: number[], up: 'y' | 'z'): boolean {
  if (!size) return x * x + y * y + z * z <= radius! ** 2
  const [left, height] = up === 'y' ? [-z, y] : [y, z]
  const [depth, tall] = up === 'y' ? [size[2], size[1]] : [size[1], size[2] ?? 0]
  const [angle, away] = [Math.atan2(left, x) - yaw, Math.hypot(x, left)]
  const own = [away * Math.cos(angle), away * Math.sin(angle), height]
  return [size[0], depth, tall].every((length, axis) => Math.abs(own[axis]) <= length / 2)
}

test('the occupants are those that comparing all pairs finds, and those that the events tell of', () => {
  let found = 0
  const property = fc.property(anyGame, ({ up, moves, isFlat, zones, walkers, turns }) => {
    const world = createWorld()
    core.installCore(world, { seed: 1, debug: true, up, moves })
    installInteraction(world)
    const is2D = isFlat && up === 'z'
    const fit = (given: Vec3): number[] => given.slice(0, is2D ? 2 : 3)
    const shapes = zones.map((zone) => ({
      ...zone,
      position: fit(zone.position),
      ...('size' in zone && { size: fit(zone.size) }),
    }))
    const ids = shapes.map((shape) => addZone(world, addEntity(world), shape))
    const bodies = walkers.map(([x, y, z]) => addWalker(world, [x, y, is2D ? 0 : z]))
    const told = new Map(ids.map((zone) => [zone, [] as number[]]))
    core.on(world, ZoneEntered, ({ zone, who }) => told.get(zone)!.push(who))
    core.on(world, ZoneLeft, ({ zone, who }) => told.get(zone)!.splice(told.get(zone)!.indexOf(who), 1))
    const isInPlay = (who: number): boolean => core.coreOf(world).Character.inPlay[who] === 1
    for (const { kind, pick, to } of turns) {
      const body = bodies[pick % bodies.length]
      if (kind === 'toggle') setInPlay(world, body, !isInPlay(body))
      else if (kind === 'undone')
        core.dryRun(world, () => [setPosition(world, body, to), setInPlay(world, body, false)])
      else setPosition(world, kind === 'walk' ? body : ids[pick % ids.length], fit(to))
      step(world, 1)
      ids.forEach((zone, i) => {
        const middle = core.getPosition(world, zone)!
        const offsetOf = (who: number): number[] => core.getPosition(world, who)!.map((own, axis) => own - middle[axis])
        const inside = bodies.filter((who) => isInPlay(who) && holds(shapes[i], offsetOf(who), up))
        expect(getOccupants(world, zone).sort((a, b) => a - b)).toEqual(inside)
        expect(getOccupants(world, zone)).toEqual(told.get(zone))
        found += inside.length
      })
    }
  })
  fc.assert(property, { seed: 7, numRuns: 100 })
  expect(found).toBeGreaterThan(1000)
})
