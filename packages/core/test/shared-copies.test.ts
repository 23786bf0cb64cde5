import { addEntity, createWorld } from 'bitecs'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { frozenCopy } from '../src/checks/json.ts'
import { attach, createComponent, data, installCore } from '../src/index.ts'

function createAttacher(): (value: unknown) => unknown {
  const world = createWorld()
  installCore(world)
  const Thing = createComponent(world, 'game.thing', { shape: data<unknown>() })
  return (shape) => {
    const eid = attach(world, addEntity(world), Thing, { shape })
    return Thing.shape[eid]
  }
}

it('things of a few kinds share one copy of their data for each kind', () => {
  const attached = createAttacher()
  const [north, east] = [attached({ facing: [0, 1], width: 1 }), attached({ facing: [1, 0], width: 1 })]
  expect(attached({ width: 1, facing: [-0, 1], unset: undefined })).toBe(north)
  expect(attached({ facing: [1, 0], width: 1 })).toBe(east)
})

it('data that is nearly equal to earlier data reads back as its own frozen copy would', () => {
  const leaf = fc.constantFrom<unknown>(0, 1, '0', null, false)
  const keys = fc.constantFrom('a', '0', 'length', '__proto__')
  const around = (inner: fc.Arbitrary<unknown>): fc.Arbitrary<unknown> =>
    fc.oneof(
      leaf,
      fc.array(inner, { maxLength: 2 }),
      fc.dictionary(keys, fc.option(inner, { nil: undefined }), { maxKeys: 2 }),
    )
  const property = fc.property(fc.array(around(around(leaf)), { minLength: 30 }), (values) => {
    const attached = createAttacher()
    for (const value of values) expect(JSON.stringify(attached(value))).toBe(JSON.stringify(frozenCopy(value)))
  })
  fc.assert(property, { seed: 1, numRuns: 50 })
})
