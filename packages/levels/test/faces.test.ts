import * as game from '@bitplay/gameplay'
import { addLevel } from '@bitplay/levels'
import { addEntity, createWorld } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { map, objects, read } from './maps.ts'

const ANGLES = Array.from({ length: 24 }, (_, i) => i * 15 + (i % 2) * 4)

/** A door or a wall that is turned about its corner, with a target 10 before its middle and one 10 behind. */
async function build(type: string, rotation: number) {
  const { level } = await read(map([objects('things', [{ type, x: 50, y: 50, width: 32, height: 2, rotation }])]))
  const world = createWorld()
  game.installGameplay(world, { core: { up: level.up, unitsPerMetre: 16 } })
  const { doors } = addLevel(world, level)
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((rotation * Math.PI) / 180))
  const at = (depth: number, along = 16) => [50 + along * cos - (1 + depth) * sin, 50 + along * sin + (1 + depth) * cos]
  const targets = [-10, 10].map((depth) =>
    game.addCharacter(world, game.addHealth(world, addEntity(world)), { position: at(depth) }),
  )
  const blast = (position: game.Position) => {
    const result = game.applyBlast(world, { position, radius: 40, amount: 1 })
    return targets.map((target) => result.ok && result.targets.includes(target))
  }
  return { world, at, blast, targets, doors }
}

describe.each(['door', 'wall'])('the face of a %s, at any angle,', (type) => {
  test('keeps a blast and a line of sight to its own side', async () => {
    for (const angle of ANGLES) {
      const { world, at, blast } = await build(type, angle)
      expect([blast(at(-1)), blast(at(1))], `at ${angle}`).toEqual([
        [true, false],
        [false, true],
      ])
      expect(
        [-10, 10].map((depth) => game.isVisible(world, at(depth), at(1))),
        `at ${angle}`,
      ).toEqual([false, true])
    }
  })

  test('does so for a blast and a bounce where a ray has hit it', async () => {
    for (const angle of ANGLES) {
      const { world, at, blast } = await build(type, angle)
      const { position } = game.castRay(world, at(-4, 3), at(4, 21))!
      expect(blast(position), `at ${angle}`).toEqual([true, false])
      expect(game.castRay(world, position, at(-4, 28)), `at ${angle}`).toBeUndefined()
      expect(game.castRay(world, position, at(4))?.distance, `at ${angle}`).toBeCloseTo(0)
    }
  })
})

test("a blast that was rounded into a door's face stays on its side, and the door can be used from both", async () => {
  const { world, at, blast, targets, doors } = await build('door', 0)
  expect(blast(at(-0.99))).toEqual([true, false])
  expect(targets.map((who) => game.findInteractable(world, who))).toEqual([doors[0], doors[0]])
})
