import { defineReaction } from '../events/reactions.ts'

/** Runs inside `addPlayer`. */
export const onPlayerAdded = defineReaction<[player: number]>('onPlayerAdded')

/** Runs inside the action that took a character out of play or brought it back. */
export const onPlayChanged = defineReaction<[character: number, inPlay: boolean]>('onPlayChanged')

/** Runs inside `setCharacter`, for each controller whose character changed. `previous` may be 0. */
export const onCharacterChanged = defineReaction<[controller: number, previous: number]>('onCharacterChanged')
