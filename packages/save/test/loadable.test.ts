import { engineOf } from '@bitplay/core/engine'
import * as play from '@bitplay/gameplay'
import { addComponent, addEntity, getAllEntities, hasComponent, IsA, removeComponent, removeEntity, set } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { saveWorld } from '../src/index.ts'
import { bareWorld, load, named } from './core-worlds.ts'
import { buildLevel } from './fixtures/format-1.ts'
import { addHero, createGame } from './updates/games.ts'

describe('IsA on a live entity', () => {
  it('copies its state, but not its stable id', () => {
    const world = bareWorld()
    const Gold = play.createComponent(world, 'game.gold', { amount: play.u8() })
    const [base, copy] = [play.attach(world, named(world, 'chest'), Gold, { amount: 7 }), addEntity(world)]
    addComponent(world, copy, IsA(base))
    expect(Gold.amount[copy]).toBe(7)
    expect(hasComponent(world, copy, play.coreOf(world).StableId)).toBe(false)
    expect(play.findByStableId(world, 'chest')).toBe(base)
    expect(load(world, saveWorld(world)).loaded).toBe(2)
  })

  it("copies neither a player's id, nor its character, nor a respawn point", () => {
    const world = createGame()
    const hero = addHero(world)
    const player = play.getController(world, hero)
    const point = play.addRespawnPoint(world, addEntity(world), { id: 'camp', position: [0, 0, 0] })
    for (const base of [player, point]) addComponent(world, addEntity(world), IsA(base))
    expect(play.getPlayers(world)).toEqual([player])
    expect(play.getController(world, hero)).toBe(player)
    expect(play.getRespawnPoints(world)).toHaveLength(1)
  })

  it('leaves an id that the copy has, and one that is set afterwards', () => {
    const world = bareWorld()
    const [base, first, second] = [named(world, 'base'), named(world, 'first'), addEntity(world)]
    for (const copy of [first, second]) addComponent(world, copy, IsA(base))
    addComponent(world, second, set(play.coreOf(world).StableId, { id: 'second' }))
    expect([first, second].map((eid) => play.getStableId(world, eid))).toEqual(['first', 'second'])
  })
})

it('throws at saving, with the cause, for what only the checks across rows show', () => {
  const world = bareWorld()
  play.attach(world, addEntity(world), play.coreOf(world).StableId, { id: play.getStableId(world, named(world, 'a')) })
  expect(() => saveWorld(world)).toThrow(
    'this would not load again. The save holds something impossible: two entities have the stable id "a"',
  )
})

it('throws at saving for a direct write that is none of the choices, which a load would take for an update', () => {
  const world = bareWorld()
  const Pet = play.createComponent(world, 'game.pet', { mood: play.oneOf(['calm']) })
  const pet = play.attach(world, addEntity(world), Pet)
  Pet.mood[pet] = 9
  expect(() => saveWorld(world)).toThrow('game.pet.mood must be')
})

const MISTAKE = fc.record({
  kind: fc.constantFrom('add', 'remove', 'inherit', 'copy', 'poke', 'point', 'removeEntity', 'clone', 'step'),
  entity: fc.nat(),
  other: fc.nat(),
  table: fc.nat(),
  value: fc.constantFrom(0, 1, 2, -1, 0.5, 1e300, NaN, Infinity),
})

it('never gives bytes that a load refuses, whatever was done to the world', () => {
  const errors: string[] = []
  let loaded = 0
  const property = fc.property(fc.array(MISTAKE, { minLength: 1, maxLength: 5 }), (mistakes) => {
    const { world } = buildLevel()
    const components = engineOf(world).tables.filter(({ kind }) => kind === 'component')
    for (const { kind, value, ...picks } of mistakes) {
      const all = [...getAllEntities(world), addEntity(world)]
      const [eid, other] = [all[picks.entity % all.length], all[picks.other % all.length]]
      const held = components.filter((store) => store.hasRows(kind === 'copy' ? other : eid))
      const store =
        kind === 'add' || held.length === 0
          ? components[picks.table % components.length]
          : held[picks.table % held.length]
      const table = store.table as play.Component<play.Fields>
      const column = store.columns.at(picks.other % store.columns.length)
      const make = {
        add: () => addComponent(world, eid, table),
        remove: () => removeComponent(world, eid, table),
        inherit: () => eid !== other && addComponent(world, eid, IsA(other)),
        copy: () => play.attach(world, eid, table, play.read(world, other, table)),
        poke: () => column?.field.kind === 'f64' && (column.values[eid * column.stride + column.offset] = value),
        point: () => column?.field.kind === 'entity' && play.write(world, eid, table, { [column.name]: other }),
        removeEntity: () => removeEntity(world, eid),
        clone: () => play.cloneEntity(world, eid),
        step: () => play.step(world, 0.5),
      }
      // A call that throws has stopped the mistake where it was made.
      attempt(make[kind])
    }
    const bytes = attempt(() => saveWorld(world))
    if (bytes instanceof Error) return void errors.push(bytes.message)
    for (const loader of [buildLevel().world, world]) load(loader, bytes)
    loaded++
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
  expect(errors.filter((message) => !message.startsWith('saveWorld: this would not load again. '))).toEqual([])
  expect(Math.min(errors.length, loaded)).toBeGreaterThan(20)
})

function attempt<Value>(call: () => Value): Value | Error {
  try {
    return call()
  } catch (error) {
    return error as Error
  }
}
