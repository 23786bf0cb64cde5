import { MAX_HEALTH, MAX_SHIELD, TEAMS } from '../work.ts'
import { ASSIST_WINDOW, HITS_PER_DRAIN, isPoints, NOBODY, PLAYERS, REST_SECONDS, type Contender } from './rules.ts'

/** The attackers are fields and not an array, which would cost each hit one more cache miss. */
export class Fighter {
  health = MAX_HEALTH
  shield = MAX_SHIELD
  hitAt = 0
  recovering = false
  attacker0 = NOBODY
  attackedAt0 = 0
  attacker1 = NOBODY
  attackedAt1 = 0
  attacker2 = NOBODY
  attackedAt2 = 0
  attacker3 = NOBODY
  attackedAt3 = 0

  constructor(readonly team: number) {}

  noteAttacker(player: number, now: number): void {
    if (this.attacker0 !== player) {
      if (this.attacker1 !== player) {
        if (this.attacker2 !== player) {
          this.attacker3 = this.attacker2
          this.attackedAt3 = this.attackedAt2
        }
        this.attacker2 = this.attacker1
        this.attackedAt2 = this.attackedAt1
      }
      this.attacker1 = this.attacker0
      this.attackedAt1 = this.attackedAt0
      this.attacker0 = player
    }
    this.attackedAt0 = now
  }

  attackersSince(time: number): number[] {
    const stamps = [this.attackedAt0, this.attackedAt1, this.attackedAt2, this.attackedAt3]
    const attackers = [this.attacker0, this.attacker1, this.attacker2, this.attacker3]
    return attackers.filter((player, slot) => player !== NOBODY && stamps[slot] >= time)
  }
}

/** An object for each fighter, and a pool of hit objects, so that nothing is allocated. */
export function plainObjects(size: number, arePlayers = true): Contender<Fighter> {
  const fighters = Array.from({ length: size }, (_, index) => new Fighter(index % TEAMS.length))
  const players = Array.from({ length: PLAYERS }, (_, id) => ({
    id: arePlayers ? id : NOBODY,
    team: id % TEAMS.length,
  }))
  const hits = Array.from({ length: HITS_PER_DRAIN }, () => ({ target: fighters[0], team: 0, player: 0, amount: 0 }))
  const recovering = Array.from(fighters)
  let recoveringCount = 0
  let waiting = 0
  let now = 0
  let assists: readonly number[] = []
  return {
    fighters,
    queue(target, player, amount) {
      if (!isPoints(amount) || target.health === 0) return
      const hit = hits[waiting++]
      hit.target = target
      hit.team = players[player].team
      hit.player = players[player].id
      hit.amount = amount
    },
    drain() {
      for (let i = 0; i < waiting; i++) {
        const { target, team, player, amount } = hits[i]
        if (target.health === 0 || target.team === team) continue
        const absorbed = Math.min(target.shield, amount)
        target.shield -= absorbed
        target.health = Math.max(0, target.health - (amount - absorbed))
        target.hitAt = now
        if (target.health === 0) {
          assists = target.attackersSince(now - ASSIST_WINDOW).filter((other) => other !== player)
          continue
        }
        target.noteAttacker(player, now)
        if (!target.recovering) recovering[recoveringCount++] = target
        target.recovering = true
      }
      waiting = 0
    },
    rest() {
      now += REST_SECONDS
      while (recoveringCount > 0) {
        const fighter = recovering[--recoveringCount]
        fighter.shield = MAX_SHIELD
        fighter.recovering = false
      }
    },
    points: ({ health, shield }) => [health, shield],
    assists: () => assists,
  }
}
