import { checkCanAct, dryRun, type Fields, type Result } from '@bitplay/core'
import type { World } from 'bitecs'
import type { Dice } from './dice.ts'

type Arguments = Record<string, unknown>

/** Draws a request's arguments, or `undefined` for no request. */
export type Draw = () => Arguments | undefined

interface Registered {
  readonly request: { readonly fields: Fields }
  readonly predict?: boolean | 'optional'
  readonly handler: (player: number, args: Arguments) => Result
}

/** The rest of the requests go as they were first drawn, so that refusals are played too. */
const REHEARSED_SHARE = 0.8
/** To move a stack, three or four arguments must agree, as about one draw in a hundred does. */
const MOST_DRAWS = 200

/**
 * Mostly draws again until the handler would accept. Only one that can be predicted is tried out, since only that has
 * promised that all it does can be taken back.
 */
export function findArguments(
  world: World,
  player: number,
  registered: Registered,
  draw: Draw,
  dice: Dice,
): Arguments | undefined {
  const first = draw()
  const hasChoice = Object.keys(registered.request.fields).length > 0
  if (!first || !hasChoice || !registered.predict || !checkCanAct(world, player).ok) return first
  if (!dice.chance(REHEARSED_SHARE)) return first
  for (let i = 0; i < MOST_DRAWS; i++) {
    const args = i === 0 ? first : draw()
    if (args && isWorthSending(world, player, registered, args)) return args
  }
  return first
}

function isWorthSending(world: World, player: number, { request, handler }: Registered, args: Arguments): boolean {
  // A handler counts on arguments that fit, and those from `args` may not.
  if (!Object.entries(request.fields).every(([name, { check }]) => check.test(args[name]))) return false
  try {
    return dryRun(world, () => handler(player, args)).ok
  } catch {
    // The authority will throw too, and there it is reported with the move that caused it.
    return true
  }
}
