import { addCharacter, addPlayer, getCharacter, getPosition, installCore } from '@bitplay/core'
import { setCharacter, setInPlay, setPosition, type Vec3 } from '@bitplay/core'
import { createSpatialIndex, setTransform } from '@bitplay/core/plugin'
import { addEntity, createWorld } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  addInteractable,
  addTrigger,
  findInteractable,
  forEachTriggerNear,
  installInteraction,
  interactionOf,
} from '../src/index.ts'

// Halves put many points exactly at a radius, and on the edges of cells.
const half = fc.integer({ min: -16, max: 16 }).map((n) => n / 2)
const position = fc.tuple(half, half, half)
const anyScene = fc.record({
  up: fc.constantFrom('y' as const, 'z' as const),
  shift: fc.constantFrom(0, 1e12),
  hosted: fc.boolean(),
  moves: fc.constantFrom('anytime' as const, 'announced' as const),
  things: fc.array(fc.record({ position, radius: fc.constantFrom(0.5, 2, 5) }), { maxLength: 30, size: 'max' }),
  walkers: fc.array(fc.record({ position, inPlay: fc.boolean(), isPlayer: fc.boolean() }), {
    maxLength: 30,
    size: 'max',
  }),
})

type Scene = typeof anyScene extends fc.Arbitrary<infer Value> ? Value : never

function build({ up, shift, hosted, moves, things, walkers }: Scene) {
  const world = createWorld()
  const kept = new Map<number, Vec3>()
  const positions = {
    get: (eid: number) => kept.get(eid) ?? false,
    set: (eid: number, at: Vec3) => kept.set(eid, [...at]),
  }
  installCore(world, { seed: 1, up, moves, positions: hosted ? positions : undefined })
  installInteraction(world)
  const shifted = ([x, y, z]: Vec3): Vec3 => [x + shift, y, z]
  const targets = things.map((thing, i) => {
    const eid = addInteractable(world, addEntity(world), { text: 'Use', range: thing.radius })
    if (i % 2 === 0) setPosition(world, eid, shifted(thing.position))
    else setTransform(world, eid, shifted(thing.position))
    return eid
  })
  const triggers = walkers.map((walker, i) => {
    const body = addCharacter(world, addEntity(world), { position: shifted(walker.position) })
    setInPlay(world, body, walker.inPlay)
    if (!walker.isPlayer) return addTrigger(world, body)
    const player = addPlayer(world, addEntity(world), { id: `${i}` })
    // A place of its own, which must not count.
    setTransform(world, player, [77, 77, 77])
    setCharacter(world, player, body)
    return addTrigger(world, player)
  })
  return { world, targets, triggers: triggers.filter((_, i) => walkers[i].inPlay) }
}

/** Every trigger in play against every target. */
function plainVisits({ world, targets, triggers }: ReturnType<typeof build>, radii: ArrayLike<number>) {
  return targets.flatMap((target) => {
    const at = getPosition(world, target)!
    const visits = triggers.map((who) => {
      const feet = getPosition(world, getCharacter(world, who))!
      return { target, who, squared: feet.reduce((sum, own, axis) => sum + (own - at[axis]) ** 2, 0) }
    })
    return visits.filter(({ squared }) => squared <= radii[target] ** 2).sort((a, b) => a.squared - b.squared)
  })
}

test('the searches for visits and for an interactable find what comparing all pairs does', () => {
  let found = 0
  const property = fc.property(anyScene, (scene) => {
    const built = build(scene)
    const { Interactable } = interactionOf(built.world)
    const targets = createSpatialIndex(built.world, Interactable, { radius: 'range' })
    const plain = plainVisits(built, Interactable.range)
    const visits: number[][] = []
    forEachTriggerNear(built.world, targets, Interactable.range, (target, who) => visits.push([target, who]))
    expect(visits).toEqual(plain.map(({ target, who }) => [target, who]))
    for (const who of built.triggers) {
      const nearest = plain.filter((visit) => visit.who === who).sort((a, b) => a.squared - b.squared)
      expect(findInteractable(built.world, who)).toBe(nearest.at(0)?.target ?? 0)
    }
    found += plain.length
  })
  fc.assert(property, { seed: 5, numRuns: 150 })
  expect(found).toBeGreaterThan(300)
})
