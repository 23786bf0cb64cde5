// What bitplay's own simulations need beyond the published entry. Private: it may change with any release.

export { checkReferences, checkState, insist } from './simulation/checks.ts'
export { Dice } from './simulation/dice.ts'
export type { Outcome, Scenario } from './simulation/scenario.ts'
export { Simulator } from './simulation/simulator.ts'
