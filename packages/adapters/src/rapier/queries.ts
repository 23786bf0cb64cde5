import type { QueryFilter, RapierCollider } from './engine.ts'
import type { RapierState } from './state.ts'

/** Whether a collider counts for a query. Any truthy answer is a yes. */
export type Predicate = (collider: RapierCollider) => unknown

/**
 * Runs one of Rapier's queries without sensors and what `counts` refuses. Rapier itself takes an answer that is no
 * boolean for a yes, and swallows an error.
 */
export function querySolids<Found>(
  { rapier }: RapierState,
  counts: Predicate,
  ask: (...filter: QueryFilter) => Found,
): Found {
  const errors: unknown[] = []
  const found = ask(rapier.QueryFilterFlags.EXCLUDE_SENSORS, undefined, undefined, undefined, (collider) => {
    try {
      return errors.length === 0 && Boolean(counts(collider))
    } catch (error) {
      errors.push(error)
      return false
    }
  })
  if (errors.length > 0) throw errors[0]
  return found
}
