import { setStableId } from '@bitplay/core'
import { loadWorld, saveWorld } from '@bitplay/save'
import { expect, test } from 'vitest'
import { getDoorState } from '../src/index.ts'
import { createScene } from './helpers.ts'

test('a saved door loads with its state', () => {
  const first = createScene({ startOpen: true, startLock: 'picked' })
  setStableId(first.world, first.door, 'gate')
  const { world, door } = createScene()
  setStableId(world, door, 'gate')
  expect(loadWorld(world, saveWorld(first.world))).toMatchObject({ ok: true })
  expect(getDoorState(world, door)).toMatchObject({ open: true, lock: 'picked' })
})
