import { engineOf } from '@bitplay/core/engine'
import { exists, isDestroyed } from '@bitplay/core/plugin'
import * as play from '@bitplay/gameplay'
import { addEntity, removeEntity } from 'bitecs'
import { itemsInside, itemsOn } from '../books.ts'
import { createBody } from '../game.ts'
import { buildLevel } from '../level.ts'
import type { Action, Move } from '../move.ts'

const PLAYER_IDS = ['a', 'b', 'c', 'd', 'e']
const KIT = { gold: 15, ore: 2, key: 2, vest: 1 }
const MOST_ENTITIES = 45

function embody(m: Move, controller: number): play.Result {
  const { world, game } = m
  const body = createBody(world)
  play.setCharacter(world, controller, body)
  play.addTeam(world, controller, { team: m.team() })
  play.attach(world, body, game.own.Hunger)
  play.setPosition(world, body, m.place())
  for (const [item, count] of Object.entries(KIT)) {
    if (play.giveItem(world, body, item, count).ok) game.books.enter(item, count)
  }
  return play.OK
}

export function remove(m: Move, eid: number): void {
  if (!exists(m.world, eid) || [eid, engineOf(m.world).wholeOf(eid)].some((one) => isDestroyed(m.world, one))) return
  m.game.books.writeOff([...itemsOn(m.world, eid), ...itemsInside(m.world, eid)])
  if (m.chance(0.8)) removeEntity(m.world, eid)
  else play.destroy(m.world, eid)
}

/** Entities that come and go. A rollback cannot take these back. */
export const POPULATION = {
  join(m) {
    const id = PLAYER_IDS.find((one) => play.findPlayer(m.world, one) === 0)
    return id === undefined ? undefined : embody(m, play.addPlayer(m.world, addEntity(m.world), { id }))
  },
  addBot(m) {
    if (m.all(m.game.parts.core.Controller).length > PLAYER_IDS.length) return undefined
    const bot = addEntity(m.world)
    embody(m, bot)
    play.addRespawn(m.world, bot)
    return play.OK
  },
  shoot(m) {
    const owner = m.pick(m.all(m.game.parts.core.Character))
    if (!owner) return undefined
    const shot = addEntity(m.world)
    play.setPosition(m.world, shot, m.place())
    if (m.chance(0.5)) play.attributeTo(m.world, shot, owner)
    return play.setOwner(m.world, shot, owner)
  },
  remove(m) {
    const eid = m.pick(m.all())
    if (!eid) return undefined
    remove(m, eid)
    return play.OK
  },
  removePlayer(m) {
    const { world } = m
    // Rarely, since a game without players has little to do.
    if (play.getPlayers(world).length < PLAYER_IDS.length - 1) return undefined
    const who = m.having(m.game.parts.core.Player)
    return play.batch(world, () => {
      const staying = m.all().filter((eid) => !isDestroyed(world, eid))
      const result = play.removePlayer(world, who)
      for (const eid of staying) if (isDestroyed(world, eid)) m.game.books.writeOff(itemsOn(world, eid))
      return result
    })
  },
  /** Keeps a world that lives for long both small and playable. */
  tidy(m) {
    const { world } = m
    const isLitter = (eid: number) =>
      !play.getStableId(world, eid) &&
      engineOf(world).wholeOf(eid) === eid &&
      !play.has(world, eid, m.game.parts.core.Controller) &&
      !play.getController(world, eid)
    const isStuck = (eid: number) => !play.getCharacter(world, eid) && !play.isAwaitingRespawn(world, eid)
    for (const eid of m.all(m.game.parts.core.Controller).filter(isStuck)) remove(m, eid)
    const all = m.all()
    for (const eid of all.filter(isLitter).slice(0, Math.max(0, all.length - MOST_ENTITIES))) remove(m, eid)
    // Set-up throws for a bad number, as linking a new door to a poisoned one does.
    if (!m.game.poison) buildLevel(world)
    return play.OK
  },
} satisfies Record<string, Action>
