import { setPosition } from '@bitplay/core'
import { expect, onTestFinished, test } from 'vitest'
import { damageSystem, getHealth, queueBlast } from '../src/index.ts'
import { SphereGrid } from '../src/blasts/sphere-grid.ts'
import { addDummy, createBattle } from './fixture.ts'

test('large blasts among many small ones are each listed in few cells, and keep their own targets', () => {
  const grid = SphereGrid.prototype
  const list = grid['list']
  onTestFinished(() => void (grid['list'] = list))
  let listed = 0
  grid['list'] = function (this: SphereGrid, sphere, slot) {
    listed++
    list.call(this, sphere, slot)
  }
  const world = createBattle()
  const targets = [40, 41, 80, 84].map((x) => {
    const target = addDummy(world)
    setPosition(world, target, [x, 0, 0])
    return target
  })
  for (let i = 0; i < 200; i++) queueBlast(world, { position: [20 * i, 0, 0], radius: i % 5 < 3 ? 0.1 : 8, amount: 2 })
  damageSystem(world)
  expect(targets.map((target) => getHealth(world, target))).toEqual([98, 100, 98, 99])
  expect(listed).toBeLessThan(200 * 100)
})
