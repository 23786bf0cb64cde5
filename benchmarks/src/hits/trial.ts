import type { Trial } from '../scenario.ts'
import { createDice, digest, MAX_HEALTH, MAX_SHIELD, TEAMS } from '../work.ts'
import { HITS_PER_DRAIN, NOBODY, PLAYERS, type Contender } from './rules.ts'

const HITS = 100_000
/** How many fighters the checksum kills, to see their assists. */
const VICTIMS = 1000
/** The baselines remember four attackers, of whom the killer may be one. bitplay remembers all, which costs it time. */
const ASSISTS = 3

/** Each round has new hits, drawn off the clock, so that no cache or branch predictor can learn them. */
export function trialOf<Handle>(contender: Contender<Handle>, grain: number): Trial {
  const { fighters } = contender
  const roll = createDice(1)
  const targets = Array.from({ length: HITS }, () => fighters[0])
  const players = new Uint8Array(HITS)
  const amounts = grain === 1 ? new Uint8Array(HITS) : new Float64Array(HITS)
  return {
    operations: HITS,
    prepare() {
      contender.rest()
      for (let i = 0; i < HITS; i++) {
        targets[i] = fighters[roll(fighters.length)]
        players[i] = roll(PLAYERS)
        amounts[i] = grain * (1 + roll((2 * MAX_SHIELD) / grain))
      }
    },
    run() {
      for (let first = 0; first < HITS; first += HITS_PER_DRAIN) {
        for (let i = first; i < first + HITS_PER_DRAIN; i++) contender.queue(targets[i], players[i], amounts[i])
        contender.drain()
      }
    },
    checksum: () => checksumOf(contender),
  }
}

/** Every fighter's points, and the assists in the deaths of the first few, whom it kills. */
export function checksumOf<Handle>(contender: Contender<Handle>): string {
  const { fighters } = contender
  const points = new Float64Array(2 * fighters.length)
  fighters.forEach((fighter, index) => points.set(contender.points(fighter), 2 * index))
  const assists = fighters.slice(0, VICTIMS).flatMap((victim, index) => {
    const enemy = (index + 1) % TEAMS.length
    contender.queue(victim, enemy, MAX_HEALTH + MAX_SHIELD)
    contender.drain()
    return [...contender.assists().slice(0, ASSISTS), NOBODY]
  })
  return `${digest(points)}-${digest(assists)}`
}
