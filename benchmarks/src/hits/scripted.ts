// Hits as a game has them: a rule doubles the heavy ones, and a listener hears of each after the action has ended.
import { addDamageRule, Damaged, on } from 'bitplay'
import type { Trial } from '../scenario.ts'
import { TEAMS } from '../work.ts'
import type { Game } from './bitplay.ts'
import { Fighter } from './plain-objects.ts'
import { createReferee } from './referee.ts'
import { HITS_PER_DRAIN, isPoints, PLAYERS, type Contender } from './rules.ts'
import { trialOf } from './trial.ts'

const GRAIN = 1 / 4
const CRITICAL = 90

type Listener = (damaged: { readonly amount: number; readonly absorbed: number }) => void

const criticalHits = ({ amount }: { readonly amount: number }): number => (amount >= CRITICAL ? 2 * amount : amount)

/** The checksum includes all that the listener heard. */
function scriptedTrial<Handle>(create: (listener: Listener) => Contender<Handle>): Trial {
  const heard = { hits: 0, points: 0 }
  const contender = create(({ amount, absorbed }) => {
    heard.hits++
    heard.points += amount + absorbed
  })
  const trial = trialOf(contender, GRAIN)
  return { ...trial, checksum: () => `${heard.hits}-${heard.points}-${trial.checksum()}` }
}

export function scriptedBitplay(game: Game): Trial {
  return scriptedTrial((listener) => {
    addDamageRule(game.world, criticalHits)
    on(game.world, Damaged, listener)
    return game
  })
}

export function scriptedObjects(size: number, isQueued: boolean): Trial {
  return scriptedTrial((listener) => objects(size, isQueued, listener))
}

/** Hits are pooled, and the rule is shown the hit itself. Only the event is allocated, since a listener may keep it. */
function objects(size: number, isQueued: boolean, listener: Listener): Contender<Fighter> {
  const fighters = Array.from({ length: size }, (_, index) => new Fighter(index % TEAMS.length))
  const players = Array.from({ length: PLAYERS }, (_, id) => ({ id, team: id % TEAMS.length }))
  const hits = Array.from({ length: HITS_PER_DRAIN }, () => ({ target: fighters[0], team: 0, player: 0, amount: 0 }))
  const events = Array.from(hits, () => ({ target: fighters[0], player: 0, amount: 0, absorbed: 0 }))
  const { strike, rest, assists } = createReferee(fighters)
  let waiting = 0

  function drain(): void {
    let landed = 0
    for (let i = 0; i < waiting; i++) {
      const { target, team, player } = hits[i]
      const { health, shield } = target
      if (health === 0 || target.team === team) continue
      const amount = criticalHits(hits[i])
      if (!isPoints(amount) || amount === 0) continue
      strike(target, team, player, amount)
      events[landed++] = { target, player, amount: health - target.health, absorbed: shield - target.shield }
    }
    waiting = 0
    for (let i = 0; i < landed; i++) listener(events[i])
  }

  return {
    fighters,
    queue(target, player, amount) {
      if (!isPoints(amount)) return
      const hit = hits[waiting++]
      hit.target = target
      hit.team = players[player].team
      hit.player = players[player].id
      hit.amount = amount
      if (!isQueued) drain()
    },
    drain,
    rest,
    points: ({ health, shield }) => [health, shield],
    assists,
  }
}
