import * as play from '@bitplay/gameplay'
import type { Action, Move } from '../move.ts'

function hit(m: Move) {
  const source = m.chance(0.2) ? m.having(m.game.parts.core.Owned) : m.living()
  return { amount: m.orBad(m.real(1, 90)), source, type: m.pick(['', 'damage.fire', 'damage.fire.lava']) }
}

const blast = (m: Move) => ({ ...hit(m), position: m.orBad(m.place()), radius: m.count(14) })

function effect(m: Move) {
  const kind = m.pick([
    { effect: 'effect.poison', damage: 12, interval: 0.3, maxStacks: 3, immediate: m.chance(0.5) },
    { effect: 'effect.poison', damage: m.int(1, 4), stacking: m.pick(['strongest', 'perSource'] as const) },
    { effect: 'effect.curse', stacking: 'strongest' as const, stats: { maxHealth: -m.int(1, 40), maxShield: 5 } },
    { effect: 'effect.salve', healing: 5 },
    { effect: 'effect.rage', dealt: 1.5, taken: 1.2 },
  ])
  return { ...kind, duration: m.orBad(m.real(0.1, 4)), source: m.living() }
}

function whenDead(act: (m: Move, who: number) => play.Result): Action {
  return (m) => {
    const who = m.dead()
    return who === undefined ? undefined : act(m, who)
  }
}

/** Teams, combat, spawning and respawn. */
export const FIGHTING: Record<string, Action> = {
  setTeam: (m) => play.setTeam(m.world, m.player(), m.orBad(m.team())),
  joinSmallestTeam: (m) => play.joinSmallestTeam(m.world, m.player(), ['team.red', 'team.blue']),
  makePact: (m) =>
    play.setTeamRelation(m.world, m.team(), m.team(), m.orBad(m.pick(['friendly', 'neutral', 'hostile'])), {
      oneWay: m.chance(0.3),
    }),
  applyDamage: (m) => play.applyDamage(m.world, m.living(), { ...hit(m), part: m.pick(['', 'part.head']) }),
  queueDamage: (m) => play.queueDamage(m.world, m.living(), { ...hit(m), part: m.pick(['', 'part.head']) }),
  applyBlast: (m) => play.applyBlast(m.world, blast(m)),
  queueBlast: (m) => play.queueBlast(m.world, blast(m)),
  applyEffect: (m) => play.applyEffect(m.world, m.living(), effect(m)),
  removeEffects: (m) => play.removeEffects(m.world, m.living(), m.pick(['effect', 'effect.poison'])),
  heal: (m) => play.heal(m.world, m.living(), m.count(50)),
  configureHealth: (m) =>
    play.configureHealth(m.world, m.living(), m.pick([{ max: m.count(150) }, { shield: 9 }, { armour: 1 }])),
  setInvulnerable: (m) => play.setInvulnerable(m.world, m.living(), m.orBad(m.real(0, 1))),
  kill: (m) => (m.chance(0.5) ? play.kill(m.world, m.living()) : play.reportDeath(m.world, m.player())),
  spawn: (m) => play.spawn(m.world, m.player()),
  queueSpawn: (m) => play.queueSpawn(m.world, m.player()),
  setStart: (m) => play.setStart(m.world, m.having(m.game.parts.spawning.Start), { enabled: m.chance(0.8) }),
  changePoint: (m) => play.setRespawnPoint(m.world, m.pick(['camp', 'fort']), { enabled: m.orBad(m.chance(0.7)) }),
  revive: whenDead((m, who) => play.revive(m.world, who, { health: m.count(100) })),
  respawn: whenDead((m, who) => play.respawn(m.world, who, { force: m.chance(0.8) })),
  queueRespawn: whenDead((m, who) =>
    play.queueRespawn(m.world, who, { force: true, point: m.pick([undefined, 'camp']) }),
  ),
  grantLives: (m) => play.grantLives(m.world, m.dead() ?? m.player(), m.count(2)),
}
