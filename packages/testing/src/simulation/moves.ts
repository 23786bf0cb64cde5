import type { Dice } from './dice.ts'
import type { SimulatedGame } from './options.ts'
import type { Scenario } from './scenario.ts'

/** One thing that happens. It draws all its choices from its own seed, so that leaving others out changes it little. */
export type Move = { readonly seed: string } & (
  | { readonly kind: 'act' | 'saveOrLoad' | 'reload' | 'step' | 'settle' }
  | { readonly kind: 'connect' | 'reconnect' | 'disconnect' | 'ask' | 'steer'; readonly player: string }
)

/** The chances, for each step. */
const CHANCES = { connect: 0.2, reconnect: 0.01, disconnect: 0.03, ask: 0.3, steer: 0.2, settle: 0.15 }

/** The moves of one step. They depend on nothing that has happened. */
export function planStep<Game extends SimulatedGame>(scenario: Scenario<Game>, dice: Dice, step: number): Move[] {
  const { pace, clients, locals = [] } = scenario
  const moves: Move[] = []
  const seed = (): string => `${scenario.seed} ${step} ${moves.length}`
  for (let left = pace.mostActions && dice.int(1, pace.mostActions); left > 0; left--)
    moves.push({ kind: 'act', seed: seed() })
  if (dice.chance(pace.saveOrLoad)) moves.splice(dice.int(0, moves.length), 0, { kind: 'saveOrLoad', seed: seed() })
  for (const player of [...clients, ...locals]) {
    if (step === 1 && player === clients[0]) moves.push({ kind: 'connect', player, seed: seed() })
    for (const kind of ['connect', 'reconnect', 'disconnect'] as const)
      if (clients.includes(player) && dice.chance(CHANCES[kind])) moves.push({ kind, player, seed: seed() })
    while (dice.chance(CHANCES.ask)) moves.push({ kind: 'ask', player, seed: seed() })
    if (scenario.steer && dice.chance(CHANCES.steer)) moves.push({ kind: 'steer', player, seed: seed() })
  }
  // Before the step, so that the save catches what waits in queues.
  if (dice.chance(pace.reload)) moves.push({ kind: 'reload', seed: seed() })
  moves.push({ kind: 'step', seed: seed() })
  if (clients.length > 0 && dice.chance(CHANCES.settle)) moves.push({ kind: 'settle', seed: seed() })
  return moves
}
