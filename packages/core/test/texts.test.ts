import { addEntity, createWorld, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import * as core from '../src/index.ts'
import { coreState } from '../src/world.ts'

function hostVisitors(forgetTexts) {
  const world = createWorld()
  core.installCore(world, { seed: 1, forgetTexts })
  const Note = core.createComponent(world, 'test.note', { by: core.text('nobody') })
  const regular = core.addPlayer(world, addEntity(world), { id: 'regular' })
  const note = core.attach(world, addEntity(world), Note, { by: 'visitor 1' })
  const asked = core.tagId(world, 'visitor 2')
  for (let i = 0; i < 5000; i++) {
    removeEntity(world, core.addPlayer(world, addEntity(world), { id: `visitor ${i}` }))
    core.step(world, 1)
  }
  return { world, Note, regular, note, asked, kept: coreState(world).tags.names.filter(Boolean).length }
}

test('with forgetTexts the ids of players who have left go, but for those that are held or were asked for', () => {
  const { world, Note, regular, note, asked, kept } = hostVisitors(true)
  expect(kept).toBeLessThan(800)
  expect(core.getPlayerId(world, regular)).toBe('regular')
  expect(core.read(world, note, Note).by).toBe('visitor 1')
  expect(core.tagName(world, asked)).toBe('visitor 2')
  expect(core.read(world, core.attach(world, addEntity(world), Note), Note).by).toBe('nobody')
  const back = core.addPlayer(world, addEntity(world), { id: 'visitor 3' })
  expect(core.findPlayer(world, 'visitor 3')).toBe(back)
})

test('by default every text keeps its number', () => {
  expect(hostVisitors(undefined).kept).toBeGreaterThan(5000)
})
