import { findNear, installCore, setPosition } from '@bitplay/core'
import { addEntity, createWorld } from 'bitecs'
import { expect, test } from 'vitest'
import { addHealth, applyBlast, damageSystem, getHealth, installCombat, queueBlast } from '../src/index.ts'
import { addDummy, createBattle } from './fixture.ts'

test('large blasts among many small ones keep their own targets', () => {
  const world = createBattle()
  const targets = [40, 41, 80, 84].map((x) => {
    const target = addDummy(world)
    setPosition(world, target, [x, 0, 0])
    return target
  })
  for (let i = 0; i < 200; i++) queueBlast(world, { position: [20 * i, 0, 0], radius: i % 5 < 3 ? 0.1 : 8, amount: 2 })
  damageSystem(world)
  expect(targets.map((target) => getHealth(world, target))).toEqual([98, 100, 98, 99])
})

test("with announced moves a blast reads only the host's positions near it, and findNear finds what has health", () => {
  const world = createWorld()
  const places = new Map()
  let reads = 0
  const get = (eid) => (reads++, places.get(eid) ?? false)
  installCore(world, { moves: 'announced', positions: { get, set: (eid, at) => places.set(eid, [...at]) } })
  installCombat(world)
  const crates = Array.from({ length: 1000 }, () => addHealth(world, addEntity(world)))
  crates.forEach((crate, i) => setPosition(world, crate, [10 * i, 0, 0]))
  const blast = () => applyBlast(world, { position: [500, 0, 0], radius: 5, amount: 1 })
  blast()
  reads = 0
  expect(blast()).toEqual({ ok: true, targets: [crates[50]] })
  expect(reads).toBeLessThan(10)
  expect(findNear(world, [500, 0, 0], 5)).toEqual([crates[50]])
})
