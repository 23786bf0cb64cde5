import { emit, getTime, read, write } from '@bitplay/core'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { economyState, type EconomyState } from '../state.ts'
import { CraftHeld, CraftsChanged } from './events.ts'
import { handOver } from './hand-over.ts'
import { craftsOf, rowOf } from './queries.ts'

/** Starts the next craft, unless one is running. A craft that is held does not stop those behind it. */
export function advanceQueue(state: EconomyState, crafter: number): void {
  const { world, Crafts } = state
  for (;;) {
    const queue = craftsOf(state, crafter)
    const next = queue.find((each) => each.state === 'queued')
    if (!next || queue.some((each) => each.state === 'running')) break
    const row = rowOf(state, crafter, next.id)
    const endsAt = roundTime(getTime(world) + next.seconds)
    if (endsAt > getTime(world)) write(world, row, Crafts, { state: 'running', endsAt })
    else endCraft(state, row, 'finished')
  }
  emit(world, CraftsChanged, { crafter })
}

/** Stops a craft's clock, and hands over what can be. */
export function endCraft(state: EconomyState, row: number, outcome: 'finished' | 'cancelled'): void {
  const { world, Crafts, crafts } = state
  const crafter = crafts.ownerOf(row)
  const { id, recipe } = read(world, row, Crafts)
  write(world, row, Crafts, { state: outcome, endsAt: Infinity })
  const result = handOver(state, crafter, id)
  if (!result.ok) emit(world, CraftHeld, { crafter, id, recipe, reason: result.reason, message: result.message })
}

export function onCraftDue(world: World, row: number): void {
  const state = economyState(world)
  const crafter = state.crafts.ownerOf(row)
  try {
    endCraft(state, row, 'finished')
  } finally {
    // A reward that throws leaves its craft held, and must not stall the rest.
    advanceQueue(state, crafter)
  }
}
