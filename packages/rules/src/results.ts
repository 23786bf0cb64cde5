import type { BuiltInReason, DeclaredReason, Reason } from './reasons.ts'

/** An action that went through, with what it has to tell. */
export type Success<Details extends object = object> = { readonly ok: true } & Readonly<Details>

/** An action that changed nothing. */
export interface Refusal<Why extends Reason = Reason> {
  /** What tells it from a success. */
  readonly ok: false
  /** A tag to branch on, such as `locks.locked`. */
  readonly reason: Why
  /** A sentence for people. Its wording may change between versions. */
  readonly message: string
}

/** What every action returns. */
export type Result<Details extends object = object, Why extends Reason = Reason> = Success<Details> | Refusal<Why>

/** The success that has nothing to add. */
export const OK: Success = Object.freeze({ ok: true })

/** Makes a refusal, for your own actions, rules and request handlers. Your own reasons begin with `game.`. */
export function refuse<Why extends BuiltInReason | DeclaredReason>(reason: Why, message: string): Refusal<Why> {
  // `Reason` is spelt out above, so that the error for another prefix shows the right one.
  return { ok: false, reason, message }
}

/** Whether a value of unknown type is a refusal. */
export function isRefusal(value: unknown): value is Refusal {
  return typeof value === 'object' && value !== null && 'ok' in value && value.ok === false
}

/** Whether a condition's refusal says that it is broken rather than unmet. `not` must never turn one into a yes. */
export function isBrokenCondition({ reason }: Refusal): boolean {
  return reason === 'core.unknown-type' || reason === 'core.bad-answer' || reason === 'core.bad-argument'
}
