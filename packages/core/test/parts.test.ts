import { attach, createComponent } from '@bitplay/core'
import { engineOf } from '@bitplay/core/engine'
import { parent } from '@bitplay/core/plugin'
import { addEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { newWorld } from './helpers.ts'

test('the walk to the whole of a part ends at the top, or where a circle closes', () => {
  const world = newWorld()
  const Part = createComponent(world, 'game.part', { of: parent() })
  const [tank, turret, gun] = [addEntity(world), addEntity(world), addEntity(world)]
  attach(world, gun, Part, { of: turret })
  attach(world, turret, Part, { of: tank })
  expect([gun, tank].map((eid) => engineOf(world).wholeOf(eid))).toEqual([tank, tank])
  attach(world, tank, Part, { of: turret })
  expect(engineOf(world).wholeOf(gun)).toBe(tank)
})
