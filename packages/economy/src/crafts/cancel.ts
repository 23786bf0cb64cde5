import { emit, OK, refuse, type Result } from '@bitplay/core'
import { exists, is, noEntity, refuseValue } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { act, checkOf } from '../actions.ts'
import type { CraftRow } from './components.ts'
import { CraftCancelled } from './events.ts'
import { crafterOf, craftsOf, rowOf } from './queries.ts'
import { advanceQueue, endCraft } from './queue.ts'

const ID = is.integer(1, 0xffffffff)

/**
 * Calls a craft off, and gives back the items that it cost. It holds those that do not fit yet. Without `id` it is the
 * running craft, or else the oldest whose rewards are held.
 */
export function cancelCraft(world: World, who: number, id?: number): Result {
  return act(world, (state) => {
    if (!exists(world, who)) return noEntity(who)
    const refusal = id === undefined ? undefined : refuseValue('id', id, ID)
    if (refusal) return refusal
    const crafter = crafterOf(state, who)
    const craft = choose(craftsOf(state, crafter), id)
    if (!craft) return refuse('economy.no-craft', 'There is no such craft to cancel.')
    emit(world, CraftCancelled, { crafter, id: craft.id, recipe: craft.recipe })
    endCraft(state, rowOf(state, crafter, craft.id), 'cancelled')
    advanceQueue(state, crafter)
    return OK
  })
}

/** What `cancelCraft` would answer on the authority. It changes nothing. */
export const checkCancelCraft: typeof cancelCraft = checkOf(cancelCraft)

function choose(queue: readonly CraftRow[], id: number | undefined): CraftRow | undefined {
  const open = queue.filter(({ state }) => state !== 'cancelled')
  if (id !== undefined) return open.find((each) => each.id === id)
  return open.find(({ state }) => state === 'running') ?? open.at(0)
}
