// Each round is a raid. Wait at the exit to reach the hideout and your stash; stay too long, and lose all that you carry.

import { addEntity, type World } from 'bitecs'
import * as play from 'bitplay'
import { addScore, addWinCondition, installMatch, RoundEnded } from 'bitplay/match'
import { addRelevance } from 'bitplay/net'

const HIDEOUT = [1000, 0, 0] as const
const SECONDS_TO_LEAVE = 2

export interface Raids {
  readonly Stash: play.Component
  readonly addStash: (player: number) => void
}

export function installRaids(world: World): Raids {
  const Stash = play.createComponent(world, 'game.stash', {}, { replicate: 'owner' })
  // A new round destroys whatever play has made, unless it is kept.
  const keep = (eid: number): boolean => play.has(world, eid, Stash)
  installMatch(world, { teams: ['team.raiders'], elimination: true, rounds: 3, roundTime: 30, overtime: 0, keep })

  const findRaiders = (): number[] => play.getPlayers(world).filter((player) => isRaiding(world, player))
  addWinCondition(world, { name: 'deserted', ends: () => play.getPlayers(world).length > 0 && !findRaiders().length })
  play.on(world, RoundEnded, () => findRaiders().forEach((raider) => play.kill(world, raider)))
  addExit(world)

  // Each client is sent its own stash alone, so that no prompt offers another's.
  addRelevance(world, (eid) => !play.has(world, eid, Stash))

  // Only its owner may see into a stash or change it, and only from nearby.
  function addStash(player: number): void {
    const stash = play.addInventory(world, addEntity(world), { grid: [8, 8] })
    play.attach(world, stash, Stash)
    play.addInteractable(world, stash, { text: 'Open stash', position: HIDEOUT })
    play.setOwner(world, stash, player)
  }
  return { Stash, addStash }
}

export function isRaiding(world: World, who: number): boolean {
  const at = play.getPosition(world, who)
  return at !== undefined && play.isAlive(world, who) && play.distanceBetween(at, HIDEOUT) > 500
}

function addExit(world: World): void {
  const Leaving = play.createComponent(world, 'game.leaving', { at: play.deadline(extract) }, { replicate: 'owner' })
  const exit = play.addZone(world, addEntity(world), { position: [15, 0, 0], radius: 2 })
  play.setStableId(world, exit, 'exit')
  play.on(world, play.ZoneEntered, ({ who }) => {
    if (who !== 0) play.attach(world, who, Leaving, { at: play.getTime(world) + SECONDS_TO_LEAVE })
  })
  play.on(world, play.ZoneLeft, ({ who }) => {
    if (who !== 0) play.detach(world, who, Leaving)
  })
}

/** A zone notices the downed too, so a friend can cover one who crawls out. */
function extract(world: World, character: number): void {
  play.helpUp(world, character)
  play.setPosition(world, character, HIDEOUT)
  addScore(world, character, play.countItems(world, character, 'gold'))
}
