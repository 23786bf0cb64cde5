import { getRows, getTime, write, type Component } from '@bitplay/core'
import { joinSaves, type SavedWorld } from '@bitplay/core/plugin'
import { roundTime } from '@bitplay/rules'
import { EARLIEST, type HEALTH } from './components.ts'
import { armEffect } from './effects/rows.ts'
import type { CombatState } from './state.ts'

/** The fields of `Health` that hold a moment which has passed. */
const STAMPS = ['regenAt', 'hitAt', 'attackedAt0', 'attackedAt1', 'attackedAt2', 'attackedAt3'] as const

/** Combat's part in saving and loading. */
export function takePartInSaves(combat: CombatState): void {
  const { world } = combat
  joinSaves(world, {
    beforeSave: () => takeDeadOutOfPlay(combat),
    audit: (saved) => auditHealth(combat, saved) ?? auditEffects(combat, saved),
    afterLoad({ kept, clockShift }) {
      for (const body of kept(combat.Health)) shiftStamps(combat, body, clockShift)
      combat.knownHitAt.fill(-Infinity)
      // A save from before the game had combat leaves the old value.
      combat.regenerated.edit(0)
      combat.Regenerated.until[0] = Math.min(combat.Regenerated.until[0], getTime(world))
    },
  })
}

/** A host can leave a dead character in play, by writing its `Health`. Such a save must load all the same. */
function takeDeadOutOfPlay({ world, core: { Character }, health, character, Health }: CombatState): void {
  for (let eid = Health.dead.indexOf(1); eid >= 0; eid = Health.dead.indexOf(1, eid + 1)) {
    const isInPlay = character.has(eid) && Character.inPlay[eid] === 1
    if (isInPlay && health.has(eid)) write(world, eid, Character, { inPlay: false })
  }
}

/** Carries a body from another clock to this one, as if no time had passed. */
function shiftStamps(combat: CombatState, body: number, jump: number): void {
  const { world, health, installed } = combat
  const { Effect } = installed
  const moved = (stamp: number): number => Math.max(EARLIEST, roundTime(stamp + jump))
  const shifted = (stamp: number): number => Math.min(getTime(world), moved(stamp))
  health.edit(body)
  for (const column of STAMPS.map((name) => health.column(name))) column.set(body, shifted(column.get(body) as number))
  combat.Health.regenAt[body] = getTime(world)
  combat.earlierAttackers.moveStamps(body, shifted)
  for (const row of getRows(world, body, Effect)) {
    write(world, row, Effect, {
      startedAt: shifted(Effect.startedAt[row]),
      endsAt: moved(Effect.endsAt[row]),
    })
    armEffect(combat, row)
  }
}

function auditHealth({ core, Health, Regenerated }: CombatState, saved: SavedWorld): string | undefined {
  const [bodies, characters, regenerated] = [
    saved.rows(Health as Component<typeof HEALTH>),
    saved.rows(core.Character),
    saved.rows(Regenerated),
  ]
  if (regenerated.count > 0 && regenerated.get(0, 'until') > saved.time) return 'regeneration is ahead of the clock'
  for (let row = 0; row < bodies.count; row++) {
    const body = bodies.owners[row]
    const early = STAMPS.find((name) => bodies.get(row, name) > saved.time)
    if (early) return `for ${saved.describe(body)}, combat.health.${early} is ahead of the clock`
    const character = bodies.get(row, 'dead') ? characters.rowOf(body) : -1
    if (character >= 0 && characters.get(character, 'inPlay')) return `${saved.describe(body)} is dead and in play`
  }
  return undefined
}

function auditEffects({ installed }: CombatState, saved: SavedWorld): string | undefined {
  const effects = saved.rows(installed.Effect)
  const borne = new Set<string>()
  for (let row = 0; row < effects.count; row++) {
    const bearer = effects.owners[row]
    const effect = effects.get(row, 'effect')
    if (bearer !== effects.owners[row - 1]) borne.clear()
    if (borne.has(effect) && effects.get(row, 'stacking') === 'replace')
      return `${saved.describe(bearer)} bears ${effect} twice`
    if (effects.get(row, 'startedAt') > saved.time)
      return `the ${effect} of ${saved.describe(bearer)} has not begun yet`
    borne.add(effect)
  }
  return undefined
}
