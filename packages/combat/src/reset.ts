import { onRollback } from '@bitplay/core'
import { onLevelReset } from '@bitplay/core/plugin'
import type { CombatState } from './state.ts'

/** A reset of the level ends the fight: what waits in a queue never lands, and old hits earn no credit. */
export function joinLevelResets(combat: CombatState): void {
  const { world, health, history, removals } = combat
  onLevelReset(world, () => {
    // By a mark, since `damageSystem` may be in the middle of the queue.
    removals.noteReset()
    const { blasts } = combat
    combat.blasts = []
    onRollback(world, () => void (combat.blasts = blasts))
    for (const body of health.list()) {
      if (history.attackersOf(body).length === 0) continue
      health.edit(body)
      history.forgetAttackers(body)
      health.changed(body)
    }
  })
}
