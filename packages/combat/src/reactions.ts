import { defineReaction } from '@bitplay/core/plugin'

/** Runs inside the action that ended a life, once the state says so. `victim` is the entity that has the health. */
export const onDeath = defineReaction<[victim: number]>('onDeath')

/** Runs inside the action that began a new life, once the state says so. `target` is the entity that has the health. */
export const onRevival = defineReaction<[target: number]>('onRevival')

/** Runs inside the action, after a hit from `attacker` has taken health or shield from someone else. */
export const onAttack = defineReaction<[attacker: number]>('onAttack')
