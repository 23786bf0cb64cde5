import { checkValue, is, show } from '@bitplay/core/plugin'
import type { RespawnContext, RespawnRule } from '@bitplay/rules'
import type { World } from 'bitecs'
import { respawnState } from '../state.ts'
import type { RespawnPointInfo } from './respawn-points.ts'
import { BUILT_IN_RULES } from './rule-checks.ts'

/** What a rule of your own knows about the one who comes back. */
export interface RespawnChooserContext extends RespawnContext {
  /** The player, or the AI controller. */
  readonly player: number
}

/**
 * Returns one of `points`, which are never empty and all open to the player's team. It also runs for `checkRespawn`,
 * so keep no state and change nothing.
 */
export type RespawnChooser<Options = Record<string, unknown>> = (
  points: readonly RespawnPointInfo[],
  context: RespawnChooserContext,
  rule: RespawnRule & Readonly<Options>,
) => RespawnPointInfo | undefined

/**
 * Adds a rule type, for `rule: { type }` in `installRespawn` or `addRespawn`. It is looked up when used. `Options` are
 * the further keys of such a rule, which nothing checks at run time. Returns the function that removes the type.
 */
export function defineRespawnRule<Options = Record<string, unknown>>(
  world: World,
  type: string,
  choose: RespawnChooser<Options>,
): () => void {
  const { choosers } = respawnState(world)
  checkValue('defineRespawnRule', 'the type', type, is.name)
  checkValue('defineRespawnRule', 'the callback', choose, is.function)
  if (choosers.has(type) || BUILT_IN_RULES.has(type)) {
    throw new Error(`defineRespawnRule: this world has a rule of type ${show(type)} already`)
  }
  // Wrapped, so that a stale remover cannot take away a later definition with the same callback.
  const own: RespawnChooser<object> = (points, context, rule) => choose(points, context, rule as RespawnRule & Options)
  choosers.set(type, own)
  return () => {
    if (choosers.get(type) === own) choosers.delete(type)
  }
}
