import * as play from '@bitplay/gameplay'
import { addEntity, createWorld, type World } from 'bitecs'
import { expect, test } from 'vitest'

function createGame(respawn: Partial<play.RespawnSettings>) {
  const world = createWorld()
  play.installGameplay(world, { core: { seed: 1, debug: true }, respawn })
  play.addStart(world, addEntity(world), { position: [0, 0, 0] })
  return world
}

test.each([
  [0, [150, 20]],
  [30, [70, 0]],
])(
  'a new character with %i points of wounds is filled up to what its gear allows only if it was whole',
  (wounds, left) => {
    function createCharacter(world: World): number {
      const body = play.addHealth(world, play.addCharacter(world, addEntity(world)))
      if (wounds > 0) play.setHealth(world, body, 100 - wounds)
      return body
    }
    const world = createGame({ mode: 'restart', createCharacter })
    play.defineItem(world, 'ring', { stats: { maxHealth: 50, maxShield: 20 } })
    const { player, character } = play.createPlayer(world, { id: 'a', character: createCharacter })
    play.addEquipment(world, character, { slots: { finger: ['ring'] } })
    play.giveItem(world, player, 'ring')
    expect(play.equipItem(world, player, play.getStacks(world, player)[0].id).ok).toBe(true)
    play.kill(world, player)
    expect(play.respawn(world, player, { force: true }).ok).toBe(true)
    expect([play.getHealth(world, player), play.getShield(world, player)]).toEqual(left)
  },
)

test('a curse that ends with a death does not lessen a respawn in the same action', () => {
  const world = createGame({})
  const { player } = play.createPlayer(world, { id: 'a' })
  play.applyEffect(world, player, { effect: 'effect.curse', duration: 9, stats: { maxHealth: -90 } })
  play.batch(world, () => (play.kill(world, player), play.respawn(world, player, { force: true })))
  expect(play.getHealth(world, player)).toBe(100)
})
