// For tools that show a world without knowing its game.

import type { World } from 'bitecs'
import { checkValue, is } from '../checks/checks.ts'
import { subscribe } from '../events/events.ts'
import type { Component, Pool, Resource } from '../storage/declaration.ts'
import type { Fields } from '../storage/fields.ts'
import { coreState } from '../world.ts'

/** A declared table, with what it was declared as. */
export type TableInfo = { readonly name: string; readonly fields: Fields } & (
  | { readonly kind: 'component'; readonly table: Component }
  | { readonly kind: 'pool'; readonly table: Pool }
  | { readonly kind: 'resource'; readonly table: Resource }
)

/**
 * Every component, pool and resource of a world, in the order of declaring. Those that a package does not export may
 * change with any release.
 */
export function listTables(world: World): TableInfo[] {
  return coreState(world).stores.map(({ name, kind, fields, table }) => ({ name, kind, fields, table }) as TableInfo)
}

/** `on` for all events. Every payload is then built, which slows a busy game. Returns the function that stops it. */
export function onAnyEvent(
  world: World,
  listener: (payload: Readonly<Record<string, unknown>>, name: string) => void,
): () => void {
  checkValue('onAnyEvent', 'the listener', listener, is.function)
  return subscribe(coreState(world), { name: '', below: true, listener, predicted: false, active: true })
}

/**
 * Tells `report` the real milliseconds of each part of each `step`, with its listeners: `deadlines`, `inputs`, each system by
 * its function's name, and `links`. Returns the function that stops it.
 */
export function timeSteps(world: World, report: (part: string, milliseconds: number) => void): () => void {
  checkValue('timeSteps', 'the callback', report, is.function)
  return coreState(world).stopwatch.reports.add(report)
}
