import { addEntity, createWorld } from 'bitecs'
import { expect, test } from 'vitest'
import * as play from '../src/index.ts'

const AVAILABLE = { preferAvailable: true }

/** A stands at its own bag's distance of 2, and at 1 from an enemy's. */
function dropBags() {
  const world = createWorld()
  play.installGameplay(world, { core: { seed: 1, debug: true }, teams: { playerTeam: '' } })
  play.defineItem(world, 'gold')
  const [b, a] = ['b', 'a'].map((id, i) => {
    const { player } = play.createPlayer(world, { id })
    play.setPosition(world, player, [i + 1, 0, 0])
    play.giveItem(world, player, 'gold')
    play.kill(world, player)
    return player
  })
  play.revive(world, a)
  play.setPosition(world, a, [0, 0, 0])
  const [own, other] = [a, b].map((player) => play.getDeathBags(world, player)[0].bag)
  return { world, a, own, other }
}

test("preferAvailable finds one's own bag behind a stranger's, and the stranger's once that is all", () => {
  const { world, a, own, other } = dropBags()
  expect(play.findInteractable(world, a)).toBe(other)
  expect(play.findInteractable(world, a, AVAILABLE)).toBe(own)
  play.interact(world, a, own)
  play.addInteractable(world, addEntity(world), { text: 'Buy', position: [2, 0, 0], costs: [play.itemCost('gold', 9)] })
  expect(play.findInteractable(world, a, AVAILABLE)).toBe(other)
})

test('preferAvailable ranks what can be used as usual, and pays for nothing', () => {
  const { world, a, own } = dropBags()
  const costs = [play.healthCost(10)]
  const altar = play.addInteractable(world, addEntity(world), {
    text: 'Pray',
    position: [3, 0, 0],
    priority: 1,
    cooldown: 5,
    costs,
  })
  expect(play.findInteractable(world, a, AVAILABLE)).toBe(altar)
  expect(play.getHealth(world, a)).toBe(100)
  play.interact(world, a, altar)
  expect(play.findInteractable(world, a, AVAILABLE)).toBe(own)
  expect(() => play.findInteractable(world, a, { prefer: true } as never)).toThrow('prefer')
})
