// For bitplay's own packages. Not published.

export { addBehaviour, type Behaviour } from './behaviours.ts'
export { INTERACTABLE_CHECKS } from './interactables/setup.ts'
export { checkReach } from './interactables/reach.ts'
export { findInteraction, interactionState } from './state.ts'
export type { Visit } from './triggers/visits.ts'
