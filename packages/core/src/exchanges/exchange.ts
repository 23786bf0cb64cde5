import { isBrokenCondition, OK, refuse, type Refusal, type Result } from '@bitplay/rules'
import type { World } from 'bitecs'
import { is, type Checks } from '../checks/checks.ts'
import { noEntity, NOT_AUTHORITY, refuseOptions, refuseValue } from '../checks/refusals.ts'
import { show } from '../checks/values.ts'
import type { CoreState } from '../core-state.ts'
import { exists } from '../entities/existence.ts'
import { noteFinding } from '../storage/debug.ts'
import { dryRun, transact } from '../transactions/journal.ts'
import { coreState } from '../world.ts'
import type { ChangeHandler, Part, PartHandlers, PartKind } from './parts.ts'

/** What someone must meet, pays and gets. Each list defaults to none. */
export interface Exchange {
  /** All must hold. Nothing is spent on them. */
  readonly conditions?: readonly Part[]
  /** Taken in order, after the conditions. */
  readonly costs?: readonly Part[]
  /** Given in order, after the costs. */
  readonly rewards?: readonly Part[]
}

const EXCHANGE_CHECKS: Checks<Exchange> = { conditions: is.parts, costs: is.parts, rewards: is.parts }

const FAILED = {
  condition: refuse('core.condition-failed', 'A condition is not met.'),
  cost: refuse('core.cannot-pay', 'A cost cannot be paid.'),
  reward: refuse('core.cannot-reward', 'A reward cannot be given.'),
}

/**
 * Tests the conditions, takes the costs and gives the rewards, each in order: all of it, or nothing.
 * A refusal is that of the first part to fail. `target`, such as the shop, is passed on to the handlers.
 */
export function runExchange(world: World, who: number, exchange: Exchange, target = 0): Result {
  const core = coreState(world)
  if (!core.authority) return NOT_AUTHORITY
  return findBadInput(core, who, exchange, target) ?? applyExchange(core, who, exchange, target)
}

/** What `runExchange` would answer on the authority. It changes nothing. */
export function checkExchange(world: World, who: number, exchange: Exchange, target = 0): Result {
  const core = coreState(world)
  const refusal = findBadInput(core, who, exchange, target)
  if (refusal) return refusal
  if (!exchange.costs?.length && !exchange.rewards?.length) return applyExchange(core, who, exchange, target)
  return dryRun(world, () => applyExchange(core, who, exchange, target))
}

function findBadInput(core: CoreState, who: number, exchange: Exchange, target: number): Refusal | undefined {
  if (!exists(core, who)) return noEntity(who)
  if (target !== 0 && !exists(core, target)) return noEntity(target)
  return refuseValue('the exchange', exchange, is.object) ?? refuseOptions(exchange, EXCHANGE_CHECKS)
}

function applyExchange(core: CoreState, who: number, exchange: Exchange, target: number): Result {
  const { conditions = [], costs = [], rewards = [] } = exchange
  const met = runParts(core, 'condition', who, conditions, target)
  if (!met.ok || costs.length + rewards.length === 0) return met
  return transact(core.world, () => {
    const paid = runParts(core, 'cost', who, costs, target)
    return paid.ok ? runParts(core, 'reward', who, rewards, target) : paid
  })
}

function runParts(core: CoreState, kind: PartKind, who: number, parts: readonly Part[], target: number): Result {
  for (const part of parts) {
    const result = runPart(core, kind, who, part, target)
    if (!result.ok) return result
  }
  return OK
}

function runPart(core: CoreState, kind: PartKind, who: number, part: Part, target: number): Result {
  const handler = core.parts[kind].get(part.type)
  if (!handler) return refuse('core.unknown-type', `No ${kind} of type ${show(part.type)} is defined in this world.`)
  const answer: unknown = handler(who, part, target)
  if (answer === false) return { ...FAILED[kind] }
  if (is.result.test(answer)) return answer.ok ? OK : answer
  if (answer === true || (answer === undefined && kind !== 'condition')) return OK
  return refuse(
    'core.bad-answer',
    `The ${kind} ${show(part.type)} answered ${show(answer)}, not a boolean or a result.`,
  )
}

/** `anyOf` holds, so nobody would hear of a bad answer before the one that did. */
function reportOutvoted(core: CoreState, refusals: readonly Refusal[]): Result {
  for (const { reason, message } of refusals) if (reason === 'core.bad-answer') noteFinding(core, message)
  return OK
}

/** The handlers that a world begins with: `all`, `any` and `not`. */
export function createPartHandlers(core: CoreState): PartHandlers {
  const all: ChangeHandler = (who, { conditions }, target) =>
    refuseValue('conditions', conditions, is.parts) ??
    runParts(core, 'condition', who, conditions as readonly Part[], target)

  const any: ChangeHandler = (who, { conditions }, target) => {
    const bad = refuseValue('conditions', conditions, is.parts)
    if (bad) return bad
    const refusals: Refusal[] = []
    for (const condition of conditions as readonly Part[]) {
      const result = runPart(core, 'condition', who, condition, target)
      if (result.ok) return reportOutvoted(core, refusals)
      refusals.push(result)
    }
    return refusals.find(isBrokenCondition) ?? refusals.at(0) ?? false
  }

  const not: ChangeHandler = (who, { condition }, target) => {
    const bad = refuseValue('condition', condition, is.part)
    if (bad) return bad
    const result = runPart(core, 'condition', who, condition as Part, target)
    return !result.ok && isBrokenCondition(result) ? result : !result.ok
  }

  return { condition: new Map(Object.entries({ all, any, not })), cost: new Map(), reward: new Map() }
}
