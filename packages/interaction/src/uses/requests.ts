import { bool, defineRequest, entity, registerRequest, request, type Result } from '@bitplay/core'
import type { World } from 'bitecs'
import { interact, type InteractOutcome } from './actions.ts'
import { cancelHold } from './holds.ts'

const InteractRequest = defineRequest('interaction.interact', { target: entity() }, { answer: { held: bool() } })
const CancelHoldRequest = defineRequest('interaction.cancel-hold', {})

export function registerRequests(world: World): void {
  registerRequest(world, InteractRequest, (player, { target }) => interact(world, player, target), {
    inPlay: true,
    predict: 'optional',
  })
  registerRequest(world, CancelHoldRequest, (player) => cancelHold(world, player), { predict: 'optional' })
}

/** Asks the authority to `interact` in a player's name. */
export function requestInteract(world: World, player: number, target: number): Promise<Result<InteractOutcome>> {
  return request(world, player, InteractRequest, { target })
}

/** Asks the authority to `cancelHold` in a player's name, as when the key is let go. */
export function requestCancelHold(world: World, player: number): Promise<Result> {
  return request(world, player, CancelHoldRequest)
}
