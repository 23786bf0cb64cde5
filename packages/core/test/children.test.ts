import { addEntity, createWorld, entityExists, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { attach, createComponent, destroy, dryRun, installCore, step, write } from '../src/index.ts'
import { parent } from '../src/plugin/index.ts'

function createFamily() {
  const world = createWorld()
  installCore(world)
  const Part = createComponent(world, 'game.part', { whole: parent() })
  const ship = addEntity(world)
  const turret = attach(world, addEntity(world), Part, { whole: ship })
  const barrel = attach(world, addEntity(world), Part, { whole: turret })
  const survivors = (): number[] => [ship, turret, barrel].filter((eid) => entityExists(world, eid))
  return { world, Part, ship, turret, barrel, survivors }
}

test.each([destroy, removeEntity])('parts go with their whole, at any depth', (remove) => {
  const { world, ship, survivors } = createFamily()
  remove(world, ship)
  step(world, 0)
  expect(survivors()).toEqual([])
})

test('a part that was handed on stays', () => {
  const { world, Part, ship, turret, barrel, survivors } = createFamily()
  write(world, barrel, Part, { whole: ship })
  destroy(world, turret)
  expect(survivors()).toEqual([ship, barrel])
})

test('a destruction that is rolled back spares the parts', () => {
  const { world, ship, survivors } = createFamily()
  dryRun(world, () => destroy(world, ship))
  expect(survivors()).toHaveLength(3)
})
