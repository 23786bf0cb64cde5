import { refuse, type Refusal } from '@bitplay/core'
import { checkValue, is, mustBe } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { respawnState, type RespawnWorld } from '../state.ts'
import { isWaiting } from './status.ts'

/** Gets a dead player or AI, and answers with why it may not come back now, in words for a death screen, or with nothing. */
export type RespawnVeto = (controller: number) => string | undefined

/**
 * Holds respawns back with `respawn.held`: requested, queued, automatic and in waves, but not with `force`. The veto
 * must change nothing. Add it on clients too, and `checkRespawn` answers alike there. Returns the function that removes it.
 */
export function addRespawnVeto(world: World, veto: RespawnVeto): () => void {
  checkValue('addRespawnVeto', 'the veto', veto, is.function)
  return respawnState(world).vetoes.add(veto)
}

/** The refusal of the first veto that holds this one back. */
export function askVetoes(
  state: RespawnWorld,
  controller: number,
  force = false,
): Refusal<'respawn.held' | 'core.bad-answer'> | undefined {
  if (force || !isWaiting(state, controller)) return undefined
  for (const veto of state.vetoes.list) {
    const answer = veto(controller)
    if (answer === undefined) continue
    if (is.name.test(answer)) return refuse('respawn.held', answer)
    return refuse('core.bad-answer', mustBe("a respawn veto's answer", 'a message or undefined', answer))
  }
  return undefined
}
