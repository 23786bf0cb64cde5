import * as play from '@bitplay/gameplay'
import { installMatch } from '@bitplay/match'
import { addEntity, createWorld } from 'bitecs'

export function createGame(authority = true) {
  const world = createWorld()
  const parts = play.installGameplay(world, {
    core: { authority, seed: 1 },
    respawn: { delay: 3 },
    deathBags: { drop: false },
  })
  installMatch(world, { warmUp: 100 })
  play.predictRequests(world)
  play.defineItem(world, 'gold', { maxStack: 10 })
  const lever = play.addInteractable(world, addEntity(world), { text: 'Pull <b>', position: [10, 0, 0] })
  play.setStableId(world, lever, 'lever')
  const [player, other] = (authority ? ['a', 'b'] : []).map(
    (id) => play.createPlayer(world, { id, team: `team.${id}` }).player,
  )
  for (const each of authority ? [player, other] : []) play.setPosition(world, each, [0, 0, 0])
  if (authority) play.setLocalPlayer(world, player)
  return { world, parts, player, other }
}
