import { onLevelReset } from '@bitplay/core/plugin'
import * as play from '@bitplay/gameplay'
import { addWinCondition, installMatch } from '@bitplay/match'
import type { World } from 'bitecs'
import { ITEM_NAMES, itemsOn, listStaying, type Books } from './books.ts'

export const MATCH_TEAMS = ['team.red', 'team.blue']

/** Raised by a new round, which makes and destroys items wholesale. */
const Recount = play.defineEvent('books.recount', { last: play.bool() })

export function addMatchRules(world: World, seed: number, meddle: <T>(kind: string, answer: T) => T): void {
  installMatch(world, {
    teams: MATCH_TEAMS,
    warmUp: seed % 2,
    roundTime: 15,
    overtime: 3,
    rounds: 3,
    roundBreak: 1,
    scoreLimit: 12,
    elimination: seed % 4 === 0,
    // The bots.
    keep: (eid) => play.has(world, eid, play.coreOf(world).Controller),
  })
  addWinCondition(world, { name: 'game.name', ends: () => meddle('win condition', false) })
}

export function recountAfterResets(world: World, books: Books): Books {
  onLevelReset(world, () => play.emit(world, Recount))
  play.on(world, Recount, ({ last }) => {
    // After the other events of the action, which make entries too.
    if (!last) return play.emit(world, Recount, { last: true })
    play.writeResource(world, books.Ledger, Object.fromEntries(ITEM_NAMES.map((item) => [item, 0])))
    for (const { item, count } of listStaying(world).flatMap((eid) => itemsOn(world, eid))) books.enter(item, count)
  })
  return books
}
